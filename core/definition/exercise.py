"""The optional part of a game that lets `grade` test somebody's own program for it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import attrs

from fourheroes.core.definition.inputs import Request
from fourheroes.events import Step


class OpenPoint(NamedTuple):
    """A point in a match that the exercise leaves unspecified, so that correct programs may differ from there on."""

    step: int
    text: str
    name: str = "an undecided rule"
    """A few words for this kind of point, short enough for a table."""

    units: tuple[int, ...] = ()
    """The units whose lines it can change first."""

    may_crash: bool = True
    """False if programs only give different figures here, so that it cannot explain a crash."""


class Observation(NamedTuple):
    """Whether a program's lines about one unit are right, and the rules that those lines depend on.

    `grade` groups failures by the rules that are common among wrong observations, and rare among right ones.
    """

    unit: int
    symptom: str | None
    """What is wrong, such as "wrong HP"; or None if the lines are right."""

    rules: frozenset[str]
    """Each in a few words, such as "Slam on a Wizard"."""


StillFails = Callable[[str], list[int] | None]
"""A function that tests the program on the text of a smaller scenario.

If the program fails as before, that scenario becomes the smallest so far, and the function returns the units whose
lines differ. Otherwise it returns None.
"""


@attrs.frozen(kw_only=True, eq=False)
class Exercise:
    """A programming exercise for a game without seats: a program must read one file and write the game's output.

    Fields:
        tidy: Required. Gives the text of a `Request`'s scenario in the plain form that the exercise specifies.
        size: Required. Gives the figures that measure a `Request`'s scenario, by name, the most important first.
        draw: Required. Gives the text of a random scenario that has no open point, from a `Request`'s dice.
        shrink: Required. Passes smaller and smaller versions of a `Request`'s scenario to a function that tries them,
            given the units whose lines differ so far.
        open_points: Required. Gives the `OpenPoint`s of a match's steps.
        observe: Gives `Observation`s, from a match's steps, its right output and a program's output. By default
            there are none, and failures are grouped only by the kind of their first wrong line.
        advise: Gives a sentence if an output looks as if it were meant for other options than a `Request`'s, and
            otherwise None. By default it gives None.
    """

    tidy: Callable[[Request], str]
    size: Callable[[Request], Mapping[str, int]]
    draw: Callable[[Request], str]
    shrink: Callable[[Request, list[int], StillFails], None]
    open_points: Callable[[Iterable[Step]], Iterable[OpenPoint]]
    observe: Callable[[Sequence[Step], str, str], Iterable[Observation]] = lambda steps, right, output: ()
    advise: Callable[[Request, str], str | None] = lambda request, output: None
