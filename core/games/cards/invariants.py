"""The invariants that hold after every turn of a duel, for any deck."""

from collections import Counter
from collections.abc import Sequence

from fourheroes.events import Event
from fourheroes.events.cards import CardPlayed
from fourheroes.projections.games.cards.state import State


def cards_are_conserved(state: State, _: Sequence[Event]) -> str | None:
    found = Counter(state.deck + state.discard)
    for player in state.players:
        found.update(player.hand)
    if state.in_play:
        found[state.in_play] += 1
    found.subtract({card.name: card.count for card in state.opening.cards})
    for name, surplus in found.items():
        if surplus != 0:
            return f"{surplus:+} {name}"
    return None


def a_hand_never_exceeds_its_limit(state: State, _: Sequence[Event]) -> bool:
    return all(len(player.hand) <= state.opening.numbers.hand for player in state.players)


def mana_is_never_negative(state: State, events: Sequence[Event]) -> bool:
    after_paying = [event.mana for event in events if isinstance(event, CardPlayed)]
    after_turn = [player.mana for player in state.players]
    return all(mana >= 0 for mana in after_paying + after_turn)


def a_shield_is_never_negative(state: State, _: Sequence[Event]) -> bool:
    return all(player.shield >= 0 for player in state.players)


def a_player_without_health_has_lost(state: State, _: Sequence[Event]) -> bool:
    return state.over or all(player.health > 0 for player in state.players)


INVARIANTS = (
    cards_are_conserved,
    a_hand_never_exceeds_its_limit,
    mana_is_never_negative,
    a_shield_is_never_negative,
    a_player_without_health_has_lost,
)
