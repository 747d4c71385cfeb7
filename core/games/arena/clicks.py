"""Arena's controls in a hosted match. A person moves one hero; a scenario file, or bots and dice, do the rest."""

from collections.abc import Sequence

from fourheroes.core.games.arena.command import ANY, DIRECTIONS
from fourheroes.core.games.arena.line_mode import AS_IN_FILE
from fourheroes.projections.clicks import Choice, Click, Direction, Steering
from fourheroes.projections.games.arena.scene import hero_boxes
from fourheroes.projections.games.arena.state import State

HEROES_PER_ANGEL = 6
LABELS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right", "_": "Stay"}


def round_command(state: State, has_script: bool, own_moves: dict[int, str]) -> str:
    """Return a round's command with a person's moves, given by hero id. The file, or bots and dice, do the rest."""
    others = AS_IN_FILE if has_script else ANY
    command = "".join(own_moves.get(hero.id, others) for hero in state.heroes)
    if not has_script and not state.opening.first_edition:
        command += f" {ANY}" * (1 + len(state.heroes) // HEROES_PER_ANGEL)
    return command


def clicks(state: State, legal: Sequence[str], has_script: bool) -> list[Choice]:
    boxes = hero_boxes(state)
    heroes = [(hero.id, Click(hero.name, boxes[hero.id], stays=True)) for hero in state.heroes if hero.alive]
    directions = [Direction(LABELS[letter], letter, right, down) for letter, (down, right) in DIRECTIONS.items()]
    command = round_command(state, has_script, own_moves={})
    return [Choice(command, [Click("Let the round play")], steering=Steering(heroes, directions))]
