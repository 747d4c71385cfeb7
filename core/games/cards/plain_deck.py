"""Decks in plain text: for each card a block of its name, `Cost: 1` and effects such as `Attack: 3`."""

import re
from collections.abc import Iterator

import attrs

from fourheroes.core import Behaviours, Source
from fourheroes.core.games.cards.definitions import Definition, lookup_key, read_card, standard_word
from fourheroes.events.cards import LARGEST_NUMBER, Card
from fourheroes.events.errors import FieldError, brief

COST = "cost"
TYPE_BY_EFFECT = {"attack": "attack", "defense": "defense", "heal": "defense"}

Line = tuple[int, str]

# The # of "Card #2", of "Card # 2" and of "C# Minor" is part of the name. That of "Card # 2 copies" begins a comment.
_COMMENT = re.compile(r"^#.*|\s#(?![0-9]|\s++[0-9]\w*+\s*+(?:#|$)).*")


@attrs.define
class _Draft:
    """A partly read card. `amounts` has its cost and its effects, in the order of the file."""

    line: int
    name: str
    amounts: dict[str, int] = attrs.Factory(dict)
    has_empty_lines: bool = False

    def effects(self) -> tuple[str, ...]:
        return tuple(f"{word} {amount}" for word, amount in self.amounts.items() if word != COST)

    def missing(self) -> str | None:
        if COST not in self.amounts:
            return "a cost such as 'Cost: 1'"
        if not self.effects():
            return "an effect such as 'Attack: 3'"
        return None


def read_plain_deck(source: Source, behaviours: Behaviours) -> tuple[Card, ...]:
    """Return a file's cards. A repeated block adds one more copy of that card."""
    drafts: list[_Draft] = []
    labels = [COST, *behaviours.names("effect")]
    for block in _blocks(source):
        _read_block(source, block, drafts, labels)
    firsts: dict[str, _Draft] = {}
    cards: dict[str, Card] = {}
    for draft in drafts:
        card = _card(source, draft, behaviours)
        key = lookup_key(card.name)
        first = firsts.setdefault(key, draft)
        if draft.amounts != first.amounts:
            problem = f"differs from the card of that name on line {first.line}, expected a copy or another name"
            raise source.error(draft.line, f"{brief(draft.name)} {problem}")
        card = cards.get(key, card)
        if card.count == LARGEST_NUMBER:
            raise source.error(draft.line, f"too many cards, expected at most {LARGEST_NUMBER:,}")
        cards[key] = card.replace(count=card.count + 1)
    return tuple(cards.values())


def _blocks(source: Source) -> Iterator[list[Line]]:
    """Yield each run of lines between empty ones, without its comments."""
    block: list[Line] = []
    previous = 0
    for number, line in source.lines():
        if block and number > previous + 1:
            yield block
            block = []
        previous = number
        if text := _COMMENT.sub("", line).strip():
            block.append((number, text))
    if block:
        yield block


def _is_name(text: str, labels: list[str]) -> bool:
    """Tell whether a line is a name, and not a cost or an effect. A name may have a colon, and an effect a typo."""
    word, colon, rest = text.partition(":")
    is_known = standard_word(word) in labels
    has_number = re.fullmatch(r"[-+]?[0-9]+", rest.strip()) is not None
    return not (colon and (is_known or has_number))


def _read_block(source: Source, block: list[Line], drafts: list[_Draft], labels: list[str]) -> None:
    """Add a block's cards to the drafts. A block with only one name is one card, whichever line has the name."""
    names = [(number, text) for number, text in block if _is_name(text, labels)]
    number, text = block[0]
    if len(names) > 1 and not _is_name(text, labels):
        problem = f"{brief(text)} may belong to {brief(names[0][1])} or to {brief(names[1][1])}"
        raise source.error(number, f"{problem}, expected one name between empty lines")
    if names:
        drafts.append(_Draft(*names[0]))
    elif drafts and (drafts[-1].missing() or drafts[-1].has_empty_lines):
        drafts[-1].has_empty_lines = True
    else:
        raise source.error(number, f"{brief(text)} belongs to no card, expected a name with no empty line between")
    for number, text in block:
        draft = drafts[-1]
        if not _is_name(text, labels):
            _add_amount(source, number, text, draft, labels)
        elif number != draft.line:
            if missing := draft.missing():
                raise source.error(number, f"found {brief(text)}, expected {missing} for {brief(draft.name)}")
            drafts.append(_Draft(number, text))


def _add_amount(source: Source, number: int, text: str, draft: _Draft, labels: list[str]) -> None:
    label, _, rest = text.partition(":")
    word, amount = standard_word(label), rest.partition("#")[0].strip()
    if word not in labels:
        raise source.error(number, f"{brief(label)} is unknown, expected one of {', '.join(labels)}")
    lowest = 0 if word == COST else 1
    if not re.fullmatch(r"\+?[0-9]{1,9}", amount) or not lowest <= int(amount) <= LARGEST_NUMBER:
        expected = f"a whole number from {lowest} to {LARGEST_NUMBER:,}"
        raise source.error(number, f"the {word} of {brief(draft.name)} is {brief(amount)}, expected {expected}")
    if word in draft.amounts:
        raise source.error(number, f"a second {word} for {brief(draft.name)}, expected it once, or a new card's name")
    if word != COST and len(draft.effects()) == 3:
        raise source.error(number, f"a fourth effect for {brief(draft.name)}, expected one to three")
    draft.amounts[word] = int(amount)


def _card(source: Source, draft: _Draft, behaviours: Behaviours) -> Card:
    if not draft.amounts:
        expected = "lines such as 'Cost: 1' and 'Attack: 3', or a # before a title"
        raise source.error(draft.line, f"{brief(draft.name)} has no cost and no effect, expected {expected}")
    if missing := draft.missing():
        raise source.error(draft.line, f"the card {brief(draft.name)} is incomplete, expected {missing}")
    first_effect = next(word for word in draft.amounts if word != COST)
    card_type = TYPE_BY_EFFECT.get(first_effect, "special")
    try:
        return read_card(Definition(draft.name, card_type, draft.amounts[COST], draft.effects()), behaviours)
    except FieldError as error:
        raise source.error(draft.line, f"{brief(draft.name)} {error.problem}") from None
