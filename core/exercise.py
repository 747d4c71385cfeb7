"""The optional part of a game that lets `grade` test somebody's own program for it."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import attrs

from fourheroes.core.inputs import Request
from fourheroes.events import Step


class OpenPoint(NamedTuple):
    """A moment of a match that the exercise does not decide, so that correct programs may differ from there on."""

    step: int
    text: str


StillFails = Callable[[str], list[int] | None]
"""Tries the text of a smaller scenario. If the program fails on it as before, that becomes the smallest so far, and
the result lists the units whose lines differ. Otherwise the result is None."""


@attrs.frozen(kw_only=True, eq=False)
class Exercise:
    """How a game without seats is set as a programming exercise: a program reads one file and writes the output.

    Fields:
        tidy: Required. Gives the text of a `Request`'s scenario in the plain form that the exercise sets.
        size: Required. Gives the figures that measure a `Request`'s scenario, by name, the most telling first.
        draw: Required. Gives the text of a random scenario that has no open point, from a `Request`'s dice.
        shrink: Required. Offers ever smaller forms of a `Request`'s scenario to a function that tries them, given
            the units whose lines differ so far.
        open_points: Required. Gives the `OpenPoint`s of a match's steps.
    """

    tidy: Callable[[Request], str]
    size: Callable[[Request], Mapping[str, int]]
    draw: Callable[[Request], str]
    shrink: Callable[[Request, list[int], StillFails], None]
    open_points: Callable[[Iterable[Step]], Iterable[OpenPoint]]
