"""The controls of a duel: a player clicks a card."""

from collections.abc import Iterator, Sequence

from fourheroes.core import Dice, Flow, preview
from fourheroes.core.games.cards.effects import BEHAVIOURS, read_effects
from fourheroes.core.games.cards.rules import decide
from fourheroes.events.cards import CardDiscarded, CardDrawn, CardPlayed, PlayerDied
from fourheroes.projections import Choice, Click
from fourheroes.projections.games.cards.narration import news
from fourheroes.projections.games.cards.scene import card_box
from fourheroes.projections.games.cards.state import State, fold

NOT_IN_A_HINT = CardPlayed | CardDrawn | CardDiscarded | PlayerDied


def clicks(state: State, legal: Sequence[str], has_script: bool) -> Iterator[Choice]:
    player = state.active_player
    for place, name in enumerate(player.hand):
        card, box = state.cards[name], card_box(state, player.seat, place)
        hint = f"{card.cost} mana: {', '.join(card.effects)}."
        if name in legal:
            _, events = preview(_decide_past_the_dice, fold, state, name)
            effects = [event for event in news(events) if not isinstance(event, NOT_IN_A_HINT)]
            yield Choice(name, [Click(name, box, hint=hint)], events=effects)
        else:
            yield Choice(name, [Click(name, box, hint=f"{hint} You have only {player.mana} mana.")], is_legal=False)


def _decide_past_the_dice(state: State, name: str, no_dice: Dice) -> Flow:
    """Play a card with any dice if its effects are built in, as chance then picks only cards, which no hint names."""
    is_built_in = all(effect in BEHAVIOURS.names("effect") for effect, _ in read_effects(state.cards[name].effects))
    return decide(state, name, Dice("") if is_built_in else no_dice)
