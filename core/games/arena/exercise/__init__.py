"""Arena as a programming exercise, for `grade` and `audit`.

The modules here are imported only when they are used, so that a short `run` does not wait for them.
"""

import re
from collections.abc import Iterable, Sequence

from fourheroes.core import Request
from fourheroes.core.definition.exercise import Exercise, Observation, OpenPoint, StillFails
from fourheroes.core.games.arena.scenario import scenario_of
from fourheroes.events import Step


def tidy(request: Request) -> str:
    return scenario_of(request).text(request.numbers)


def size(request: Request) -> dict[str, int]:
    scenario = scenario_of(request)
    angels = sum(len(each.spawns) for each in scenario.rounds)
    return {"heroes": len(scenario.heroes), "rounds": len(scenario.rounds), "angels": angels}


def draw(request: Request) -> str:
    """Generate a random scenario: a brawl one time in four, and otherwise duels."""
    from fourheroes.core.games.arena.exercise import brawls, duels

    while True:
        scenario = brawls.draw_brawl(request) if request.dice.below(4) == 0 else duels.draw_duels(request)
        if scenario.rounds:
            return scenario.text(request.numbers)


def shrink(request: Request, suspects: list[int], still_fails: StillFails) -> None:
    from fourheroes.core.games.arena.exercise import shrinking

    shrinking.shrink(request, suspects, still_fails)


def find_open_points(steps: Iterable[Step]) -> Iterable[OpenPoint]:
    from fourheroes.core.games.arena.exercise import open_points

    return open_points.open_points(steps)


def observe(steps: Sequence[Step], right: str, output: str) -> Iterable[Observation]:
    from fourheroes.core.games.arena.exercise import observations

    return observations.observe(steps, right, output)


def advise(request: Request, output: str) -> str | None:
    """Suggest the other edition if the output has that edition's format."""
    lines = ["".join(line.split()) for line in output.splitlines() if line.strip()]
    if request.options["first_edition"] and "~~Results~~" in lines:
        return "It has headings, as in the later edition. If that is your exercise, leave --first-edition out."
    only_results = bool(lines) and all(re.fullmatch(r"[A-Z](dead|[-0-9]+)", line) for line in lines)
    if only_results and not request.options["first_edition"]:
        return "It has only result lines, as in the first edition. If that is your exercise, add --first-edition."
    return None


EXERCISE = Exercise(
    tidy=tidy, size=size, draw=draw, shrink=shrink, open_points=find_open_points, observe=observe, advise=advise
)
