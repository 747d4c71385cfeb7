"""A study's results for people: as a report, and as CSV."""

from collections.abc import Iterator, Sequence
from typing import Any

from fourheroes.core.engine.scores import has_own_scores
from fourheroes.projections import counted
from fourheroes.tools.simulation.cells import change_cell, mean_cell, rate_cell, row_label
from fourheroes.tools.simulation.headline import (
    LENGTH_LABEL,
    ClearChange,
    clear_changes,
    headline,
    scores_rank_the_seats,
)
from fourheroes.tools.simulation.report import (
    Column,
    Report,
    Reportable,
    Table,
    facts_on_numbers,
    symmetric_scale,
)
from fourheroes.tools.simulation.results import Results
from fourheroes.tools.simulation.study import OUTCOMES, Study

CLEAR = (
    "A change is the second set of numbers less the first, on the same seeds. "
    "It is clear if chance is an unlikely cause, even among all the rows of this report."
)
RATE_COLUMNS = "rules", "table", "row", "successes", "trials", "rate", "low", "high"
CHANGE_COLUMNS = "change", "change_low", "change_high", "clear"
BY_SCORES = "A match has one winner here. For teams and margins, read the mean scores."


class StudyReport(Reportable):
    """The result of `simulate`. Print it to read the report, or display it in a notebook to see charts."""

    def __init__(self, results: Results) -> None:
        self.results = results

    def report(self) -> Report:
        return _report(self.results)

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each rate with each set of rule numbers, for example to make a `pandas.DataFrame`.

        The keys are the same as the columns that `--csv` writes.
        """
        results, rows = self.results, []
        tables = [results.tables(rules) for rules in results.sets]
        changes = results.changes() if len(tables) > 1 else {}
        for title, labels in tables[0].items():
            for label in labels:
                for rules, name in enumerate(results.names):
                    change = changes[title][label].as_json().values() if rules else [None] * len(CHANGE_COLUMNS)
                    values = [name, title, row_label(label), *tables[rules][title][label].as_json().values(), *change]
                    rows.append(dict(zip(self.columns, values, strict=False)))
        return rows

    @property
    def columns(self) -> list[str]:
        """The keys of the dicts that `rows` returns."""
        return [*RATE_COLUMNS, *(CHANGE_COLUMNS if len(self.results.sets) > 1 else ())]

    def as_json(self) -> dict[str, Any]:
        """Return the results as a dict, in the form in which the command prints them with `--json`."""
        setting = self.results.setting
        return {"game": setting.game.name, "seed": setting.seed, **self.results.as_json()}


def _report(results: Results) -> Report:
    setting, names = results.setting, results.names
    facts = [("Players", ", ".join(player.as_typed for player in setting.players))] if setting.players else []
    facts += [*setting.inputs_in_words(), ("Rule numbers", ", against ".join(names))]
    facts += [fact for each in results.study.settings for fact in facts_on_numbers(each)]
    for rules, name in enumerate(names):
        lengths = ", ".join(f"{what} {value:g}" for what, value in results.lengths(rules).items())
        facts.append((f"Steps a match, {name}", lengths))
    clear = clear_changes(results)
    intervals = "" if all(map(results.has_no_chance, results.sets)) else "; rates with 95% intervals"
    title = f"{setting.game.name}: {counted(results.played, 'match', 'matches')} from seed {setting.seed}{intervals}"
    return Report(
        title=title if results.played == results.study.seeds else f"{title}; stopped early",
        finding=headline(results, clear),
        facts=facts,
        command=_repeat_command(results.study),
        tables=[*_clear_table(clear), *_rate_tables(results), *_score_table(results), *_length_table(results)],
        lengths=list(zip(names, results.totals.lengths, strict=True)),
    )


def _repeat_command(study: Study) -> str:
    setting, *others = study.settings
    against = others[0].rules_file if others else None
    return setting.command("simulate", setting.players, matches=study.seeds, seed=setting.seed, against=against)


def _clear_table(clear: Sequence[ClearChange]) -> Iterator[Table]:
    if clear:
        column = Column("change", symmetric_scale([each.cell for each in clear]))
        yield Table("Clear changes", [column], [(each.label, [each.cell]) for each in clear], CLEAR)


def _length_table(results: Results) -> Iterator[Table]:
    if len(results.sets) > 1 and results.played:
        means = [mean_cell(results.mean_length(rules), ".2f") for rules in results.sets]
        change = change_cell(results.length_change(), "steps")
        columns = [*map(Column, results.names), Column("change", symmetric_scale([change]))]
        yield Table("Mean length", columns, [(LENGTH_LABEL, [*means, change])])


def _rate_tables(results: Results) -> Iterator[Table]:
    tables = [results.tables(rules) for rules in results.sets]
    changes = results.changes() if len(tables) > 1 else None
    for title in tables[0]:
        columns = [Column(name, (0, 1)) for name in results.names]
        rows = {row: [rate_cell(table[title][row]) for table in tables] for row in tables[0][title]}
        if changes is not None:
            for row, cells in rows.items():
                cells.append(change_cell(changes[title][row]))
            columns.append(Column("change", symmetric_scale([cells[-1] for cells in rows.values()])))
        note = results.game.statistics.notes.get(title, "")
        if title == OUTCOMES and scores_rank_the_seats(results) and not note:
            note = BY_SCORES
        yield Table(title[:1].upper() + title[1:], columns, [(row_label(row), rows[row]) for row in rows], note)


def _score_table(results: Results) -> Iterator[Table]:
    columns = [[mean_cell(mean) for mean in results.scores(rules)] for rules in results.sets]
    if not columns[0] or (not has_own_scores(results.game) and len(columns[0]) != len(results.sides)):
        return
    scale = symmetric_scale([cell for column in columns for cell in column])
    titles = [Column(name, scale) for name in results.names]
    if len(columns) > 1:
        columns.append([change_cell(change, "score") for change in results.score_changes()])
        titles.append(Column("change", symmetric_scale(columns[-1])))
    labels = results.side_names if len(results.sides) == len(columns[0]) else results.seat_names
    note = "" if has_own_scores(results.game) else "A win is 1, a loss -1 and a draw 0."
    yield Table("Mean score", titles, list(zip(labels, zip(*columns, strict=True), strict=True)), note)
