"""The optional part of a game that lets `grade` test somebody's own program for it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import attrs

from fourheroes.core.definition.inputs import Request
from fourheroes.events import Step


class OpenPoint(NamedTuple):
    """A point in a match where the exercise does not say what happens, so that correct programs may differ after it.

    Fields:
        step: Required. The number of the step.
        text: Required. A description of what is not specified here.
        name: A few words for this kind of point, short enough for a table.
        units: The ids of the units whose lines can be the first to differ.
        may_crash: False if this point can only lead to different numbers, and so cannot explain why a program crashed.
    """

    step: int
    text: str
    name: str = "an undecided rule"
    units: tuple[int, ...] = ()
    may_crash: bool = True


class Observation(NamedTuple):
    """A record of whether a program's lines about one unit are right, and of the rules that those lines depend on.

    `grade` groups failures by the rules that are common among wrong observations, and rare among right ones.

    Fields:
        unit: The id of the unit.
        symptom: What is wrong, such as "wrong HP", or None if the lines are right.
        rules: The rules that the lines depend on, each in a few words, such as "Slam on a Wizard".
    """

    unit: int
    symptom: str | None
    rules: frozenset[str]


StillFails = Callable[[str], list[int] | None]
"""A function that tests the program on the text of a smaller scenario.

If the program fails as before, that scenario becomes the smallest so far, and the function returns the units whose
lines differ. Otherwise it returns None.
"""


@attrs.frozen(kw_only=True, eq=False)
class Exercise:
    """The optional part of a game that lets `grade` test somebody else's program for that game.

    It is for a game without seats. The program must read one scenario file, and write the output of the game. Most of
    the functions below receive a `Request`, which holds the scenario.

    Fields:
        tidy: Required. A function `tidy(request)` that returns the text of the scenario in the plain form that the
            exercise specifies.
        size: Required. A function `size(request)` that returns a dict of numbers that measure the scenario, with the
            most important first.
        draw: Required. A function `draw(request)` that uses the dice of the request to make the text of a random
            scenario. The scenario must have no open point.
        shrink: Required. A function `shrink(request, units, still_fails)` that calls `still_fails` with the texts of
            smaller and smaller versions of the scenario. `units` are the units whose lines differ so far. `still_fails`
            returns a new list of such units if the program still fails in the same way, and otherwise None.
        open_points: Required. A function `open_points(steps)` that returns each `OpenPoint` of a match.
        observe: A function `observe(steps, right, output)` that compares a program's output with the right one, and
            returns `Observation` objects. By default there are none, and failures are grouped only by the kind of their
            first wrong line.
        advise: A function `advise(request, output)` that returns a sentence of advice if the output seems to be meant
            for other options than those of the request, and otherwise None. By default it returns None.
    """

    tidy: Callable[[Request], str]
    size: Callable[[Request], Mapping[str, int]]
    draw: Callable[[Request], str]
    shrink: Callable[[Request, list[int], StillFails], None]
    open_points: Callable[[Iterable[Step]], Iterable[OpenPoint]]
    observe: Callable[[Sequence[Step], str, str], Iterable[Observation]] = lambda steps, right, output: ()
    advise: Callable[[Request, str], str | None] = lambda request, output: None
