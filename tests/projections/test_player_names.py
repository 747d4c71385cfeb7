"""A player's name goes only where the game says that a value is a seat. No other text is rewritten."""

import json

import pytest

from fourheroes.core import Game, Rules, Seats
from fourheroes.events import Ending, Event
from fourheroes.projections import Fold, GreatWizard, Story
from fourheroes.replays import Log, start
from fourheroes.tools.viewer.content import content
from tests.helpers import cli, ok, refused, write

NAMED = ("--players", "Red=greedy,Blue=greedy", "--seed", 1)
CARD = "Player 2 Killer"
DECK = f"{CARD}\nCost: 1\nAttack: 3\n\n" * 10


class Paid(Event):
    seat: int
    coins: int


def decide(state, command, dice):
    yield Paid(seat=2, coins=2)
    yield Ending(2, "player 1 coins are left")


def feed_of(phrase, players=("Red=human", "Blue=human")):
    game = Game(
        name="bank",
        events=[Paid],
        initial=lambda opening: 0,
        fold=Fold(),
        rules=Rules(decide=decide),
        seats=Seats(count=2, to_move=lambda state: 1, legal=lambda state: ["pay"]),
        story=Story(feed=lambda opening: {Paid: phrase, Ending: "Player {winner} wins: {reason}"}),
    )
    match, lines = start(game, players=players), []
    match.subscribe(GreatWizard(game.story.feed, lines.append), catch_up=True)
    match.play("pay")
    return lines


@pytest.mark.parametrize(
    "phrase",
    [
        "Player {seat}, in seat {seat}, pays each player {coins} coins",
        lambda event, names: f"Player {event.seat}, in seat {event.seat}, pays each player {event.coins} coins",
    ],
    ids=["template", "function"],
)
def test_a_name_takes_the_place_of_a_seat_and_of_no_other_number(phrase):
    assert feed_of(phrase) == ["Blue, in seat 2, pays each player 2 coins", "Blue wins: player 1 coins are left"]


@pytest.mark.parametrize(
    ("phrase", "line"),
    [
        (lambda event, names: "Player " + str(event.seat), "Blue"),
        ("the bank (P{seat}) has {coins} (P{coins})", "the bank (Blue) has 2 (P2)"),
        (lambda event, names: {"1": "north", "2": "south"}[f"{event.seat}"], "south"),
        (lambda event, names: f"{event.seat}".rjust(3, "_"), "__2"),
    ],
)
def test_a_phrase_may_use_a_seat_in_any_way(phrase, line):
    assert feed_of(phrase)[0] == line


def test_a_player_without_a_name_keeps_the_words_of_the_phrase():
    assert feed_of("the bank pays player {seat}", ["Red=human", "human"])[0] == "the bank pays player 2"


def test_a_card_keeps_its_name_among_named_players_wherever_it_is_shown():
    texts = [ok("run", "cards", write("deck.txt", DECK), *NAMED, "--log", "log")]
    texts += [ok("replay", "log", "--feed"), ok("replay", "log", "--events"), ok("why", "log", 20)]
    texts.append(json.dumps(content(Log("log"), 0, None), default=list))
    texts.append(ok("play", "cards", "deck.txt", "--players", "Red=human,Blue=human", "--seed", 1))
    assert [CARD in text for text in texts] == [True] * len(texts)
    assert [text for text in texts if "Blue Killer" in text] == []


@pytest.mark.parametrize("game", ["cards", "skirmish", "pig", "kuhn"])
def test_no_numbered_player_is_left_in_a_match_of_named_ones(game):
    players = "Red=random,Blue=random" if game == "kuhn" else "Red=greedy,Blue=random"
    texts = [ok("run", game, "--players", players, "--seed", 1, "--log", "log"), ok("replay", "log", "--events")]
    texts.append(ok("play", game, "--players", "Red=human,Blue=human", "--seed", 1))
    for text in texts:
        assert "Red" in text or "Blue" in text
        assert [words for words in ("player 1", "player 2", "(p1)", "(p2)") if words in text.lower()] == []


def test_a_refusal_names_the_players():
    notes = cli("play", "skirmish", "--players", "Red=human,Blue=human", stdin="6 1 down\n").err
    assert "is Blue's, not Red's" in notes


def test_a_player_cannot_take_the_name_that_another_has_by_default():
    assert "two players are called" in refused("run", "cards", "--players", "Player 2=greedy,greedy")
