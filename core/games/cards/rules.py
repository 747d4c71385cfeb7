"""The rules of the duel: dealing the cards, and playing a turn."""

from collections.abc import Mapping

from fourheroes.core import Dice, Flow, IllegalCommand
from fourheroes.core.games.cards.deck_file import check_deck
from fourheroes.core.games.cards.definitions import lookup_key
from fourheroes.core.games.cards.effects import Play, draw, mana, read_effects
from fourheroes.events import player_at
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
from fourheroes.projections.games.cards.state import Player, State

SKIP = "skip"


def begin(state: State, dice: Dice) -> Flow:
    check_deck(state.opening.cards, state.behaviours)
    numbers = state.opening.numbers
    for seat in (1, 2):
        yield PlayerSeated(player_at(seat), numbers.health, numbers.shield, numbers.mana, cause=0)
    cards = [card.name for card in state.opening.cards for _ in range(card.count)]
    shuffle = yield DeckShuffled(tuple(dice.shuffled(cards)), cause=0)
    for player in state.players:
        yield from draw(Play(state, player, state.opponent(player), dice, shuffle, numbers.hand))
    starter = dice.choice(state.players)
    second = state.opponent(starter)
    lot = yield LotDrawn(starter.id, cause=0)
    yield from mana(Play(state, second, starter, dice, lot, numbers.second_player_mana))
    yield TurnStarted(starter.id, turn=1, cause=lot)


def affordable(cards: Mapping[str, Card], player: Player) -> list[str]:
    """Return the names of the cards in a hand that the player can pay for, each name once."""
    names = []
    for name in player.hand:
        if cards[name].cost <= player.mana and name not in names:
            names.append(name)
    return names


def legal(state: State) -> list[str]:
    return affordable(state.cards, state.active_player)


def forced(state: State) -> str | None:
    player = state.active_player
    for name in player.hand:
        if player.can_afford(state.cards[name]):
            return None
    return SKIP


def parse(state: State, text: str, _: Dice) -> str:
    """Return the name of the card that a command selects, by name or by position in the hand, or return SKIP."""
    player = state.active_player
    name = text if text in player.hand else _name_meant(text, player)
    if name == SKIP:
        if affordable(state.cards, player):
            raise IllegalCommand("a player that can pay for a card must play one")
        return SKIP
    card = state.cards[name]
    if not player.can_afford(card):
        raise IllegalCommand(f"{card.name} costs {card.cost} mana, and the player has {player.mana}")
    return card.name


def _name_meant(text: str, player: Player) -> str:
    """Return SKIP or a card of the hand, from a text in any letter case and spacing, or from a position."""
    key = lookup_key(text)
    names = {SKIP: SKIP}
    for position, name in enumerate(player.hand, 1):
        names[str(position)] = name
        names[name.casefold()] = name
    if key not in names:
        raise IllegalCommand(f"{brief(text)} is not in the hand, expected a card's name or 1 to {len(player.hand)}")
    return names[key]


def decide(state: State, command: str, dice: Dice) -> Flow:
    player, numbers = state.active_player, state.opening.numbers
    enemy = state.opponent(player)
    if command == SKIP:
        cause = yield TurnSkipped(player.id)
        play = Play(state, player, enemy, dice, cause)
    else:
        card = state.cards[command]
        cause = yield CardPlayed(player.id, card.name, card.cost, player.mana - card.cost)
        play = Play(state, player, enemy, dice, cause)
        for name, amount in read_effects(card.effects):
            play.amount = amount
            yield from state.behaviours.find("effect", name).rule(play)
            if enemy.health <= 0 or player.health <= 0:
                # Only a variant's effect can hurt its own player. If it kills both, that player wins.
                loser = enemy if enemy.health <= 0 else player
                death = yield PlayerDied(loser.id, player.id, cause=cause)
                yield MatchEnded(state.opponent(loser).seat, f"player {loser.seat} has no health left", cause=death)
                return
        yield CardSpent(card.name, cause=cause)

    play.amount = numbers.mana_a_turn
    yield from mana(play)
    play.amount = 1
    yield from draw(play)
    if state.turn >= numbers.draw_after:
        yield MatchEnded(None, f"{state.turn} turns have passed", cause=cause)
    else:
        yield TurnStarted(enemy.id, state.turn + 1, cause=cause)
