"""Saying which extra to install, where a library is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from fourheroes.core import InputError


@contextmanager
def needing_extra(extra: str, purpose: str, library: str | None = None) -> Iterator[None]:
    """Word a failed import. By default the library is called by the name of the module that is missing."""
    try:
        yield
    except ImportError as error:
        missing = library or error.name
        raise InputError(f"{purpose} needs {missing}: install fourheroes with the extra [{extra}]") from None
