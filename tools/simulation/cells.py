"""A study's figures as the cells of a report."""

from typing import Literal

from fourheroes.tools.simulation.estimates import Change, Mean, Rate
from fourheroes.tools.simulation.report import Cell, with_interval
from fourheroes.tools.simulation.results import Row


def row_label(row: Row) -> str:
    return " / ".join(cell.strip() for cell in row)


def rate_cell(rate: Rate) -> Cell:
    if rate.share is None:
        return Cell("no trials")
    figure = with_interval(f"{rate.share:.1%}", rate.interval, ".1f", 100)
    return Cell(figure if rate.exact else f"{figure} of {rate.trials:,}", rate.share, rate.interval)


def mean_cell(mean: Mean, form: str = "+.3f") -> Cell:
    if mean.value is None:
        return Cell("none")
    return Cell(with_interval(format(mean.value, form), mean.interval, form), mean.value, mean.interval)


def change_cell(change: Change, unit: Literal["rate", "score", "steps"] = "rate") -> Cell:
    if change.value is None:
        return Cell("")
    if unit == "rate":
        text = with_interval(f"{round(100 * change.value, 6):+z.1f} points", change.interval, "+z.1f", 100)
    elif unit == "steps":
        text = with_interval(f"{change.value:+z.2f} steps", change.interval, "+z.2f")
    else:
        text = with_interval(f"{change.value:+.3f}", change.interval, "+.3f")
    return Cell(f"{text}, clear" if change.clear else text, change.value, change.interval)
