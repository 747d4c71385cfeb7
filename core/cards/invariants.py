"""What holds after every turn of a duel, whatever the deck."""

from collections import Counter
from collections.abc import Sequence

from fourheroes.events import Event
from fourheroes.events.cards import CardPlayed
from fourheroes.projections.cards.state import State


def cards_are_conserved(state: State, _: Sequence[Event]) -> str | None:
    hands = [name for player in state.players for name in player.hand]
    found = Counter([*state.deck, *state.discard, *hands, *filter(None, [state.in_play])])
    found.subtract({card.name: card.count for card in state.opening.cards})
    return next((f"{surplus:+} {name}" for name, surplus in found.items() if surplus), None)


def a_hand_never_exceeds_its_limit(state: State, _: Sequence[Event]) -> bool:
    return all(len(player.hand) <= state.opening.numbers.hand for player in state.players)


def mana_is_never_negative(state: State, events: Sequence[Event]) -> bool:
    after_paying = [event.mana for event in events if isinstance(event, CardPlayed)]
    return min(*after_paying, *(player.mana for player in state.players)) >= 0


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
