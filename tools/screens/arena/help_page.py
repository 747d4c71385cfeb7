"""Arena's help: the goal and the keys."""

from collections.abc import Iterator

from fourheroes.projections import counted
from fourheroes.projections.games.arena.state import State
from fourheroes.tools.screens.app import Line

KEYS = """\
You steer the highlighted hero. Each of the first three plays one round.
  arrows, or a click next to your hero    move
  space, or a click on your hero          stay
  Enter                                   let the file or a bot move you
  n, or a click in the list               steer another hero
The ground is · land, ▲ volcanic, ∴ desert or ♣ woods. K0 is Knight 0.
On the map, ! is a fight, * an angel, + a crowd and † a body."""


def goal(view: State) -> str:
    return f"Goal: be alive after {counted(view.rounds, 'round')}, with the most XP. HP breaks a tie."


def who_moves(view: State, has_file: bool) -> str:
    if view.opening.first_edition:
        return f"{'The scenario file moves' if has_file else 'Bots steer'} the other heroes. No angels come."
    if has_file:
        return "The scenario file moves the other heroes, and only its angels come."
    return "Bots steer the other heroes, and angels land by chance."


def lines(view: State, has_file: bool) -> Iterator[Line]:
    xp = view.opening.numbers.experience
    yield goal(view), "bold"
    yield f"Heroes on one cell fight. A kill gives {xp.kill} XP, less {xp.kill_per_level_gap} a level of lead."
    yield f"Level 1 takes {xp.first_level} XP, and each next one {xp.per_level} more. A level refills HP."
    yield who_moves(view, has_file)
    yield ""
    yield from KEYS.splitlines()
