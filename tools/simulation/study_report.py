"""A study's results for people: as a report, and as CSV."""

import csv
import io
from collections.abc import Iterator, Sequence

from fourheroes.core.scores import has_own_scores
from fourheroes.projections import counted, printable
from fourheroes.tools.simulation.estimates import Change, Mean, Rate
from fourheroes.tools.simulation.report import (
    Cell,
    Column,
    Report,
    Table,
    facts_on_numbers,
    symmetric_scale,
    with_interval,
)
from fourheroes.tools.simulation.results import Results, Row
from fourheroes.tools.simulation.study import OUTCOMES

CLEAR = (
    "A change is the second set of numbers less the first, on the same seeds. "
    "It is clear if chance is an unlikely cause, even among all the rows of this report."
)
BY_SCORES = "A match has one winner here. For teams and margins, read the mean scores."


def study_report(results: Results) -> Report:
    setting, names = results.setting, _names(results)
    facts = [("Players", ", ".join(player.as_typed for player in setting.players))] if setting.players else []
    facts += [*setting.inputs_in_words(), ("Rule numbers", ", against ".join(names))]
    facts += [fact for each in results.study.settings for fact in facts_on_numbers(each)]
    for rules, name in enumerate(names):
        lengths = ", ".join(f"{what} {value:g}" for what, value in results.lengths(rules).items())
        facts.append((f"Steps a match, {name}", lengths))
    clear = _clear_changes(results)
    intervals = "" if all(map(results.has_no_chance, results.sets)) else "; rates with 95% intervals"
    return Report(
        title=f"{setting.game}: {counted(results.played, 'match', 'matches')} from seed {setting.seed}{intervals}",
        finding=_finding(results, clear),
        facts=facts,
        command=repeat_command(results, results.played),
        tables=[*_clear_table(clear), *_rate_tables(results), *_score_table(results)],
        lengths=list(zip(names, results.totals.lengths, strict=True)),
    )


def repeat_command(results: Results, matches: int) -> str:
    setting, *others = results.study.settings
    against = others[0].rules_file if others else None
    return setting.command("simulate", setting.players, matches=matches, seed=setting.seed, against=against)


def _names(results: Results) -> list[str]:
    return [setting.rules_file or "default rules" for setting in results.study.settings]


def _label(row: Row) -> str:
    return " / ".join(cell.strip() for cell in row)


def _full_label(title: str, row: Row) -> str:
    return title if title.endswith(f" {_label(row)}") else f"{title}: {_label(row)}"


def _rate_cell(rate: Rate) -> Cell:
    if rate.share is None:
        return Cell("no trials")
    figure = with_interval(f"{rate.share:.1%}", rate.interval, ".1f", 100)
    return Cell(figure if rate.exact else f"{figure} of {rate.trials:,}", rate.share, rate.interval)


def _mean_cell(mean: Mean) -> Cell:
    if mean.value is None:
        return Cell("none")
    return Cell(with_interval(f"{mean.value:+.3f}", mean.interval, "+.3f"), mean.value, mean.interval)


def _change_cell(change: Change, is_rate: bool = True) -> Cell:
    if change.value is None:
        return Cell("")
    if is_rate:
        text = with_interval(f"{round(100 * change.value, 6):+z.1f} points", change.interval, "+z.1f", 100)
    else:
        text = with_interval(f"{change.value:+.3f}", change.interval, "+.3f")
    return Cell(f"{text}, clear" if change.clear else text, change.value, change.interval)


def _clear_changes(results: Results) -> list[tuple[str, Cell]]:
    """Return the clear changes: those of the outcomes and the scores first, and then the largest."""
    if len(results.sets) == 1:
        return []
    rates = [
        (title != OUTCOMES, -abs(change.value or 0), _full_label(title, row), _change_cell(change))
        for title, rows in results.changes().items()
        for row, change in rows.items()
        if change.clear
    ]
    clear = [(label, cell) for *_, label, cell in sorted(rates)]
    if has_own_scores(results.game):
        # Their unit is another, so they get no place on the chart.
        changes = enumerate(results.score_changes(), 1)
        scores = [(f"mean score: seat {seat}", _change_cell(each, False)) for seat, each in changes if each.clear]
        clear = [(label, Cell(cell.text)) for label, cell in scores] + clear
    return [(label, cell._replace(text=cell.text.removesuffix(", clear"))) for label, cell in clear]


def _clear_table(clear: Sequence[tuple[str, Cell]]) -> Iterator[Table]:
    if clear:
        column = Column("change", symmetric_scale([cell for _, cell in clear]))
        yield Table("Clear changes", [column], [(label, [cell]) for label, cell in clear], CLEAR)


def _rate_tables(results: Results) -> Iterator[Table]:
    tables = [results.tables(rules) for rules in results.sets]
    changes = results.changes() if len(tables) > 1 else None
    for title in tables[0]:
        columns = [Column(name, (0, 1)) for name in _names(results)]
        rows = {row: [_rate_cell(table[title][row]) for table in tables] for row in tables[0][title]}
        if changes is not None:
            for row, cells in rows.items():
                cells.append(_change_cell(changes[title][row]))
            columns.append(Column("change", symmetric_scale([cells[-1] for cells in rows.values()])))
        note = results.game.statistics.notes.get(title, "")
        if title == OUTCOMES and has_own_scores(results.game) and not note:
            note = BY_SCORES
        yield Table(title[:1].upper() + title[1:], columns, [(_label(row), rows[row]) for row in rows], note)


def _score_table(results: Results) -> Iterator[Table]:
    columns = [[_mean_cell(mean) for mean in results.scores(rules)] for rules in results.sets]
    if not columns[0] or (not has_own_scores(results.game) and len(columns[0]) != len(results.sides)):
        return
    scale = symmetric_scale([cell for column in columns for cell in column])
    titles = [Column(name, scale) for name in _names(results)]
    if len(columns) > 1:
        columns.append([_change_cell(change, is_rate=False) for change in results.score_changes()])
        titles.append(Column("change", symmetric_scale(columns[-1])))
    labels = [f"{side} ({seat})" for seat, side in enumerate(results.sides, 1)]
    if len(labels) != len(columns[0]):
        labels = [f"seat {seat}" for seat in range(1, len(columns[0]) + 1)]
    note = "" if has_own_scores(results.game) else "A win is 1, a loss -1 and a draw 0."
    yield Table("Mean score", titles, list(zip(labels, zip(*columns, strict=True), strict=True)), note)


def _finding(results: Results, clear: Sequence[tuple[str, Cell]]) -> str:
    if not results.played:
        return "No match was played."
    finding = _comparison(results, clear) if len(results.sets) > 1 else _outcome(results)
    if all(map(results.has_no_chance, results.sets)):
        return f"There is no chance here: every seed gives the same match, so no figure has an interval. {finding}"
    return finding


def _comparison(results: Results, clear: Sequence[tuple[str, Cell]]) -> str:
    old, new = _names(results)
    if not clear:
        return f"No change from {old} to {new} stands out from chance; the intervals say how large one could be."
    label, cell = clear[0]
    others = f" {counted(len(clear) - 1, 'other change is', 'other changes are')} clear too." if len(clear) > 1 else ""
    return f'From {old} to {new}, "{label}" changes by {cell.text}{_from_and_to(results, label)}.{others}'


def _from_and_to(results: Results, label: str) -> str:
    old, new = results.tables(0), results.tables(1)
    for title, rows in old.items():
        for row, rate in rows.items():
            if _full_label(title, row) == label:
                return f", from {rate.share:.1%} to {new[title][row].share:.1%}"
    return ""


def _outcome(results: Results) -> str:
    tables = results.tables()
    if has_own_scores(results.game):
        seat, mean = max(enumerate(results.scores(), 1), key=lambda item: item[1].value or 0)
        return f"Seat {seat} has the highest mean score, {_mean_cell(mean).text}."
    if not tables:
        return "This game has no winner and no tables of its own, so only the lengths of its matches are counted."
    title, rows = next(iter(tables.items()))
    if title == OUTCOMES:
        rates = [f"{_label(row)} in {_rate_cell(rate).text}" for row, rate in rows.items() if rate.successes]
        return f"Outcomes: {'; '.join(rates) or 'none'}."
    ranked = sorted(rows, key=lambda row: rows[row].share or 0)
    low, high = (f"{_label(row)}, {_rate_cell(rows[row]).text}" for row in (ranked[0], ranked[-1]))
    if len(ranked) == 1:
        return f"{title.capitalize()}: {low}."
    if rows[ranked[0]].share == rows[ranked[-1]].share:
        return f"{title.capitalize()} is {rows[ranked[0]].share:.1%} in every row."
    return f"{title.capitalize()} runs from {low}, to {high}."


def as_csv(results: Results) -> str:
    def inert(text: str) -> str:
        """Keep a spreadsheet from running a cell that begins like a formula."""
        return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text

    tables = [results.tables(rules) for rules in results.sets]
    changes = results.changes() if len(tables) > 1 else {}
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    more = ["change", "change_low", "change_high", "clear"] if len(tables) > 1 else []
    writer.writerow(["rules", "table", "row", "successes", "trials", "rate", "low", "high", *more])
    for title, rows in tables[0].items():
        for row in rows:
            for rules, name in enumerate(_names(results)):
                texts = [inert(printable(text)) for text in (name, title, _label(row))]
                change = changes[title][row].as_json().values() if rules else [None] * len(more)
                writer.writerow([*texts, *tables[rules][title][row].as_json().values(), *change])
    return file.getvalue()
