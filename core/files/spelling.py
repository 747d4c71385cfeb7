"""Matching different spellings of a name: `Foot Soldier`, `foot_soldier` and `FootSoldier` are the same."""

import re
from collections.abc import Collection

from fourheroes.events.errors import one_of


def find_key(names: Collection[str], wanted: str) -> str | None:
    """Return the name that matches `wanted` best. Return None if none matches, or if several match only loosely."""
    if wanted in names:
        return wanted
    for name in names:
        if name.casefold() == wanted.casefold():
            return name
    alike = [name for name in names if _joined(name) == _joined(wanted)]
    return alike[0] if len(alike) == 1 else None


def standard_name(names: Collection[str], given: str, *path: str | int) -> str:
    """Return the name that `given` matches, or raise a FieldError at `path`."""
    return one_of(names, find_key(names, given) or given, *path, exactly=True)


def _joined(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())
