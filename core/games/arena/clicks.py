"""Arena's controls. The screen shows a proposed round, with its angels, and a person changes one hero's move in it."""

from collections.abc import Sequence

from fourheroes.core import Dice
from fourheroes.core.games.arena.command import ANY, DIRECTIONS
from fourheroes.core.games.arena.landings import in_words, landings
from fourheroes.core.games.arena.rules import parse
from fourheroes.projections import Piece
from fourheroes.projections.clicks import Choice, Click, Direction, Steering
from fourheroes.projections.games.arena import scene
from fourheroes.projections.games.arena.state import Hero, State

HEROES_PER_ANGEL = 6
LABELS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right", "_": "Stay"}


def propose(state: State, dice: Dice) -> str:
    """Return a round in which bots move every hero. Most of its angels land where a bot takes a hero."""
    angels = 0 if state.opening.first_edition else 1 + len(state.heroes) // HEROES_PER_ANGEL
    return str(parse(state, ANY * len(state.heroes) + f" {ANY}" * angels, dice))


def clicks(state: State, legal: Sequence[str], has_script: bool) -> list[Choice]:
    planned, boxes = parse(state, legal[0], Dice("")), scene.hero_boxes(state)
    heroes = [(hero.id, Click(hero.name, boxes[hero.id], True, _held(hero))) for hero in state.heroes if hero.alive]
    directions = [Direction(LABELS[letter], letter, right, down) for letter, (down, right) in DIRECTIONS.items()]
    coming, marks = landings(state, planned.spawns), []
    # The most dangerous angel of a cell is drawn last, so that it shows.
    for each in reversed(coming):
        for shape, size in ("burst", 1), ("star", 0.6 if each.tone == "red" else 0.4):
            marks.append(Piece(shape, each.col, each.row, each.tone, str(each), size, size))
    others = f"{'The file moves' if has_script else 'Bots move'} each hero that you do not steer."
    on_round = Click("Let the round play", hint=f"{in_words(coming)} {others}".strip())
    return [Choice(str(planned), [on_round], steering=Steering(heroes, directions), pieces=marks)]


def _held(hero: Hero) -> str:
    return scene.effect_in_words(hero.effect) if hero.effect and hero.effect.holds else ""
