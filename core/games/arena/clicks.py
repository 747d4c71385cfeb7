"""Arena's controls. The screen shows a proposed round, with its angels, and a person changes one hero's move in it."""

from collections.abc import Sequence

from fourheroes.core import Dice
from fourheroes.core.games.arena.command import ANY, DIRECTIONS
from fourheroes.core.games.arena.guide import angel_in_words
from fourheroes.core.games.arena.rules import parse
from fourheroes.projections.clicks import Choice, Click, Direction, Steering
from fourheroes.projections.games.arena import scene
from fourheroes.projections.games.arena.state import Hero, State

HEROES_PER_ANGEL = 6
MOST_ANGELS_DESCRIBED = 4
LABELS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right", "_": "Stay"}


def propose(state: State, dice: Dice) -> str:
    """Return a round in which bots move every hero. Most of its angels land where a bot takes a hero."""
    angels = 0 if state.opening.first_edition else 1 + len(state.heroes) // HEROES_PER_ANGEL
    return str(parse(state, ANY * len(state.heroes) + f" {ANY}" * angels, dice))


def clicks(state: State, legal: Sequence[str], has_script: bool) -> list[Choice]:
    planned, boxes = parse(state, legal[0], Dice("")), scene.hero_boxes(state)
    heroes = [(hero.id, Click(hero.name, boxes[hero.id], True, _held(hero))) for hero in state.heroes if hero.alive]
    directions = [Direction(LABELS[letter], letter, right, down) for letter, (down, right) in DIRECTIONS.items()]
    hint = ["The file moves every hero." if has_script else "Bots move every hero."]
    hint.append("To steer one yourself, click it.")
    for name, row, col in planned.spawns[:MOST_ANGELS_DESCRIBED]:
        hint.append(f"{name} will land on the purple cell at {row} {col}: {angel_in_words(state, name)}")
    if len(planned.spawns) > MOST_ANGELS_DESCRIBED:
        hint.append("The board shows where the other angels will land.")
    marks = [mark for spawn in planned.spawns for mark in scene.coming_angel(*spawn)]
    on_round = Click("Let the round play", hint=" ".join(hint))
    return [Choice(str(planned), [on_round], steering=Steering(heroes, directions), pieces=marks)]


def _held(hero: Hero) -> str:
    return scene.effect_in_words(hero.effect) if hero.effect and hero.effect.holds else ""
