"""`diff`: where two logs differ."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from fourheroes import replays
from fourheroes.core import AnyGame
from fourheroes.events.codec import as_data
from fourheroes.replays import Difference
from fourheroes.replays.checks.diff import Field
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.reading import reading

MOST_FIELDS = 40


@click.command()
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@options.json
@options.game_file
def diff(first: str, second: str, as_json: bool, game: AnyGame | None) -> int:
    """Show where two logs first differ.

    This also shows how their final states differ.
    """
    with reading(first, game) as one, reading(second, game) as other:
        difference = replays.diff(one, other)
    if as_json:
        console.out_json(_difference_json(difference))
    else:
        console.out(*_difference_lines(difference, (first, second)))
    return 0 if difference.same else 1


def _difference_lines(difference: Difference, paths: Sequence[str]) -> Iterator[str]:
    if difference.same:
        yield "The logs hold the same match."
        return
    yield from _field_lines("The headers differ:", difference.header)
    if difference.step is None:
        yield "Their steps are the same."
        return
    yield f"The logs part at step {difference.step}."
    for path, side in zip(paths, difference.sides, strict=True):
        yield f"{path}:"
        if side.command is not None:
            yield f"  command: {side.command[:200]}"
        yield f"  #{side.event.seq} {side.text}" if side.event else "  no further event"
    yield from _field_lines("Those events differ:", difference.fields)
    yield from _field_lines("The final states differ:", difference.states)
    if not difference.states:
        yield "The final states are the same."


def _field_lines(title: str, fields: Sequence[Field]) -> Iterator[str]:
    if fields:
        yield title
    for path, first, second in fields[:MOST_FIELDS]:
        yield f"  {path}: {console.as_json(first)[:100]} -> {console.as_json(second)[:100]}"
    if len(fields) > MOST_FIELDS:
        yield f"  and {len(fields) - MOST_FIELDS} more; --json lists them all"


def _difference_json(difference: Difference) -> dict[str, Any]:
    def fields(found: Sequence[Field]) -> list[dict[str, Any]]:
        return [{"field": path, "a": first, "b": second} for path, first, second in found]

    sides = [{**side._asdict(), "event": side.event and as_data(side.event)} for side in difference.sides]
    return {
        "same": difference.same,
        "header": fields(difference.header),
        "step": difference.step,
        **dict(zip("ab", sides or (None, None), strict=True)),
        "fields": fields(difference.fields),
        "states": fields(difference.states),
    }
