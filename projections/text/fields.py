"""A state, a view or an event's fields as plain text, for a game that has no words of its own."""

from collections.abc import Iterator
from typing import Any

from fourheroes.projections.states.snapshot import snapshot


def as_lines(thing: Any) -> Iterator[str]:
    """Yield a line for each field, such as "scores: 12, 30"."""
    return _lines(snapshot(thing), "")


def in_words(thing: Any) -> str:
    """Return a value in one line, without Python's quotes and brackets."""
    return _words(snapshot(thing))


def _lines(data: Any, title: str) -> Iterator[str]:
    parts = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    named = [(f"{title} {_name(key)}".strip(), value) for key, value in parts]
    if named and (not title or any(isinstance(value, dict | list) for _, value in named)):
        for name, value in named:
            yield from _lines(value, name)
    else:
        yield f"{title}: {_words(data)}" if title else _words(data)


def _words(data: Any) -> str:
    if isinstance(data, dict):
        return ", ".join(f"{_name(key)} {_grouped(value)}" for key, value in data.items()) or "none"
    if isinstance(data, list):
        return ", ".join(map(_grouped, data)) or "none"
    if isinstance(data, bool):
        return "yes" if data else "no"
    return "none" if data is None else str(data)


def _grouped(data: Any) -> str:
    """Return a part of a larger value. A list of plain values has spaces, as the commas belong to the larger value."""
    if isinstance(data, list) and not any(isinstance(item, dict | list) for item in data):
        return " ".join(map(_words, data)) or "none"
    return f"({_words(data)})" if data and isinstance(data, dict | list) else _words(data)


def _name(key: object) -> str:
    text = str(key)
    # A snapshot writes a tuple that is a key as "(1, 2)".
    return text.strip("()").replace(",", "").replace("'", "") if text.startswith("(") else text.replace("_", " ")
