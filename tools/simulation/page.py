"""A report as one page that works offline, with no script."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from fourheroes.core import Source
from fourheroes.projections import counted, printable
from fourheroes.tools.simulation.estimates import Interval
from fourheroes.tools.simulation.report import Cell, Column, Report, Table

MOST_BARS = 30
RATES = (0, 1)


def as_html(report: Report) -> str:
    facts = "".join(f"<dt>{_safe(name)}</dt><dd>{_safe(value)}</dd>" for name, value in report.facts)
    parts = [
        f"<h1>{_safe(report.finding)}</h1>",
        f'<p class="note">{_safe(report.title)}</p>',
        f"<h2>What was studied</h2><dl>{facts}</dl>",
        f"<h2>To repeat it</h2><pre>{_whole_words(report.command)}</pre>",
        _key(report.tables),
        *map(_table, report.tables),
        _histograms(report.lengths),
    ]
    template = Source.packaged(__package__, "report.html").text
    return template.replace("<!-- title -->", _safe(report.title)).replace("<!-- report -->", "\n".join(parts))


def _safe(text: str) -> str:
    return escape(printable(text))


def _whole_words(text: str) -> str:
    """Keep a line from breaking at a hyphen, as in `--seed` or `8-0-4`."""
    return " ".join(f"<span>{word}</span>" if "-" in word else word for word in _safe(text).split(" "))


def _table(table: Table) -> str:
    """A table with charts stacks its cells on a phone. One without is a grid that scrolls in its own box."""
    title = _safe(table.title)
    note = f'<p class="note">{_safe(table.note)}</p>' if table.note else ""
    head = "".join(
        f'<th scope="col" class="{"charted" if column.scale else "plain"}">{_safe(column.title)}</th>'
        for column in table.columns
    )
    rows = "\n".join(
        f'<tr><th scope="row">{_safe(label)}</th>{"".join(map(_cell, table.columns, cells))}</tr>'
        for label, cells in table.rows
    )
    grid = f"<table><thead><tr><td></td>{head}</tr></thead><tbody>\n{rows}</tbody></table>"
    if any(column.scale for column in table.columns):
        box = f'<div class="charts{" single" if len(table.columns) == 1 else ""}">{grid}</div>'
    else:
        box = f'<div class="grid" role="region" aria-label="{title}" tabindex="0">{grid}</div>'
    return f"<section><h2>{title}</h2>{note}{box}</section>"


def _key(tables: Sequence[Table]) -> str:
    scales = {column.scale for table in tables for column in table.columns if column.scale}
    if not scales:
        return ""
    has_intervals = any(cell.interval for table in tables for _, cells in table.rows for cell in cells)
    key = ["In a chart the dot is the figure" + (", and the line its 95% interval." if has_intervals else ".")]
    if RATES in scales:
        key.append("Blue charts run from 0 to 100%, with a mark at 50%.")
    if scales - {RATES}:
        key.append("Amber charts have a mark at 0, and are scaled to fit: compare them only within a column.")
    return f'<h2>Reading the charts</h2><p class="note">{" ".join(key)}</p>'


def _cell(column: Column, cell: Cell) -> str:
    chart = _chart(cell.value, cell.interval, column.scale) if column.scale and cell.value is not None else ""
    return f'<td data-column="{_safe(column.title)}">{_whole_words(cell.text)}{chart}</td>'


def _chart(value: float, interval: Interval | None, scale: Interval) -> str:
    def place(figure: float) -> str:
        low, high = scale
        return f"{min(max((figure - low) / (high - low), 0), 1):.1%}"

    marks = '<line class="track" x2="100%" y1="7" y2="7"/><line class="middle" x1="50%" x2="50%" y2="14"/>'
    if interval is not None:
        marks += f'<line class="interval" x1="{place(interval[0])}" x2="{place(interval[1])}" y1="7" y2="7"/>'
    kind = "rate" if scale == RATES else "signed"
    return f'<svg class="chart {kind}" aria-hidden="true">{marks}<circle cx="{place(value)}" cy="7" r="3.5"/></svg>'


def _histograms(lengths: Sequence[tuple[str, Counter[int]]]) -> str:
    """Draw every set of lengths with the same bars and to the same height, so that the eye can compare them."""
    seen = [steps for _, counts in lengths for steps in counts]
    if not seen:
        return ""
    width = (max(seen) - min(seen)) // MOST_BARS + 1
    bars = [range(start, start + width) for start in range(min(seen), max(seen) + 1, width)]
    heights = [[sum(counts[steps] for steps in bar) for bar in bars] for _, counts in lengths]
    top = max(map(max, heights))
    figures = "".join(_histogram(name, bars, each, top) for (name, _), each in zip(lengths, heights, strict=True))
    shared = " The charts share both axes." if len(lengths) > 1 else ""
    note = f"How many matches took each number of steps. A bar spans {counted(width, 'step')}.{shared}"
    return f'<section><h2>Length of a match</h2><p class="note">{note}</p>{figures}</section>'


def _histogram(name: str, bars: Sequence[range], heights: Sequence[int], top: int) -> str:
    slot = 1 / max(len(bars), 5)
    left = (1 - slot * len(bars)) / 2
    marks = []
    for index, (bar, height) in enumerate(zip(bars, heights, strict=True)):
        x = left + index * slot
        if height:
            span = f"{bar[0]} to {bar[-1]} steps" if len(bar) > 1 else counted(bar[0], "step")
            marks.append(
                f'<rect x="{x + slot * 0.05:.2%}" width="{slot * 0.9:.2%}" y="{1 - height / top:.2%}" '
                f'height="{height / top:.2%}"><title>{span}: {counted(height, "match", "matches")}</title></rect>'
            )
        if index % (len(bars) // 7 + 1) == 0:
            # A bar of several lengths is labelled at its edge, with the first of them.
            marks.append(f'<text x="{x if len(bar) > 1 else x + slot / 2:.2%}" y="100%" dy="16">{bar[0]}</text>')
    axis = f'<text class="count" x="-6" y="4">{top:,}</text><text class="count" x="-6" y="100%">0</text>'
    drawing = f'<svg class="histogram" role="img" aria-label="Matches by their steps">{axis}{"".join(marks)}</svg>'
    return f"<figure><figcaption>{_safe(name)}</figcaption>{drawing}</figure>"
