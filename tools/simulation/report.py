"""The content of the report of a study or a tournament, and its text form. `page.py` renders it as HTML."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import Any, NamedTuple

from fourheroes.core.notebooks import notebook_html
from fourheroes.events.errors import brief
from fourheroes.projections import printable
from fourheroes.replays.checks.verify import changed_numbers
from fourheroes.tools.simulation.estimates import Interval
from fourheroes.tools.simulation.setting import Setting
from fourheroes.tools.text_tables import aligned

WIDTH = 110


class Cell(NamedTuple):
    text: str
    value: float | None = None
    """The position of the cell in a chart, on its column's scale."""

    interval: Interval | None = None


class Column(NamedTuple):
    title: str
    scale: Interval | None = None
    """The range of the column's chart, if it has one. The middle of the range is the reference value."""


class Table(NamedTuple):
    title: str
    columns: Sequence[Column]
    rows: Sequence[tuple[str, Sequence[Cell]]]
    note: str = ""
    """What its figures do and do not mean."""


class Report(NamedTuple):
    """A report, independent of its output format. Any of its texts may come from a user, and must be escaped."""

    title: str
    finding: str
    facts: Sequence[tuple[str, str]]
    """The inputs of the study, as names and values."""

    command: str
    tables: Sequence[Table]
    lengths: Sequence[tuple[str, Counter[int]]] = ()
    """For each set of rule numbers, how many matches took each number of steps."""


class Reportable(ABC):
    """The result of a study or a tournament. It prints as its report, and a notebook shows it with charts."""

    @abstractmethod
    def report(self) -> Report:
        """Return the content of the report."""

    @abstractmethod
    def rows(self) -> list[dict[str, Any]]:
        """Return the figures as flat dicts with the same keys, as for `pandas.DataFrame(result.rows())`."""

    @abstractmethod
    def as_json(self) -> dict[str, Any]:
        """Return what the command prints with `--json`."""

    def __str__(self) -> str:
        return "\n".join(map(printable, as_text(self.report())))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.report().title}>"

    _repr_html_ = notebook_html


def as_text(report: Report) -> Iterator[str]:
    yield report.title
    yield report.finding
    yield ""
    yield from (f"{name}: {value}" for name, value in report.facts)
    yield f"To repeat it: {report.command}"
    for table in report.tables:
        yield ""
        yield from _table_lines(table)


def _table_lines(table: Table) -> Iterator[str]:
    lines = [[table.title, *(column.title for column in table.columns)]]
    lines += [[f"  {label}", *(cell.text for cell in cells)] for label, cells in table.rows]
    yield from aligned(lines)
    yield from wrap(table.note, WIDTH, initial_indent="  ", subsequent_indent="  ")


def facts_on_numbers(setting: Setting) -> Iterator[tuple[str, str]]:
    """Yield a fact that says what a file of rule numbers changes, if the setting has one."""
    if setting.rules_file is not None:
        changes = [
            f"a new {name}" if isinstance(new, dict) else f"{name} = {brief(new)}"
            for name, new, _ in changed_numbers(setting.game, setting.numbers)
        ]
        yield f"{setting.rules_file} sets", ", ".join(changes) or "only what the defaults have"


def with_interval(figure: str, interval: Interval | None, form: str, factor: float = 1) -> str:
    if interval is None:
        return figure
    low, high = (format(factor * end, form) for end in interval)
    return f"{figure} ({low} to {high})"


def symmetric_scale(cells: Sequence[Cell]) -> Interval:
    """Return a scale around 0 that holds every cell."""
    figures = [abs(figure) for cell in cells for figure in (cell.value or 0, *(cell.interval or ()))]
    reach = max(figures, default=0) or 1
    return -reach, reach
