"""Deck files, in TOML or plain text: card definitions, and how many of each the deck holds."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from fourheroes.core import Behaviours, Source
from fourheroes.core.files import toml
from fourheroes.core.files.numbers import keep_latest
from fourheroes.core.files.toml_syntax import bare_lines
from fourheroes.core.games.cards.definitions import Definition, lookup_key, read_card
from fourheroes.core.games.cards.effects import BEHAVIOURS
from fourheroes.core.games.cards.plain_deck import read_plain_deck
from fourheroes.events import Value
from fourheroes.events.cards import LARGEST_NUMBER, Card
from fourheroes.events.errors import FieldError
from fourheroes.projections import counted

SMALLEST_DECK = 10

_TABLE_HEADING = re.compile(r"\[[^\]:]*\]*")


class DeckFile(Value):
    deck: dict[str, int]
    cards: tuple[Definition, ...] = ()


def built_in() -> Source:
    return Source.packaged(__package__, "deck.toml")


@cache
def built_in_deck() -> tuple[Card, ...]:
    return read_deck(built_in(), ())


@lru_cache(maxsize=8)
def read_deck(source: Source, others: tuple[Card, ...], behaviours: Behaviours = BEHAVIOURS) -> tuple[Card, ...]:
    """Return the cards of a deck file. A TOML deck may use the cards that it defines, and those in `others`."""
    if len(source.text) > toml.LARGEST_TOML:
        raise source.error(1, f"the file is too large, expected a deck of at most {toml.LARGEST_TOML >> 20} MiB")
    if _is_toml(source):
        return _read_toml_deck(source, others, behaviours)
    cards = read_plain_deck(source, behaviours)
    try:
        check_deck(cards, behaviours)
    except FieldError as error:
        raise source.error(1, f"the {error}") from None
    return cards


def _is_toml(source: Source) -> bool:
    """Tell whether a deck has a heading such as `[deck]`, or begins with `key = value`."""
    lines = [line.strip() for line in bare_lines(source) if line.strip()]
    begins_with_a_key = bool(lines) and "=" in lines[0] and not lines[0].endswith("==")
    return begins_with_a_key or any(_TABLE_HEADING.fullmatch(line) for line in lines)


def _read_toml_deck(source: Source, others: tuple[Card, ...], behaviours: Behaviours) -> tuple[Card, ...]:
    file = toml.load(DeckFile, source)
    known = {card.name.casefold(): card for card in others}
    with toml.locating(source):
        known.update(_defined_cards(file.cards, behaviours))
        cards = _cards_in_deck(file.deck, known)
        check_deck(cards, behaviours)
    return cards


@keep_latest
def check_deck(cards: tuple[Card, ...], behaviours: Behaviours) -> None:
    """Raise a FieldError for a deck that no valid file could produce. The latest valid deck is not checked again."""
    size = sum(card.count for card in cards)
    if not SMALLEST_DECK <= size <= LARGEST_NUMBER:
        problem = f"has {counted(size, 'card')}, expected {SMALLEST_DECK} to {LARGEST_NUMBER:,}"
        raise FieldError("deck", problem=problem)
    for card in cards:
        if read_card(card, behaviours, "cards", card.name).replace(count=card.count) != card:
            raise FieldError("cards", card.name, problem="is not spelled as a deck file's card would be")


def _defined_cards(definitions: Sequence[Definition], behaviours: Behaviours) -> dict[str, Card]:
    cards: dict[str, Card] = {}
    for place, definition in enumerate(definitions):
        card = read_card(definition, behaviours, "cards", place)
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
