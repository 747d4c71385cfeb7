"""Saying which extra to install, where a library is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from fourheroes.core import InputError


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f"{purpose} needs {error.name}: install fourheroes with the extra [{extra}]") from None
