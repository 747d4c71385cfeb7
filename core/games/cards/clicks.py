"""The controls of a duel in a hosted match: a player clicks a card."""

from collections.abc import Iterator, Sequence

from fourheroes.projections.clicks import Choice, Click
from fourheroes.projections.games.cards.scene import card_box
from fourheroes.projections.games.cards.state import State


def clicks(state: State, legal: Sequence[str], has_script: bool) -> Iterator[Choice]:
    player = state.active_player
    for place, name in enumerate(player.hand):
        yield Choice(name, [Click(name, card_box(state, player.seat, place))], is_legal=name in legal)
