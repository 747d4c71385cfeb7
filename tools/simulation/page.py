"""A report as one page that works offline."""

from html import escape

from fourheroes.core import Source
from fourheroes.tools.simulation.report import Report, as_text


def as_html(report: Report) -> str:
    text = escape("\n".join(as_text(report)))
    return Source.packaged(__package__, "report.html").text.replace("<!-- report -->", f"<pre>{text}</pre>")
