"""The error message for an optional dependency that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from fourheroes.core.errors import InputError


@contextmanager
def needing_extra(extra: str, purpose: str, library: str | None = None) -> Iterator[None]:
    """Turn an ImportError into a message that names the missing extra. `library` defaults to the module's name."""
    try:
        yield
    except ImportError as error:
        missing = library or error.name
        raise InputError(f"{purpose} needs {missing}: install fourheroes with the extra [{extra}]") from None
