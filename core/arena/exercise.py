"""Arena as a programming exercise, for `grade` and for `audit` of a folder."""

from fourheroes.core import Request
from fourheroes.core.arena.drawing import draw
from fourheroes.core.arena.open_points import open_points
from fourheroes.core.arena.scenario import scenario_of
from fourheroes.core.arena.shrinking import shrink
from fourheroes.core.exercise import Exercise


def size(request: Request) -> dict[str, int]:
    scenario = scenario_of(request)
    angels = sum(len(each.spawns) for each in scenario.rounds)
    return {"heroes": len(scenario.heroes), "rounds": len(scenario.rounds), "angels": angels}


EXERCISE = Exercise(
    tidy=lambda request: scenario_of(request).text(), size=size, draw=draw, shrink=shrink, open_points=open_points
)
