"""Filling the HTML templates of reports and notebooks, in which every user's text stays text."""

from collections.abc import Callable, Mapping
from typing import Any

from fourheroes.core import Source
from fourheroes.projections import printable


def render(package: str, name: str, filters: Mapping[str, Callable[..., object]] | None = None, **values: Any) -> str:
    """Return the text of a package's Jinja template, with these values."""
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.finalize = lambda value: printable(value) if type(value) is str else value
    jinja.filters |= filters or {}
    return jinja.from_string(Source.packaged(package, name).text).render(**values)
