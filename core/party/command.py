"""A legal command of party, and the words that all commands use."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from fourheroes.core import Dice, Flow, MalformedCommand
from fourheroes.core.party.encounters import LETTERS
from fourheroes.events.errors import brief
from fourheroes.projections.party.state import Character, State


class Command(NamedTuple):
    """Its canonical text, and the events that it leads to."""

    text: str
    events: Callable[[Dice], Flow]

    def __str__(self) -> str:
        return self.text


def label(state: State, unit: Character) -> str:
    """Members are 1, 2 and 3, and monsters a, b and c, from the front."""
    return (LETTERS if unit.is_monster else "123")[[each.id for each in state.allies(unit)].index(unit.id)]


def pick(word: str, choices: Iterable[str], what: str) -> str:
    """The choice that a word spells, in any letter case."""
    known = list(choices)
    for choice in known:
        if choice.casefold() == word.casefold():
            return choice
    expected = f"expected {', '.join(known)}" if known else "as there is none"
    raise MalformedCommand(f"{brief(word)} is no {what}, {expected}")
