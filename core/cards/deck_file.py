"""Deck files: card definitions, and how many of each the deck holds."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from fourheroes.core import Source, toml
from fourheroes.core.cards.effects import EFFECTS
from fourheroes.core.numbers import keep_latest
from fourheroes.events import Value, within
from fourheroes.events.cards import LARGEST_NUMBER, Card
from fourheroes.events.errors import FieldError, one_of
from fourheroes.projections import counted

TYPES = ("attack", "defense", "special")
RESERVED = ("skip", "help", "quit", "exit")
SMALLEST_DECK = 10
LONGEST_NAME = 60

_EFFECT = re.compile(r"\s*(?P<name>\w+)\s+(?P<amount>[0-9]{1,9})\s*")


class Definition(Value):
    name: str
    type: str
    cost: int = within(0, LARGEST_NUMBER)
    effects: tuple[str, ...]


class DeckFile(Value):
    deck: dict[str, int]
    cards: tuple[Definition, ...] = ()


def built_in() -> Source:
    return Source.packaged(__package__, "deck.toml")


@cache
def built_in_deck() -> tuple[Card, ...]:
    return read_deck(built_in(), ())


@lru_cache(maxsize=8)
def read_deck(source: Source, others: tuple[Card, ...]) -> tuple[Card, ...]:
    """Return the cards of a file's deck. The deck may name the file's own cards, and those in `others`."""
    file = toml.load(DeckFile, source)
    known = {card.name.casefold(): card for card in others}
    with toml.locating(source):
        known.update(_defined_cards(file.cards))
        cards = _cards_in_deck(file.deck, known)
        check_deck(cards)
    return cards


@keep_latest
def check_deck(cards: tuple[Card, ...]) -> None:
    """Raise a FieldError for a deck that no file could give. One that has just passed is not checked again."""
    size = sum(card.count for card in cards)
    if not SMALLEST_DECK <= size <= LARGEST_NUMBER:
        problem = f"has {counted(size, 'card')}, expected {SMALLEST_DECK} to {LARGEST_NUMBER:,}"
        raise FieldError("deck", problem=problem)
    for card in cards:
        if _read_card(card, "cards", card.name).replace(count=card.count) != card:
            raise FieldError("cards", card.name, problem="is not spelled as a deck file's card would be")


def lookup_key(name: str) -> str:
    """Return a card's name in a form that ignores letter case and extra spaces."""
    return " ".join(name.split()).casefold()


def _defined_cards(definitions: Sequence[Definition]) -> dict[str, Card]:
    cards: dict[str, Card] = {}
    for place, definition in enumerate(definitions):
        card = _read_card(definition, "cards", place)
        key = lookup_key(card.name)
        if key in cards:
            raise FieldError("cards", place, problem="is defined twice, expected each name once")
        cards[key] = card
    return cards


def _cards_in_deck(counts: Mapping[str, int], known: Mapping[str, Card]) -> tuple[Card, ...]:
    deck: dict[str, Card] = {}
    for name, count in counts.items():
        key = lookup_key(name)
        if key not in known:
            raise FieldError("deck", name, problem="is no card, expected a name from [cards] or a built-in one")
        if key in deck:
            raise FieldError("deck", name, problem="is listed twice, expected each card once")
        if not 0 <= count <= LARGEST_NUMBER:
            raise FieldError("deck", name, problem=f"is {count}, expected 0 to {LARGEST_NUMBER:,}")
        deck[key] = known[key].replace(count=count)
    return tuple(card for card in deck.values() if card.count > 0)


def _read_card(definition: Definition | Card, *path: str | int) -> Card:
    """Check a card, and return it in its standard spelling. Errors name `path` as its place in the file."""
    name = " ".join(definition.name.split())
    if not 0 < len(name) <= LONGEST_NAME or name.isdigit() or name.casefold() in RESERVED:
        expected = f"up to {LONGEST_NAME} characters that are not a number or {', '.join(RESERVED)}"
        raise FieldError(*path, problem=f"cannot be a card's name, expected {expected}")
    effects = _standard_effects(definition.effects, *path, "effects")
    card_type = one_of(TYPES, definition.type, *path, "type")
    return Card(name=name, type=card_type, cost=definition.cost, effects=effects)


def _standard_effects(texts: Sequence[str], *path: str | int) -> tuple[str, ...]:
    amounts: dict[str, int] = {}
    for place, text in enumerate(texts):
        found = _EFFECT.fullmatch(text)
        if not found or not 1 <= int(found["amount"]) <= LARGEST_NUMBER:
            expected = f"an effect and a number from 1 to {LARGEST_NUMBER:,}, such as 'attack 4'"
            raise FieldError(*path, place, problem=f"is {text!r:.60}, expected {expected}")
        name = one_of(EFFECTS, found["name"], *path, place)
        amounts[name] = int(found["amount"])
    has_repeats = len(amounts) < len(texts)
    if has_repeats or not 1 <= len(texts) <= 3:
        raise FieldError(*path, problem=f"are {list(texts[:5])}, expected one to three different ones")
    return tuple(f"{name} {amount}" for name, amount in amounts.items())
