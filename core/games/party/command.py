"""A parsed command of party, and the helpers that all commands use to name units and choices."""

from collections.abc import Callable, Iterable

import attrs

from fourheroes.core import Dice, Flow, MalformedCommand
from fourheroes.events.errors import brief
from fourheroes.projections.games.party.state import Character, State

MEMBER_LABELS = "123"
MONSTER_LABELS = "abc"


@attrs.define
class Command:
    """A command's text as the log records it, and the events that it leads to."""

    text: str
    events: Callable[[Dice], Flow]

    def __str__(self) -> str:
        return self.text


def label(state: State, unit: Character) -> str:
    """Return a unit's label in commands. From the front, members are 1, 2 and 3, and monsters are a, b and c."""
    labels = MONSTER_LABELS if unit.is_monster else MEMBER_LABELS
    for place, ally in enumerate(state.allies(unit)):
        if ally.id == unit.id:
            return labels[place]
    raise KeyError(unit.id)


def units_by_label(state: State) -> dict[str, Character]:
    """Return the six units of a fight."""
    return dict(zip(MEMBER_LABELS + MONSTER_LABELS, state.party + state.monsters, strict=True))


def pick(word: str, choices: Iterable[str], what: str) -> str:
    """Return the choice that equals the word in any letter case. `what` names the choices in the error."""
    known = list(choices)
    for choice in known:
        if choice.casefold() == word.casefold():
            return choice
    expected = f"expected {', '.join(known)}" if known else "as there is none"
    raise MalformedCommand(f"{brief(word)} is no {what}, {expected}")
