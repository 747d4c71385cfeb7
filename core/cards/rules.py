"""The duel: the deal, and a turn."""

from collections.abc import Mapping

from fourheroes.core import Dice, Flow, IllegalCommand
from fourheroes.core.cards.deck_file import check_deck
from fourheroes.core.cards.effects import Play, draw, mana, read_effects
from fourheroes.events.cards import (
    Card,
    CardPlayed,
    CardSpent,
    DeckShuffled,
    LotDrawn,
    MatchEnded,
    PlayerDied,
    PlayerSeated,
    TurnSkipped,
    TurnStarted,
)
from fourheroes.events.errors import brief
from fourheroes.projections.cards.state import Player, State

SKIP = "skip"


def begin(state: State, dice: Dice) -> Flow:
    check_deck(state.opening.cards)
    numbers = state.opening.numbers
    for player in 0, 1:
        yield PlayerSeated(player, numbers.health, numbers.shield, numbers.mana, cause=0)
    cards = [card.name for card in state.opening.cards for _ in range(card.count)]
    shuffle = yield DeckShuffled(tuple(dice.shuffled(cards)), cause=0)
    for own, other in state.players, state.players[::-1]:
        yield from draw(Play(state, own, other, dice, shuffle), numbers.hand)
    starter = dice.below(2)
    lot = yield LotDrawn(starter, cause=0)
    yield from mana(
        Play(state, state.players[1 - starter], state.players[starter], dice, lot), numbers.second_player_mana
    )
    yield TurnStarted(starter, 1, cause=lot)


def affordable(cards: Mapping[str, Card], player: Player) -> list[str]:
    return [name for name in dict.fromkeys(player.hand) if cards[name].cost <= player.mana]


def forced(state: State) -> str | None:
    return None if affordable(state.cards, state.players[state.active]) else SKIP


def parse(state: State, text: str, _: Dice) -> str:
    """A card's position in the hand, or its name. The command is its name."""
    player, word = state.players[state.active], " ".join(text.split()).casefold()
    if word == SKIP:
        if forced(state):
            return SKIP
        raise IllegalCommand("a player that can pay for a card must play one")
    spellings = {key: name for at, name in enumerate(player.hand, 1) for key in (str(at), name.casefold())}
    if word not in spellings:
        raise IllegalCommand(f"{brief(text)} is not in the hand, expected a card's name or 1 to {len(player.hand)}")
    card = state.cards[spellings[word]]
    if card.cost > player.mana:
        raise IllegalCommand(f"{card.name} costs {card.cost} mana, and the player has {player.mana}")
    return card.name


def decide(state: State, command: str, dice: Dice) -> Flow:
    numbers, player, enemy = state.opening.numbers, state.players[state.active], state.players[1 - state.active]
    if command == SKIP:
        play = Play(state, player, enemy, dice, (yield TurnSkipped(player.id)))
    else:
        card = state.cards[command]
        played = yield CardPlayed(player.id, card.name, card.cost, player.mana - card.cost)
        play = Play(state, player, enemy, dice, played)
        for effect, amount in read_effects(card.effects):
            yield from effect.apply(play, amount)
            if enemy.health <= 0:
                death = yield PlayerDied(enemy.id, player.id, cause=played)
                yield MatchEnded(player.id + 1, f"player {enemy.id + 1} has no health left", cause=death)
                return
        yield CardSpent(card.name, cause=played)
    yield from mana(play, numbers.mana_a_turn)
    yield from draw(play, 1)
    if state.turn >= numbers.draw_after:
        yield MatchEnded(None, f"{state.turn} turns have passed", cause=play.cause)
    else:
        yield TurnStarted(enemy.id, state.turn + 1, cause=play.cause)
