"""A study's results for people: as text, as CSV and as a page with charts."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape

from fourheroes.core import Source
from fourheroes.projections import printable
from fourheroes.tools.simulation.results import Rate, Results

BINS = 24

Rows = list[tuple[str, list[Rate]]]


def side_by_side(results: Sequence[Results]) -> dict[str, Rows]:
    """Return each table's rows, with a rate for each set of rule numbers."""
    tables = [each.tables for each in results]
    return {
        title: [
            (printable(" / ".join(row).strip()), [each.get(title, {}).get(row, Rate(0, 0)) for each in tables])
            for row in dict.fromkeys(row for each in tables for row in each.get(title, ()))
        ]
        for title in dict.fromkeys(title for each in tables for title in each)
    }


def _figures(rate: Rate) -> str:
    low, high = rate.interval
    return f"{rate.share:6.1%} ({100 * low:4.1f} to {100 * high:5.1f}) of {rate.trials:,}" if rate.trials else "none"


def _lengths(results: Results) -> str:
    return ", ".join(f"{name} {value:g}" for name, value in results.lengths.items())


def _scores(results: Sequence[Results]) -> Iterator[str]:
    for each in results:
        if each.shows_scores:
            means = [f"seat {seat} {score:+.3f}" for seat, score in enumerate(each.scores, 1)]
            yield f"Mean score, {printable(each.name)}: {', '.join(means)}"


def as_text(heading: str, results: Sequence[Results]) -> Iterator[str]:
    yield heading
    yield from (f"Steps a match, {each.name}: {_lengths(each)}" for each in results)
    yield from _scores(results)
    for title, rows in side_by_side(results).items():
        width = max(len(title), *(len(label) + 2 for label, _ in rows))
        yield ""
        yield f"{title.capitalize():<{width}}" + "".join(f"  {each.name[-34:]:<34}" for each in results).rstrip()
        for label, rates in rows:
            change = f" {100 * (rates[1].share - rates[0].share):+.1f}" if len(rates) > 1 else ""
            yield (f"  {label:<{width - 2}}" + "".join(f" {_figures(rate):<35}" for rate in rates) + change).rstrip()


def as_csv(results: Sequence[Results]) -> str:
    def inert(text: str) -> str:
        """Keep a spreadsheet from running a cell that begins like a formula."""
        return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text

    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["rules", "table", "row", "successes", "trials", "rate", "low", "high"])
    for title, rows in side_by_side(results).items():
        for label, rates in rows:
            for each, rate in zip(results, rates, strict=True):
                writer.writerow([*map(inert, (printable(each.name), title, label)), *rate.as_json().values()])
    return file.getvalue()


def as_html(heading: str, results: Sequence[Results]) -> str:
    parts = [f"<h1>{escape(heading)}</h1>"]
    parts += [
        f'<p><span class="key set{at}"></span> {escape(printable(each.name))}</p>' for at, each in enumerate(results)
    ]
    parts += [f"<p>{escape(line)}</p>" for line in _scores(results)]
    for title, rows in side_by_side(results).items():
        parts.append(f"<h2>{escape(title.capitalize())}</h2><table>")
        for label, rates in rows:
            bars = "".join(_bar(at, rate) for at, rate in enumerate(rates))
            figures = "<br>".join(_figures(rate) for rate in rates)
            parts.append(f'<tr><th>{escape(label)}</th><td class="bars">{bars}</td><td>{figures}</td></tr>')
        parts.append("</table>")
    for at, each in enumerate(results):
        parts.append(
            f"<h2>Steps a match, {escape(printable(each.name))}</h2><p>{_lengths(each)}</p>{_histogram(at, each)}"
        )
    return Source.packaged(__package__, "report.html").text.replace("<!-- report -->", "\n".join(parts))


def _bar(at: int, rate: Rate) -> str:
    low, high = (f"{end:.2%}" for end in rate.interval)
    whisker = f'<line x1="{low}" x2="{high}" y1="7" y2="7"/>' if rate.trials else ""
    half = '<line class="half" x1="50%" x2="50%" y1="0" y2="14"/>'
    return f'<svg height="14"><rect class="set{at}" width="{rate.share:.2%}" height="14"/>{half}{whisker}</svg>'


def _histogram(at: int, results: Results) -> str:
    shortest, longest = int(results.lengths["shortest"]), int(results.lengths["longest"])
    size, bins = (longest - shortest) // BINS + 1, Counter[int]()
    for length, count in results.totals.lengths.items():
        bins[(length - shortest) // size] += count
    tallest, parts = max(bins.values(), default=1), []
    for place in range((longest - shortest) // size + 1):
        height, x = 100 * bins[place] / tallest, place * 30
        parts.append(f'<rect class="set{at}" x="{x + 1}" y="{100 - height:.1f}" width="28" height="{height:.1f}"/>')
        parts.append(f'<text x="{x + 15}" y="114">{shortest + place * size}</text>')
    return f'<svg viewBox="0 0 {BINS * 30} 120" role="img" aria-label="Match lengths">{"".join(parts)}</svg>'
