"""The search position, and the bot `mcts`."""

from collections import Counter

import attrs
import pytest

from fourheroes.core import (
    CodeError,
    Dice,
    Game,
    IllegalCommand,
    InputError,
    Mcts,
    Rules,
    SearchPosition,
    Seats,
    load_game,
)
from fourheroes.core.bots.players import default_players
from fourheroes.events import Ending, Event
from fourheroes.projections import Fold, copy_state, snapshot
from fourheroes.replays import load, start, verify
from fourheroes.tools.testing.contract import an_imagined_state_fits_the_view, every_listed_command_is_accepted
from tests.core.table_games import LOWEST, PARITY
from tests.helpers import ok

TICTACTOE, KUHN, CARDS = map(load_game, ("tictactoe", "kuhn", "cards"))


def noughts_after(cells):
    return start(TICTACTOE, players=["human", "human"]).play_all(cells)


def with_seats(game, **changes):
    return attrs.evolve(game, seats=attrs.evolve(game.seats, **changes))


def test_a_search_position_plays_to_its_end_and_leaves_the_view_and_its_copies_alone():
    view, dice = noughts_after("1425").view(), Dice("1")
    position = SearchPosition.imagine(TICTACTOE, view, dice)
    before = position.copy()
    assert (position.to_move, list(position.legal()), position.score(1)) == (1, list("36789"), None)

    assert [type(event).__name__ for event in position.play("3", dice)] == ["CellMarked", "Ending"]
    assert (position.score(1), position.score(2), list(position.legal())) == (1, -1, [])
    assert position.copy().ending == position.ending
    with pytest.raises(IllegalCommand, match="the match is over"):
        position.play("6", dice)
    assert before.state == view == noughts_after("1425").view()


@pytest.mark.parametrize("name", ["tictactoe", "pig", "kuhn", "cards", "skirmish", "party"])
def test_an_illegal_command_changes_nothing(name):
    match, dice = start(name, seed=1), Dice("1")
    position = SearchPosition.imagine(match.game, match.view(), dice)
    before = snapshot(position.state)
    with pytest.raises(IllegalCommand):
        position.play("dance", dice)
    assert snapshot(position.state) == before


@pytest.mark.parametrize("name", ["tictactoe", "pig", "kuhn", "cards", "skirmish", "party"])
def test_with_the_state_and_dice_of_a_match_a_search_position_goes_as_the_match_does(name):
    match = start(name, seed=2, players=["random"] * load_game(name).seat_count)
    position = SearchPosition(match.game, match.state)
    while command := match.next_command():
        assert (position.to_move, list(position.legal())) == (match.to_move, match.legal())
        position.play(command, Dice(match.seed, "rules", match.play(command).number))
    assert snapshot(position.state) == snapshot(match.state)
    assert tuple(position.score(seat) for seat in range(1, len(match.scores) + 1)) == match.scores


def test_copies_roll_the_dice_that_they_are_given():
    match, dice = start("pig", seed=1), Dice("1")
    position = SearchPosition.imagine(match.game, match.view(), dice)
    assert {position.copy().play("roll", dice)[0].face for _ in range(100)} == {1, 2, 3, 4, 5, 6}


def test_an_imagined_hand_is_any_card_but_ones_own_with_even_chances():
    view, dice = start(KUHN, seed=1).view(), Dice("1")
    cards = Counter(SearchPosition.imagine(KUHN, view, dice).state.cards[2] for _ in range(400))
    assert set(cards) == {"Q", "K", "A"} - {view.cards[1]}
    assert min(cards.values()) > 160


@pytest.mark.parametrize(
    ("imagine", "message"),
    [
        (lambda view, dice: attrs.evolve(view, cards=dict.fromkeys(view.cards, "A")), "does not fit the view: cards"),
        (lambda view, dice: attrs.evolve(view, moves=[]), "another seat is to move"),
        (lambda view, dice: view.cards.clear(), "changes the view"),
    ],
)
def test_the_contract_catches_a_bad_imagine(imagine, message):
    with pytest.raises(AssertionError, match=message):
        an_imagined_state_fits_the_view(with_seats(KUHN, imagine=imagine))


def test_the_contract_holds_the_quick_list_of_commands_to_the_seats_own():
    with pytest.raises(AssertionError, match=r"expected what Seats\.legal gives"):
        every_listed_command_is_accepted(with_seats(CARDS, legal_in_state=lambda state: state.active_player.hand))


@pytest.mark.parametrize(
    ("cells", "best"),
    [("1425", {"3"}), ("152", {"3"}), ("159", {"2", "4", "6", "8"})],
    ids=["it wins", "it blocks", "it sees that a corner loses to a fork"],
)
def test_mcts_finds_the_right_move(cells, best):
    assert {Mcts(TICTACTOE)(noughts_after(cells).view(), Dice(seed)) for seed in "123"} <= best


def test_mcts_never_loses_tictactoe_as_the_first_player():
    matches = [start(TICTACTOE, seed=seed, players=["mcts:2000", "random"]).play_out() for seed in range(20)]
    assert 2 not in {match.outcome.winner for match in matches}


@pytest.mark.parametrize(
    ("scores", "pot", "best"),
    [((45, 49), 6, "hold"), ((0, 0), 36, "hold"), ((0, 48), 12, "roll")],
    ids=["the pot wins", "the pot is too large to risk", "the other seat is about to win"],
)
def test_mcts_weighs_chance_in_pig_whose_goal_is_50(scores, pot, best):
    match = start("pig", seed=1)
    view = attrs.evolve(match.view(), scores=scores, pot=pot)
    assert {Mcts(match.game)(view, Dice(seed)) for seed in "12"} == {best}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_mcts_calls_with_the_highest_card_and_folds_the_lowest(seats):
    view = start(KUHN, seed=1, players=["human"] * seats).play_all(["bet"]).view()
    lowest = ("Q", "J", "10")[seats - 2]
    for card, command in ("A", "call"), (lowest, "fold"):
        # The last seat to answer a bet cannot win by the others folding.
        last = attrs.evolve(view, moves=["bet", *["fold"] * (seats - 2)], cards=dict.fromkeys(view.cards, "?"))
        last.cards[seats] = card
        assert Mcts(KUHN, 300)(last, Dice("1")) == command


def test_mcts_plays_for_its_teams_score():
    def imagine(view, dice):
        return attrs.evolve(view, picks=[pick or 2 for pick in view.picks])

    game = with_seats(PARITY, imagine=imagine)
    view = start(game, players=["human"] * 4).play_all("212").view()
    # Seat 4 imagines 2 + 1 + 2, and its team gains the sum if that is even: 3 gives 8, and 1 gives only 6.
    assert Mcts(game, 100)(view, Dice("1")) == "3"


def test_the_choice_of_mcts_does_not_depend_on_what_its_seat_cannot_know():
    """Its opponent's hand and the deck are dealt anew, in every way that a few seeds give."""
    match = start(CARDS, seed=3, hidden=True)
    seat, bot, hands, choices = match.to_move, Mcts(CARDS, 400), set(), set()
    assert len(match.legal()) > 1
    for number in range(8):
        state = copy_state(match.state)
        enemy = state.opponent(state.player_in(seat))
        cards = Dice("deal", number).shuffled([*enemy.hand, *state.deck])
        enemy.hand, state.deck = cards[: len(enemy.hand)], cards[len(enemy.hand) :]
        hands.add(tuple(enemy.hand))
        choices.add(tuple(bot(CARDS.seats.view(state, seat), Dice(seed)) for seed in "123456"))
    assert len(hands) == 8
    (only,) = choices
    # With so few nodes its choice follows its dice, so a secret that reached the search would have shown.
    assert len(set(only)) > 1


def test_the_effort_is_counted_in_nodes():
    steps = []

    def counting(state, command, dice):
        steps.append(command)
        return TICTACTOE.rules.decide(state, command, dice)

    game = attrs.evolve(TICTACTOE, rules=attrs.evolve(TICTACTOE.rules, decide=counting))
    start(game, players=["mcts:500", "human"]).next_command()
    # The last playout is played to its end, which takes at most 9 steps.
    assert 500 <= len(steps) < 509


@pytest.mark.parametrize("name", ["pig", "kuhn", "cards", "skirmish", "party"])
def test_a_match_of_mcts_repeats_after_a_load_and_verifies(name):
    options = {"fights": 1} if name == "party" else {}
    players = ["MCTS:20", "random"][: load_game(name).seat_count]
    match = start(name, seed=1, players=players, log="m.jsonl", sync=False, **options).play_out()
    assert match.opening.players[0] == "mcts:20"
    assert load("m.jsonl", step=1).play_out().last == match.last
    assert verify("m.jsonl").problem is None


def test_mcts_is_the_opponent_in_a_game_that_has_no_strong():
    opponents = {name: default_players(load_game(name), attended=True)[1] for name in ("pig", "kuhn", "cards")}
    assert opponents == {"pig": "mcts", "kuhn": "mcts", "cards": "strong"}
    assert default_players(LOWEST, attended=True) == ["human", "random"]
    assert "mcts" in ok("run", "tictactoe", "--help")


@pytest.mark.parametrize(
    ("game", "player", "message"),
    [
        (LOWEST, "mcts", "lowest has a view of its own, so a search needs Seats.imagine"),
        (KUHN, "mcts:many", "expected mcts:N"),
        (KUHN, "mcts:0", "expected 1 to 10,000,000"),
        (KUHN, "mcts:10000001", "expected 1 to 10,000,000"),
    ],
)
def test_a_search_that_cannot_be_made_says_why(game, player, message):
    with pytest.raises(InputError, match=message):
        start(game, players=[player, "random"])


def test_a_game_without_seats_has_no_search():
    with pytest.raises(InputError, match="arena has no seats"):
        SearchPosition.imagine(load_game("arena"), None, Dice("1"))


class Said(Event):
    word: str


said = Fold[list]()


@said.on
def keep(state: list, event: Said) -> None:
    state.append(event)


def talk(decide, parse=None, **seats):
    """Return a game for one seat, whose state is the list of what has been said."""
    seats = Seats(count=1, **{"legal": lambda state: ["yes", "no"], **seats})
    rules = Rules(decide=decide, parse=parse)
    return Game(name="talk", events=[Said], initial=lambda opening: [], fold=said, rules=rules, seats=seats)


def three_words(state, command, dice):
    yield Said(command)
    if len(state) == 3:
        yield Ending(None, "all is said")


def test_the_list_of_commands_is_the_callers_to_change():
    position = SearchPosition.imagine(TICTACTOE, noughts_after("").view(), Dice("1"))
    untried = position.legal()
    assert position.play(untried.pop(), Dice("1"))[0].cell == 9


def test_the_events_of_a_search_have_numbers_of_their_own_after_those_of_the_match():
    match, dice = start(talk(three_words), players=["human"]), Dice("1")
    position = SearchPosition.imagine(match.game, match.play_all(["yes"]).view(), dice)
    position.play("no", dice)
    position = position.copy()
    position.play("no", dice)
    first, second, third = (event.seq for event in position.state)
    assert first < second < third


@pytest.mark.parametrize("seat", [0, -1, 3])
def test_a_score_is_only_for_a_seat(seat):
    with pytest.raises(InputError, match=f"there is no seat {seat}, expected 1 to 2"):
        SearchPosition.imagine(TICTACTOE, noughts_after("").view(), Dice("1")).score(seat)


def test_mcts_takes_a_win_at_once_though_its_nodes_last_for_only_one_playout():
    def decide(state, command, dice):
        yield Said(command)
        if command == "win":
            yield Ending(1, "it was said")

    game = talk(decide, legal=lambda state: [*map(str, range(59)), *([] if state else ["win"])])
    assert {Mcts(game, 400)([], Dice(seed)) for seed in "12345"} == {"win"}


def test_mcts_does_not_take_a_likely_win_for_a_sure_one():
    def decide(state, command, dice):
        yield Said(command)
        if command == "yes":
            yield Ending(1 if dice.below(2) else None, "a toss")
        elif len(state) == 2:
            yield Ending(1, "patience")

    assert {Mcts(talk(decide), 400)([], Dice(seed)) for seed in "123456"} == {"no"}


def test_mcts_draws_commands_from_the_sample_of_a_game_that_has_too_many_to_list():
    game = talk(
        three_words,
        parse=lambda state, text, dice: text,
        legal=lambda state: ["0"],
        sample=lambda view, dice: str(dice.below(1000)),
        scores=lambda state: [int(state[0].word)],
    )
    # The best of 50 draws is under 900 once in 200 times.
    assert int(Mcts(game, 2500)([], Dice("1"))) >= 900


def never_ends(state, command, dice):
    while True:
        yield Said(command)


def returns_a_list(state, command, dice):
    return [Said(command)]


def yields_nothing(state, command, dice):
    yield None


def no_scores(state):
    return []


def seat_seven(state):
    return 7 if state else 1


@pytest.mark.parametrize(
    ("game", "culprit", "message"),
    [
        (talk(never_ends), never_ends, "this step has more than 100 events"),
        (talk(returns_a_list), returns_a_list, "returns a list, expected it to yield"),
        (talk(yields_nothing), yields_nothing, "yields None, expected an event"),
        (talk(three_words, scores=no_scores), no_scores, "gives .*, expected a whole number for seat 1"),
        (talk(three_words, to_move=seat_seven), seat_seven, "gives 7, expected a seat from 1 to 1"),
    ],
)
def test_a_fault_of_the_game_that_mcts_meets_first_is_blamed_on_the_game(game, culprit, message, monkeypatch):
    monkeypatch.setattr("fourheroes.core.engine.steps.MOST_EVENTS", 100)
    with pytest.raises(CodeError, match=f"{culprit.__name__} {message}.* as mcts:50 in seat 1") as raised:
        start(game, players=["mcts:50"]).play_next()
    # A bad event is reported at its `yield`, and any other fault at the function's first line.
    line = culprit.__code__.co_firstlineno + {never_ends: 2, yields_nothing: 1}.get(culprit, 0)
    assert (raised.value.file, raised.value.line) == (__file__, line)


def test_scores_may_be_a_generator_in_a_search_as_in_a_match():
    game = talk(three_words, scores=lambda state: (sum(each.word == "no" for each in state) for _ in range(1)))
    assert start(game, players=["mcts:200"], seed=1).play_out().scores == (3,)
