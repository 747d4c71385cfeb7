"""How `mcts` proves wins, shares results between nodes, learns in playouts, and uses estimates."""

import attrs
import pytest

from fourheroes.core import Dice, Game, Mcts, Rules, SearchPosition, Seats, load_game
from fourheroes.core.bots.playouts import PlayoutPolicy, Round
from fourheroes.core.bots.tree import Node, Tree, add_rave_result, prove_win
from fourheroes.events import Ending, Event
from fourheroes.projections import Fold
from fourheroes.replays import start

NODES = 3000


class Chosen(Event):
    letter: str


fold = Fold[list]()


@fold.on
def chosen(state: list, event: Chosen) -> None:
    state.append(event.letter)


def letters(winners, count=2, **seats):
    """Return a game in which the seats take turns to add a letter, and a list of all the commands that are played.

    `winners` has each word that ends the match, with its winner or a function that gives one from dice.
    """
    played = []

    def legal(state):
        word = "".join(state)
        return sorted({ending[len(word)] for ending in winners if ending.startswith(word)})

    def decide(state, command, dice):
        played.append(command)
        yield Chosen(command)
        if (word := "".join(state)) in winners:
            yield Ending(winners[word](dice) if callable(winners[word]) else winners[word], "the word is whole")

    seats = Seats(count=count, legal=legal, **{"to_move": lambda state: len(state) % count + 1, **seats})
    rules = Rules(decide=decide)
    return Game(name="letters", events=[Chosen], initial=lambda _: [], fold=fold, rules=rules, seats=seats), played


def choices(game, view=()):
    return {Mcts(game, NODES)(list(view), Dice(seed)) for seed in "12345"}


def is_proved(winners, count=2, **seats):
    """Tell whether the first position is proved. Only then does a search stop before its nodes are used up."""
    game, played = letters(winners, count, **seats)
    Mcts(game, NODES)([], Dice("1"), seat=1)
    return len(played) < NODES


ONE_WAY_TO_WIN = {"aaa": 2, "aab": 2, "aac": 1, "aba": 1, "abb": 2, "abc": 2, "ba": 1, "bb": 1, "bc": 1, "bd": 2}
"""After a, seat 1 has a winning answer to both replies. After b, three replies of four lose, but d wins."""


def test_a_forced_win_is_proved_and_played_though_most_playouts_favour_another_command():
    assert is_proved(ONE_WAY_TO_WIN)
    assert choices(letters(ONE_WAY_TO_WIN)[0]) == {"a"}


def test_a_draw_is_preferred_to_a_proved_loss():
    assert choices(letters({"a": None, "ba": 1, "bb": 1, "bc": 1, "bd": 2})[0]) == {"a"}


def test_a_position_is_proved_lost_if_every_command_loses():
    assert is_proved({"aa": 1, "ab": 2, "ba": 2, "bb": None})


def test_a_win_is_not_proved_if_one_reply_draws():
    assert not is_proved({"aa": 1, "ab": 1, "ac": None, "b": 2})


def test_a_seat_that_moves_twice_in_a_row_can_prove_a_win():
    assert is_proved({"aa": 2, "ab": 1, "b": None}, to_move=lambda state: 1)


def test_among_three_seats_a_win_is_proved_only_if_no_other_seat_can_change_it():
    assert is_proved({"aaa": 1, "aab": 1, "ab": 1, "b": None}, count=3)
    assert not is_proved({"aaa": 1, "aab": 2, "ab": 1, "b": None}, count=3)


def test_a_win_that_needs_luck_is_not_proved():
    # Gambling on a wins 1 time in 4, for a mean score of -0.5. The draw gives 0.
    winners = {"aa": lambda dice: 1 if dice.below(4) == 0 else 2, "b": None}
    assert not is_proved(winners)
    assert choices(letters(winners)[0]) == {"b"}


def test_a_loss_by_bad_luck_is_not_proved():
    # Gambling on a wins 3 times in 4, for a mean score of 0.5. The draw gives 0.
    assert choices(letters({"aa": lambda dice: 2 if dice.below(4) == 0 else 1, "b": None})[0]) == {"a"}


def test_a_win_without_dice_is_proved_in_a_game_that_rolls_them_elsewhere():
    assert is_proved({"aa": lambda dice: dice.between(1, 2), "ba": 1, "bb": 1})


@pytest.mark.parametrize(
    "seats",
    [
        {"view": lambda state, seat: list(state), "imagine": lambda view, dice: view},
        {"to_move": lambda state: (1, 2)},
        {"lists_all": False},
        {"scores": lambda state: (len(state), 0)},
    ],
    ids=["secrets", "several seats to move", "unlisted commands", "own scores"],
)
def test_nothing_is_proved_where_the_tree_does_not_tell_all(seats):
    winners = {"aa": 1, "ab": 1, "b": None}
    assert is_proved(winners)
    assert not is_proved(winners, **seats)


def test_a_loss_is_proved_only_once_every_command_has_been_tried():
    tree, dice = Tree(), Dice("1")
    for expected in None, 2:
        prove_win([tree.root, tree.choose(tree.root, 1, ["a", "b"], {}, dice)], winner=2)
        assert tree.root.winner == expected


def test_mcts_finds_a_win_in_three_moves_of_connect_four():
    # Seat 1 has the bottom of columns 3 and 4. A third disc, in 2 or 5, leaves both ends of the row open.
    match = start("connect4", players=["human", "human"]).play_all("3344")
    assert {Mcts(match.game)(match.view(), Dice(seed)) for seed in "123"} <= {"2", "5"}


def test_rave_counts_a_command_that_the_same_seat_gave_later_unless_it_had_been_given_before():
    root = Node((0, "", 0))
    root.children = {(1, command): Node((1, command, 0)) for command in "abc"}
    add_rave_result([root], {(1, "a", 0), (2, "b", 0), (1, "b", 1), (2, "d", 0), (1, "c", 0)}, {1: 5, 2: -5})
    assert [(node.rave_rounds, node.rave_total) for node in root.children.values()] == [(1, 5), (0, 0), (1, 5)]


def noughts_round(cells):
    game, dice = load_game("tictactoe"), Dice("1")
    current = Round(SearchPosition.imagine(game, start(game, players=["human", "human"]).view(), dice), dice)
    for cell in cells:
        current.play(current.position.to_move, cell)
    return current


def next_cells(policy, cells):
    """Return the cells that 30 playouts mark after these."""
    rounds = [noughts_round(cells) for _ in range(30)]
    for current in rounds:
        policy.play_on(current, 1)
    return {current.actions[-1][1] for current in rounds}


def test_a_playout_plays_or_blocks_a_command_that_has_won_until_that_fails():
    policy = PlayoutPolicy(Dice("1"))
    policy.learn(noughts_round("14253"), good_seats=())
    assert next_cells(policy, "1728") == {"3"}
    assert next_cells(policy, "172") == {"3"}
    policy.learn(noughts_round("3"), good_seats=())
    assert len(next_cells(policy, "172")) > 1


def test_a_playout_repeats_a_good_reply_until_that_does_badly():
    policy = PlayoutPolicy(Dice("1"))
    policy.learn(noughts_round("15"), good_seats={2})
    assert next_cells(policy, "981") == {"5"}
    assert "5" not in next_cells(policy, "581")
    policy.learn(noughts_round("15"), good_seats={1})
    assert len(next_cells(policy, "981")) > 1


def test_an_estimate_decides_between_commands_whose_end_is_out_of_reach():
    def estimate(state):
        return (0.5, -0.5) if state[0] == "b" else (-0.5, 0.5)

    assert choices(letters({"a" * 200: 1, "b" * 200: 2}, estimate=estimate)[0]) == {"b"}


def test_the_estimate_of_skirmish_is_the_lead_as_a_share_of_both_armies():
    match = start("skirmish", seed=1)
    state, estimate = match.state, match.game.seats.estimate
    assert estimate(state) == (0, 0)
    first, second = (next(each for each in state.soldiers_of(seat) if each.kind == "Sniper") for seat in (1, 2))
    # Both do the same damage, so only their worth counts: 50 + 100 against 50 + 50, and 50 / 250 is 0.2.
    state.soldiers = [attrs.evolve(first, health=100), attrs.evolve(second, health=50)]
    assert estimate(state) == pytest.approx((0.2, -0.2))


@pytest.mark.parametrize(("shield", "lead"), [(0, 0), (3, 0.1), (100, 0.5)])
def test_the_estimate_of_cards_is_the_lead_in_points_over_30_and_at_most_a_half(shield, lead):
    match = start("cards", seed=1)
    state = match.state
    for player in map(state.player_in, (1, 2)):
        player.health, player.shield, player.mana = 10, 0, 5
    state.player_in(1).shield = shield
    assert match.game.seats.estimate(state) == pytest.approx((lead, -lead))


def test_a_command_that_was_not_tried_is_preferred_to_one_that_is_proved_to_lose():
    tree = Tree()
    tree.choose(tree.root, 1, ["a"], {}, Dice("0")).winner = 2
    assert tree.best_command(["a", "b"]) == "b"
    assert tree.best_command(["a"]) == "a"
