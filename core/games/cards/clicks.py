"""The controls of a duel: a player clicks a card."""

from collections.abc import Iterator, Sequence

from fourheroes.core import preview
from fourheroes.core.games.cards.rules import decide
from fourheroes.events.cards import CardDrawn, CardPlayed, PlayerDied
from fourheroes.projections import Choice, Click
from fourheroes.projections.games.cards.narration import news
from fourheroes.projections.games.cards.scene import card_box
from fourheroes.projections.games.cards.state import State, fold


def clicks(state: State, legal: Sequence[str], has_script: bool) -> Iterator[Choice]:
    player = state.active_player
    for place, name in enumerate(player.hand):
        card, box = state.cards[name], card_box(state, player.seat, place)
        hint = f"{card.cost} mana: {', '.join(card.effects)}."
        if name in legal:
            _, events = preview(decide, fold, state, name)
            effects = [event for event in news(events) if not isinstance(event, CardPlayed | CardDrawn | PlayerDied)]
            yield Choice(name, [Click(name, box, hint=hint)], events=effects)
        else:
            yield Choice(name, [Click(name, box, hint=f"{hint} You have only {player.mana} mana.")], is_legal=False)
