"""The validation of card definitions, for both formats of deck file."""

import re
from collections.abc import Sequence

from fourheroes.core import Behaviours
from fourheroes.events import Value, within
from fourheroes.events.cards import LARGEST_NUMBER, Card
from fourheroes.events.errors import FieldError, one_of

TYPES = ("attack", "defense", "special")
RESERVED = ("skip", "help", "quit", "exit")
LONGEST_NAME = 60

_EFFECT = re.compile(r"\s*(?P<name>\w+)[\s:]+(?P<amount>[0-9]{1,9})\s*")


class Definition(Value):
    """A card as a deck file defines it, before its spelling is checked."""

    name: str
    type: str
    cost: int = within(0, LARGEST_NUMBER)
    effects: tuple[str, ...]


def lookup_key(name: str) -> str:
    """Return a card's name in a form that ignores letter case and extra spaces."""
    return " ".join(name.split()).casefold()


def standard_word(text: str) -> str:
    """Return a type or an effect in lower case, spelled as in the rules."""
    word = lookup_key(text)
    return "defense" if word == "defence" else word


def read_card(definition: Definition | Card, behaviours: Behaviours, *path: str | int) -> Card:
    """Check a card, and return it in its standard spelling. Errors name `path` as its place in the file."""
    name = " ".join(definition.name.split())
    if not 0 < len(name) <= LONGEST_NAME or name.isdigit() or name.casefold() in RESERVED:
        expected = f"up to {LONGEST_NAME} characters that are not a number or {', '.join(RESERVED)}"
        raise FieldError(*path, problem=f"cannot be a card's name, expected {expected}")
    effects = _standard_effects(definition.effects, behaviours, *path, "effects")
    card_type = one_of(TYPES, standard_word(definition.type), *path, "type")
    return Card(name=name, type=card_type, cost=definition.cost, effects=effects)


def _standard_effects(texts: Sequence[str], behaviours: Behaviours, *path: str | int) -> tuple[str, ...]:
    amounts: dict[str, int] = {}
    for place, text in enumerate(texts):
        found = _EFFECT.fullmatch(text)
        if not found or not 1 <= int(found["amount"]) <= LARGEST_NUMBER:
            expected = f"an effect and a number from 1 to {LARGEST_NUMBER:,}, such as 'attack 4'"
            raise FieldError(*path, place, problem=f"is {text!r:.60}, expected {expected}")
        name = behaviours.find("effect", standard_word(found["name"]), *path, place).name
        amounts[name] = int(found["amount"])
    has_repeats = len(amounts) < len(texts)
    if has_repeats or not 1 <= len(texts) <= 3:
        raise FieldError(*path, problem=f"are {list(texts[:5])}, expected one to three different ones")
    return tuple(f"{name} {amount}" for name, amount in amounts.items())
