"""Deck files: card definitions, and how many of each the deck holds."""

import re
from collections.abc import Sequence
from functools import cache

from fourheroes.core import Source, toml
from fourheroes.core.cards.effects import EFFECTS
from fourheroes.events import Value, within
from fourheroes.events.cards import MOST, Card
from fourheroes.events.errors import FieldError, one_of

TYPES = ("attack", "defense", "special")
RESERVED = ("skip", "help", "quit", "exit")
SMALLEST_DECK = 10


class Definition(Value):
    name: str
    type: str
    cost: int = within(0, MOST)
    effects: tuple[str, ...]


class DeckFile(Value):
    deck: dict[str, int]
    cards: tuple[Definition, ...] = ()


def built_in() -> Source:
    return Source.packaged(__package__, "deck.toml")


@cache
def built_in_deck() -> tuple[Card, ...]:
    return read_deck(built_in(), ())


def read_deck(source: Source, others: Sequence[Card]) -> tuple[Card, ...]:
    """The cards of a file's deck, which may also name those among `others`."""
    file, known = toml.load(DeckFile, source), {card.name.casefold(): card for card in others}
    with toml.locating(source):
        own: dict[str, Card] = {}
        for place, definition in enumerate(file.cards):
            card = _card(definition, "cards", place)
            if own.setdefault(card.name.casefold(), card) is not card:
                raise FieldError("cards", place, problem="is defined twice, expected each name once")
        known |= own
        deck: dict[str, Card] = {}
        for name, count in file.deck.items():
            key = " ".join(name.split()).casefold()
            if key not in known:
                raise FieldError("deck", name, problem="is no card, expected a name from [cards] or a built-in one")
            if key in deck:
                raise FieldError("deck", name, problem="is listed twice, expected each card once")
            if not 0 <= count <= MOST:
                raise FieldError("deck", name, problem=f"is {count}, expected 0 to {MOST:,}")
            deck[key] = known[key].replace(count=count)
        cards = tuple(card for card in deck.values() if card.count)
        check_deck(cards)
    return cards


def check_deck(cards: Sequence[Card]) -> None:
    size = sum(card.count for card in cards)
    if not SMALLEST_DECK <= size <= MOST:
        raise FieldError("deck", problem=f"has {size} card(s), expected {SMALLEST_DECK} to {MOST:,}")
    for card in cards:
        if _card(card, "cards", card.name).replace(count=card.count) != card:
            raise FieldError("cards", card.name, problem="is not spelled as a deck file's card would be")


def _card(definition: Definition | Card, *path: str | int) -> Card:
    name = " ".join(definition.name.split())
    if not 0 < len(name) <= 60 or name.isdigit() or name.casefold() in RESERVED:
        expected = f"up to 60 characters that are not a number or {', '.join(RESERVED)}"
        raise FieldError(*path, problem=f"cannot be a card's name, expected {expected}")
    effects: dict[str, int] = {}
    for place, text in enumerate(definition.effects):
        found = re.fullmatch(r"\s*(\w+)\s+([0-9]{1,9})\s*", text)
        if not found or not 1 <= int(found[2]) <= MOST:
            problem = f"is {text!r:.60}, expected an effect and a number from 1 to {MOST:,}, such as 'attack 4'"
            raise FieldError(*path, "effects", place, problem=problem)
        effects[one_of(EFFECTS, found[1], *path, "effects", place)] = int(found[2])
    if not 1 <= len(effects) == len(definition.effects) <= 3:
        raise FieldError(
            *path, "effects", problem=f"are {list(definition.effects[:5])}, expected one to three different ones"
        )
    texts = tuple(f"{effect} {amount}" for effect, amount in effects.items())
    return Card(name, one_of(TYPES, definition.type, *path, "type"), definition.cost, texts)
