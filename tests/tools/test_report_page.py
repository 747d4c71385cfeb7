"""The page of a study or a tournament."""

import re
from collections import Counter

from fourheroes.tools.simulation.page import as_html
from fourheroes.tools.simulation.report import Cell, Column, Report, Table

REPORT = Report("The title", "The finding.", [("Players", "random")], "fourheroes simulate pig", [])


def page_of(cell: Cell, column: Column) -> str:
    return as_html(REPORT._replace(tables=[Table("Wins", [column], [("Red", [cell])], "The note.")]))


def test_the_finding_comes_first_and_a_note_stands_with_its_table() -> None:
    body = page_of(Cell("7"), Column("count")).partition("<main>")[2]
    assert body.lstrip().startswith("<h1>The finding.</h1>")
    places = [body.index(text) for text in ("Players", REPORT.command, "Wins", "The note.", "Red")]
    assert places == sorted(places)


def test_every_text_is_escaped_and_printable() -> None:
    text = '"><script>\x1b\u202e<!-- report -->'
    columns = [Column(text, (0, 1)), Column(text)]
    tables = [Table(text, [column], [(text, [Cell(text, 0.5)])], text) for column in columns]
    page = as_html(Report(text, text, [(text, text)], text, tables, [(text, Counter([3]))]))
    assert "&#34;&gt;&lt;script&gt;" in page
    assert not any(raw in page for raw in ("<script", "\x1b", "\u202e", "<!--"))
    assert page.count("<h1>") == 1
    assert "default-src 'none'" in page


def test_a_chart_places_the_figure_and_its_interval_on_the_scale() -> None:
    page = page_of(Cell("+1", 1, (0, 3)), Column("change", (-2, 2)))
    assert 'cx="75.0%"' in page
    assert 'class="interval" x1="50.0%" x2="100.0%"' in page


def test_a_figure_with_no_interval_is_given_none() -> None:
    body = page_of(Cell("100%", 1), Column("rate", (0, 1))).partition("<main>")[2]
    assert "<circle" in body
    assert "interval" not in body


def test_compared_histograms_share_both_axes() -> None:
    page = as_html(REPORT._replace(lengths=[("old", Counter({10: 8, 50: 4})), ("new", Counter({50: 2, 90: 1}))]))
    old, new = re.findall("<figure>.*?</figure>", page, re.DOTALL)
    assert re.findall("<text.*?</text>", old) == re.findall("<text.*?</text>", new) != []
    old_bars, new_bars = (re.findall('<rect x="(.*?)".*?height="(.*?)"', figure) for figure in (old, new))
    assert [height for _, height in old_bars + new_bars] == ["100.00%", "50.00%", "25.00%", "12.50%"]
    assert old_bars[1][0] == new_bars[0][0]


def test_no_matches_give_no_histogram() -> None:
    assert "<figure" not in as_html(REPORT._replace(lengths=[("old", Counter())]))
