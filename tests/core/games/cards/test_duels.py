"""Each figure here is worked by hand from the rules."""

import hypothesis
import pytest
from hypothesis import strategies as st
from textual.geometry import Size

from fourheroes.core import Dice
from fourheroes.core.bots.players import bots as players
from fourheroes.core.games.cards import GAME, bots
from fourheroes.core.games.cards.deck_file import built_in_deck
from fourheroes.core.games.cards.effects import BEHAVIOURS
from fourheroes.events.cards import (
    Card,
    CardDiscarded,
    CardDrawn,
    CardSpent,
    DamageDealt,
    DeckShuffled,
    HealthGained,
    ManaGained,
    MatchEnded,
    MatchStarted,
    PlayerDied,
    ShieldRaised,
    TurnSkipped,
    TurnStarted,
)
from fourheroes.projections import copy_state
from fourheroes.replays import Log
from fourheroes.tools.screens.cards import Table
from fourheroes.tools.testing import given, matches
from tests.helpers import SAVED_AS, cli, forge, ok, refused, started, write


def duel(*effects, cost=3, count=20, seed=0):
    """Start a duel with a deck of one card, X. Player 1 is to move, and both have 10 mana."""
    opening = MatchStarted(
        ("human", "human"), False, (Card("X", "special", cost, effects, count),), GAME.inputs.numbers.read()
    )
    return given(GAME, opening, ManaGained(0, 0, 10), ManaGained(1, 0, 10), TurnStarted(0, 1), seed=seed)


def test_the_deal_the_lot_and_the_second_players_mana():
    states = [started("cards", seed=seed)[0].state for seed in range(12)]
    assert {state.active for state in states} == {0, 1}
    for state in states:
        starter = state.active_player
        second = state.opponent(starter)
        figures = [(player.health, player.shield, player.mana, len(player.hand)) for player in (starter, second)]
        assert figures == [(15, 5, 10, 5), (15, 5, 13, 5)]


@pytest.mark.parametrize(("amount", "absorbed", "shield", "health"), [(3, 3, 2, 15), (5, 5, 0, 15), (8, 5, 0, 12)])
def test_an_attack_takes_the_shield_first(amount, absorbed, shield, health):
    duel(f"attack {amount}").when("1").then(DamageDealt(0, 1, "X", amount, absorbed, shield, health))


def test_a_turn_pays_applies_the_effects_in_order_discards_gains_mana_and_draws():
    duel("heal 30", "mana 4", "defense 2").when("x").then(
        HealthGained(0, 30, 45),
        ManaGained(0, 4, 11),
        ShieldRaised(0, 2, 7),
        CardSpent("X"),
        ManaGained(0, 2, 13),
        CardDrawn(0, "X"),
        TurnStarted(1, 2),
    )


def test_draw_never_goes_above_five():
    assert len(duel("draw 3").when("1").events(CardDrawn)) == 1


def test_draw_matters_after_a_discard():
    spec = duel("draw 2", "discard 3").when("1").then(*[CardDiscarded(1, "X")] * 3)
    # Two cards left, one played, two drawn by the card and one after the turn.
    assert len(spec.when("1").state.players[1].hand) == 4


def test_discard_takes_no_more_than_the_hand_and_an_empty_hand_is_skipped():
    spec = duel("discard 9").when("1").then(*[CardDiscarded(1, "X")] * 5)
    spec.when("skip").then(TurnSkipped(1), CardDrawn(1, "X"))


def test_a_player_that_can_pay_for_nothing_is_skipped_and_still_gains_mana():
    spec = duel("heal 1", cost=12).refuses("1", "costs 12 mana, and the player has 10")
    assert GAME.seats.forced(spec.state) == "skip"
    spec.when("skip").then(TurnSkipped(0), ManaGained(0, 2, 12)).then_no(CardDrawn)
    spec.when("skip").refuses("skip", "must play one").refuses("6", "not in the hand")


def test_with_a_deck_of_ten_the_played_card_is_shuffled_back_at_once():
    spec = duel("draw 1", count=10)
    assert spec.state.deck == []
    # The card's own draw finds both piles empty, and does nothing.
    spec.when("1").then(CardSpent("X"), DeckShuffled(("X",)), CardDrawn(0, "X"))


def test_a_player_at_0_loses_at_once():
    spec = duel("attack 20", "heal 5").when("1").then(PlayerDied(1, 0), MatchEnded(1, "player 2 has no health left"))
    spec.then_no(HealthGained, ManaGained, CardDrawn)


def test_after_500_turns_it_is_a_draw():
    spec = duel("heal 1", cost=0).when(*["1"] * 499).then_no(MatchEnded)
    spec.when("1").then(MatchEnded(None, "500 turns have passed"))


def test_the_default_deck_has_twenty_cards_and_every_effect():
    assert len(built_in_deck()) >= 20
    assert {effect.split()[0] for card in built_in_deck() for effect in card.effects} == set(BEHAVIOURS.names("effect"))


@pytest.mark.parametrize("bot", [bots.greedy, bots.strong])
def test_bots_take_a_win(bot):
    state = started("cards")[0].state
    own = state.active_player
    enemy = state.opponent(own)
    own.hand = ["Fortress", "Jab", "Elixir"]
    enemy.shield = 0
    enemy.health = 3
    assert bot(GAME.seats.view(state, own.seat), Dice("1")) == "Jab"


def test_strong_weighs_the_enemys_hand():
    state = started("cards")[0].state
    own = state.active_player
    enemy = state.opponent(own)
    own.hand = ["Fireball", "Barricade"]
    own.shield = 0
    own.health = 5
    enemy.hand = ["Lunge"]
    view = GAME.seats.view(state, own.seat)
    assert (bots.greedy(view, Dice("1")), bots.strong(view, Dice("1"))) == ("Fireball", "Barricade")


@pytest.mark.slow
@hypothesis.settings(max_examples=40)
@hypothesis.given(matches(GAME, most_steps=12), st.randoms(use_true_random=False))
def test_rearranging_the_hidden_cards_changes_no_choice_and_no_screen(match, random):
    hypothesis.assume(not match.outcome)
    state = match.state
    other = copy_state(state)
    seat = match.to_move
    enemy = other.opponent(other.player_in(seat))
    held = len(enemy.hand) if state.opening.hidden else 0
    hidden = other.deck + enemy.hand[:held]
    random.shuffle(hidden)
    enemy.hand[:held] = hidden[:held]
    other.deck = hidden[held:]

    def all_that_shows(state):
        table = Table(match, ["human", "human"])
        table.view = view = GAME.seats.view(state, seat)
        canvas = table.draw(Size(80, 16))
        return (
            [bot(view, Dice("1")) for bot in players(GAME).values()],
            list(GAME.seats.show(view)),
            [canvas.row(y) for y in range(canvas.height)],
            list(table.help()),
        )

    assert all_that_shows(other) == all_that_shows(state)


def test_with_hidden_hands_line_mode_never_names_the_bots_cards():
    out = ok("play", "cards", "--hidden", "--players", "human,greedy", "--seed", 3, "--log", "log")
    state = Log("log").at().state
    secret = set(state.players[1].hand) - set(state.players[0].hand) - set(state.discard)
    assert secret
    assert not [name for name in secret if name in out]


def test_verify_catches_a_stacked_deck():
    ok("run", "cards", "--seed", 1, "--log", "log")
    order = next(event for event in Log("log").events() if isinstance(event, DeckShuffled)).order
    forged, line = forge("log", "DeckShuffled", order=[*order[:-2], order[-1], order[-2]])
    assert order[-1] != order[-2]
    result = cli("verify", forged)
    assert result.code == 1
    assert result.out.startswith(f"{forged}:{line}: DeckShuffled 3: order.{len(order) - 2} is")


FILE = """\
[cards."Épée"]
type = "attack"
cost = 2
effects = ["attack 4", "draw 1"]

[deck]
"Épée" = 7
Jab = 3
"""


@pytest.mark.parametrize(
    "saved", [*SAVED_AS.values(), lambda text: text.upper().replace("ÉPÉE", "Épée").encode()], ids=[*SAVED_AS, "upper"]
)
def test_a_deck_file_as_people_save_it(saved):
    ok("run", "cards", write("deck", saved(FILE)), "--log", "log")
    own, built_in = Log("log").opening.cards
    assert (own, built_in.name, built_in.count) == (Card("Épée", "attack", 2, ("attack 4", "draw 1"), 7), "Jab", 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("= 7", "= 6", "d:6: deck has 9 cards, expected 10"),
        ("= 7", '= "7"', "d:7: deck.Épée is '7', expected a whole number"),
        ("Jab", "Joker", "d:8: deck.Joker is no card"),
        ("cost = 2", "cost = -2", "d:3: cards.Épée.cost is -2"),
        ("cost = 2\n", "", "d:1: cards.Épée.cost is missing"),
        ('"attack"', '"trap"', "d:2: cards.Épée.type is 'trap', expected one of attack"),
        ("draw 1", "steal 1", "d:4: cards.Épée.effects entry 2 is 'steal', expected one of attack"),
        ("draw 1", "draw", "d:4: cards.Épée.effects entry 2 is 'draw', expected an effect and a number"),
        ("draw 1", "attack 1", "expected one to three different ones"),
        ('"draw 1"', '"draw 1", "heal 1", "mana 1"', "expected one to three different ones"),
        ('"attack 4", "draw 1"', "", "expected one to three different ones"),
        ("Épée", "12", "d:1: cards.12 cannot be a card's name"),
        ("[deck]", "[pack]", "d:6: pack is an unknown key"),
    ],
)
def test_a_bad_deck_file_names_the_entry_and_the_cause(old, new, message):
    assert message in refused("run", "cards", write("d", FILE.replace(old, new)))
