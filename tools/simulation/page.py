"""A report as one page that works offline, with no script. Its markup is in the template `report.html`."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fourheroes.projections import counted
from fourheroes.tools.simulation.estimates import Interval
from fourheroes.tools.simulation.report import Report
from fourheroes.tools.templates import render

MOST_BARS = 30
RATES = (0, 1)


class Histograms(NamedTuple):
    """The lengths of the matches. All sets have the same bars and the same height, so that they can be compared."""

    bars: list[range]
    heights: list[tuple[str, list[int]]]
    top: int


def as_html(report: Report) -> str:
    return render(
        __package__,
        "report.html",
        filters={"counted": counted, "on_scale": _on_scale, "percent": "{:.2f}%".format},
        report=report,
        RATES=RATES,
        scales={column.scale for table in report.tables for column in table.columns if column.scale},
        has_intervals=any(cell.interval for table in report.tables for _, cells in table.rows for cell in cells),
        histograms=_histograms(report.lengths),
    )


def _on_scale(figure: float, scale: Interval) -> str:
    low, high = scale
    return f"{min(max((figure - low) / (high - low), 0), 1):.1%}"


def _histograms(lengths: Sequence[tuple[str, Counter[int]]]) -> Histograms | None:
    seen = [steps for _, counts in lengths for steps in counts]
    if not seen:
        return None
    width = (max(seen) - min(seen)) // MOST_BARS + 1
    bars = [range(start, start + width) for start in range(min(seen), max(seen) + 1, width)]
    heights = [(name, [sum(counts[steps] for steps in bar) for bar in bars]) for name, counts in lengths]
    return Histograms(bars, heights, max(max(each) for _, each in heights))
