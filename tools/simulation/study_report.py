"""A study's results for people: as a report, and as CSV."""

import csv
import io
from collections.abc import Iterator, Sequence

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
    Table,
    facts_on_numbers,
    symmetric_scale,
)
from fourheroes.tools.simulation.results import Results
from fourheroes.tools.simulation.study import OUTCOMES
from fourheroes.tools.spreadsheets import as_inert_text

CLEAR = (
    "A change is the second set of numbers less the first, on the same seeds. "
    "It is clear if chance is an unlikely cause, even among all the rows of this report."
)
BY_SCORES = "A match has one winner here. For teams and margins, read the mean scores."


def study_report(results: Results) -> Report:
    setting, names = results.setting, results.names
    facts = [("Players", ", ".join(player.as_typed for player in setting.players))] if setting.players else []
    facts += [*setting.inputs_in_words(), ("Rule numbers", ", against ".join(names))]
    facts += [fact for each in results.study.settings for fact in facts_on_numbers(each)]
    for rules, name in enumerate(names):
        lengths = ", ".join(f"{what} {value:g}" for what, value in results.lengths(rules).items())
        facts.append((f"Steps a match, {name}", lengths))
    clear = clear_changes(results)
    intervals = "" if all(map(results.has_no_chance, results.sets)) else "; rates with 95% intervals"
    return Report(
        title=f"{setting.game}: {counted(results.played, 'match', 'matches')} from seed {setting.seed}{intervals}",
        finding=headline(results, clear),
        facts=facts,
        command=repeat_command(results, results.played),
        tables=[*_clear_table(clear), *_rate_tables(results), *_score_table(results), *_length_table(results)],
        lengths=list(zip(names, results.totals.lengths, strict=True)),
    )


def repeat_command(results: Results, matches: int) -> str:
    setting, *others = results.study.settings
    against = others[0].rules_file if others else None
    return setting.command("simulate", setting.players, matches=matches, seed=setting.seed, against=against)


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
    labels = [f"{side} ({seat})" for seat, side in enumerate(results.sides, 1)]
    if len(labels) != len(columns[0]):
        labels = [f"seat {seat}" for seat in range(1, len(columns[0]) + 1)]
    note = "" if has_own_scores(results.game) else "A win is 1, a loss -1 and a draw 0."
    yield Table("Mean score", titles, list(zip(labels, zip(*columns, strict=True), strict=True)), note)


def as_csv(results: Results) -> str:
    tables = [results.tables(rules) for rules in results.sets]
    changes = results.changes() if len(tables) > 1 else {}
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    more = ["change", "change_low", "change_high", "clear"] if len(tables) > 1 else []
    writer.writerow(["rules", "table", "row", "successes", "trials", "rate", "low", "high", *more])
    for title, rows in tables[0].items():
        for row in rows:
            for rules, name in enumerate(results.names):
                texts = [as_inert_text(text) for text in (name, title, row_label(row))]
                change = changes[title][row].as_json().values() if rules else [None] * len(more)
                writer.writerow([*texts, *tables[rules][title][row].as_json().values(), *change])
    return file.getvalue()
