"""The finding that a study's report opens with.

If a lead may be due to chance, the headline says so. It never quotes a row of a table that has a note, such as a
table that shows only a correlation, because the row would mislead without that note.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fourheroes.core.engine.scores import has_own_scores
from fourheroes.projections import counted
from fourheroes.tools.simulation.cells import change_cell, mean_cell, rate_cell, row_label
from fourheroes.tools.simulation.estimates import Change, Rate
from fourheroes.tools.simulation.report import Cell
from fourheroes.tools.simulation.results import Results, Row
from fourheroes.tools.simulation.setting import SEEDS_TO_ASSUME_DETERMINISM
from fourheroes.tools.simulation.study import DRAWS, OUTCOMES

LENGTH_LABEL = "steps a match"


class ClearChange(NamedTuple):
    """A statistically significant change, formatted for the report."""

    label: str
    cell: Cell
    from_and_to: str
    needs_its_note: bool = False


def headline(results: Results, clear: Sequence[ClearChange]) -> str:
    if not results.played:
        return "No match was played."
    finding = _comparison(results, clear) if len(results.sets) > 1 else " ".join(_findings(results))
    if all(map(results.has_no_chance, results.sets)):
        return f"There is no chance here: every seed gives the same match, so no figure has an interval. {finding}"
    return finding


def scores_rank_the_seats(results: Results) -> bool:
    """Tell whether the scores say more about who is ahead than the outcomes do."""
    return has_own_scores(results.game) and len(results.scores()) > 1


def clear_changes(results: Results) -> list[ClearChange]:
    """Return the significant changes: of scores, outcomes, the game's tables, the length, and tables with notes."""
    if len(results.sets) == 1:
        return []
    rates = list(_clear_rates(results))
    scores = list(_clear_scores(results)) if has_own_scores(results.game) else []
    plain = [each for each in rates if not each.needs_its_note]
    first = [*scores, *plain] if scores_rank_the_seats(results) else [*plain, *scores]
    return [*first, *_clear_length(results), *(each for each in rates if each.needs_its_note)]


def _clear_rates(results: Results) -> Iterator[ClearChange]:
    old, new = results.tables(0), results.tables(1)
    changes = [(title, row, change) for title, rows in results.changes().items() for row, change in rows.items()]
    for title, row, change in sorted(changes, key=lambda each: (each[0] != OUTCOMES, -abs(each[2].value or 0))):
        if change.clear:
            label = title if title.endswith(f" {row_label(row)}") else f"{title}: {row_label(row)}"
            from_and_to = f"from {old[title][row].share:.1%} to {new[title][row].share:.1%}"
            yield ClearChange(label, change_cell(_unmarked(change)), from_and_to, _has_a_note(results, title))


def _clear_scores(results: Results) -> Iterator[ClearChange]:
    figures = zip(results.score_changes(), results.scores(0), results.scores(1), strict=True)
    for name, (change, old, new) in zip(results.seat_names, figures, strict=False):
        if change.clear:
            # A score is not a rate, so its cell has no value to draw on the chart of the rates.
            cell = Cell(change_cell(_unmarked(change), "score").text)
            yield ClearChange(f"mean score: {name}", cell, f"from {old.value:+.3f} to {new.value:+.3f}")


def _clear_length(results: Results) -> Iterator[ClearChange]:
    change = results.length_change()
    if change.clear:
        old, new = results.mean_length(0), results.mean_length(1)
        cell = Cell(change_cell(_unmarked(change), "steps").text)
        yield ClearChange(LENGTH_LABEL, cell, f"from {old.value:.2f} to {new.value:.2f}")


def _unmarked(change: Change) -> Change:
    """Remove the mark "clear", which is redundant in a list of only significant changes."""
    return change._replace(clear=False)


def _has_a_note(results: Results, title: str) -> bool:
    return title != OUTCOMES and title in results.game.statistics.notes


def _comparison(results: Results, clear: Sequence[ClearChange]) -> str:
    old, new = results.names
    if not clear:
        return f"No change from {old} to {new} stands out from chance; the intervals say how large one could be."
    first = clear[0]
    if first.needs_its_note:
        rows = counted(len(clear), "row changes", "rows change")
        return f"From {old} to {new}, no outcome changes clearly. {rows} clearly, but may be only a correlation."
    others = f" {counted(len(clear) - 1, 'other change is', 'other changes are')} clear too." if len(clear) > 1 else ""
    return f'From {old} to {new}, "{first.label}" changes by {first.cell.text}, {first.from_and_to}.{others}'


def _findings(results: Results) -> Iterator[str]:
    tables = {title: rows for title, rows in results.tables().items() if not _has_a_note(results, title)}
    if scores_rank_the_seats(results):
        cells = dict(zip(results.seat_names, map(mean_cell, results.scores()), strict=True))
        leader = max(cells, key=lambda seat: cells[seat].value or 0)
        yield f"{leader} has the highest mean score, {cells[leader].text}{_caveat(results, list(cells.values()))}."
    if OUTCOMES in tables and any(rate.trials for rate in tables[OUTCOMES].values()):
        yield _outcomes(results, tables.pop(OUTCOMES))
    elif has_own_scores(results.game):
        if not scores_rank_the_seats(results):
            yield f"The mean score is {mean_cell(results.scores()[0]).text}."
    elif own_tables := [(title, rows) for title, rows in tables.items() if title != OUTCOMES]:
        yield _range_of_rates(results, *own_tables[0])
    else:
        yield f"This game has no winner. A match takes {mean_cell(results.mean_length(), '.2f').text} steps on average."


def _outcomes(results: Results, rows: dict[Row, Rate]) -> str:
    """List the outcomes that have happened, the most frequent first."""
    ranked = sorted(rows, key=lambda row: -rows[row].successes)
    rates = [f"{row_label(row)} in {rate_cell(rows[row]).text}" for row in ranked if rows[row].successes]
    sides = [rate_cell(rate) for row, rate in rows.items() if row != (DRAWS,)]
    doubt = _caveat(results, sides) if any(side.value for side in sides) else ""
    return f"Outcomes: {'; '.join(rates)}{doubt}."


def _range_of_rates(results: Results, title: str, rows: dict[Row, Rate]) -> str:
    ranked = sorted(rows, key=lambda row: rows[row].share or 0)
    low, high = (f"{row_label(row)}, {rate_cell(rows[row]).text}" for row in (ranked[0], ranked[-1]))
    if len(ranked) == 1:
        return f"{title.capitalize()}: {low}."
    if rows[ranked[0]].share == rows[ranked[-1]].share:
        return f"{title.capitalize()} is {rows[ranked[0]].share:.1%} in every row."
    return f"{title.capitalize()} runs from {low}, to {high}{_caveat(results, list(map(rate_cell, rows.values())))}."


def _caveat(results: Results, cells: Sequence[Cell]) -> str:
    """Return a caveat to add to a sentence, unless the highest figure's interval lies above all the others."""
    if len(cells) < 2:
        return ""
    leader, *others = sorted(cells, key=lambda cell: -(cell.value or 0))
    if leader.value == others[0].value:
        return "; the first place is a tie"
    if results.has_no_chance():
        return ""
    # A score that has been the same in every match has no interval. After a few matches, that says little.
    is_measured = results.played >= SEEDS_TO_ASSUME_DETERMINISM or all(cell.interval for cell in cells)
    lowest = leader.interval[0] if leader.interval else leader.value or 0
    highest = max(other.interval[1] if other.interval else other.value or 0 for other in others)
    return "" if is_measured and lowest > highest else "; the lead may be chance"
