"""Several seats to move at once, in the engine, the logs and the tools that play on this machine."""

import json
from collections import Counter

import attrs
import pytest

from fourheroes.core import CodeError, Dice, IllegalCommand, Mcts, Phase, Phases, SearchPosition
from fourheroes.replays import Log, diff, fork, impact, load, redact, start, verify
from fourheroes.tools.rl import AGENT, Encoding, as_bot, env
from fourheroes.tools.testing import contract_tests
from tests.core import sealed_bids
from tests.core.sealed_bids import GAME, BidSealed
from tests.helpers import cli, forge, ok, read, rechain, write

FILE = sealed_bids.__file__
PEOPLE = ["human"] * 3

TestContract = contract_tests(GAME)


def command_lines(path):
    return [row for row in map(json.loads, read(path).splitlines()) if row["type"] == "Command"]


def one_round(path="bids.jsonl"):
    with start(GAME, players=PEOPLE, seed=1, log=path) as match:
        for seat, bid in (3, "4"), (1, "2"), (2, "2"):
            match.play(bid, seat)
    return match


def test_each_seat_to_move_has_its_own_commands():
    match = start(GAME, players=PEOPLE, seed=1)
    assert sorted(match.seats_to_move) == [1, 2, 3]
    assert [match.legal(seat) for seat in (1, 2, 3)] == [["1", "2"], ["1", "2", "3"], ["1", "2", "3", "4"]]
    with pytest.raises(IllegalCommand, match=r"expected one of 1, 2$"):
        match.play("4", seat=1)


def test_a_seat_that_has_moved_cannot_move_again():
    match = start(GAME, players=PEOPLE, seed=1)
    match.play("1", seat=2)
    assert match.legal(2) == []
    with pytest.raises(IllegalCommand, match="seat 2 is not to move, expected seat 1 or 3"):
        match.play("1", seat=2)


def test_the_log_names_the_seat_only_while_several_are_to_move():
    match = one_round()
    assert command_lines("bids.jsonl") == [
        {"type": "Command", "text": "4", "seat": 3},
        {"type": "Command", "text": "2", "seat": 1},
        {"type": "Command", "text": "2"},
    ]
    assert match.state.rounds[0].amounts == (2, 2, 4)
    assert [step.seat for step in Log("bids.jsonl", GAME).steps()] == [None, 3, 1, None]


def test_the_log_verifies_and_loads_in_the_middle_of_a_round():
    one_round()
    log = Log("bids.jsonl", GAME)
    assert verify(log).ok
    assert impact(log).step is None
    assert sorted(load(log, step=1).seats_to_move) == [1, 2]


@pytest.mark.parametrize(("seat", "words"), [(1, "is not legal here"), (9, "seat 9 is not to move")])
def test_a_command_that_is_given_to_another_seat_does_not_verify(seat, words):
    one_round()
    forged, line = forge("bids.jsonl", "Command", seat=seat)
    problem = verify(Log(forged, GAME)).problem
    assert words in str(problem)
    assert problem.line == line


def test_a_seat_where_only_one_was_to_move_does_not_verify():
    one_round()
    lines = read("bids.jsonl").replace(b'"text":"2"}', b'"text":"2","seat":2}').splitlines()
    problem = verify(Log(write("forged.jsonl", rechain(lines)), GAME)).problem
    assert "seat is 2, but the rules give null" in str(problem)


def test_a_fork_takes_a_seat_with_its_command_and_keeps_the_later_seats():
    one_round()
    fork(Log("bids.jsonl", GAME), 0, "other.jsonl", instead="seat 3: 1")
    assert Log("other.jsonl", GAME).at().state.rounds[0].amounts == (2, 2, 1)
    sides = diff(Log("bids.jsonl", GAME), Log("other.jsonl", GAME)).sides
    assert [side.command for side in sides] == ["seat 3: 4", "seat 3: 1"]


def test_the_printed_commands_play_the_same_match_in_line_mode():
    one_round()
    commands = ok("replay", "bids.jsonl", "--commands", "--game", FILE)
    assert commands == "seat 3: 4\nseat 1: 2\n2\n"
    ok("play", FILE, "--players", "human,human,human", "--seed", 1, "--log", "again.jsonl", stdin=commands)
    assert read("again.jsonl") == read("bids.jsonl")


def test_a_person_cannot_type_a_command_for_a_bot():
    result = cli("play", FILE, "--players", "human,random", "--log", "m.jsonl", stdin="seat 2: resign\n")
    assert "no person at this keyboard has seat 2" in result.err
    assert command_lines("m.jsonl") == []


def test_a_copy_has_only_its_own_commands():
    one_round()
    redact(Log("bids.jsonl", GAME), 1, "copy.jsonl")
    assert command_lines("copy.jsonl") == [
        {"type": "Command"},
        {"type": "Command", "text": "2", "seat": 1},
        {"type": "Command"},
    ]


def test_the_order_among_bots_follows_from_the_seed_and_favours_no_seat():
    def first_seat(seed):
        return start(GAME, players=["random"] * 3, seed=seed).play_next().seat

    firsts = [first_seat(seed) for seed in range(900)]
    assert firsts[:30] == [first_seat(seed) for seed in range(30)]
    # Each count is 300 on average, with a standard deviation of 14.
    assert all(250 < count < 350 for count in Counter(firsts).values())
    assert set(firsts) == {1, 2, 3}


@pytest.mark.parametrize("seed", range(5))
def test_bots_wait_while_a_person_is_to_move(seed):
    match = start(GAME, players=["random", "human", "random"], seed=seed).play_out()
    assert match.step == 0
    match.play("1", seat=2)
    assert match.play_out().step == 3


def test_a_bot_can_ask_for_its_seat():
    def highest(view, dice, seat):
        return str(seat + 1)

    match = start(GAME, players=[highest] * 3, seed=1).play_out()
    assert [each.amounts for each in match.state.rounds] == [(2, 3, 4)] * 2


def test_a_bot_from_a_file_can_ask_for_its_seat():
    write("bot.py", "def move(view, dice, seat):\n    return str(seat + 1)\n")
    assert start(GAME, players=["bot.py:move"] * 2, seed=1).play_out().outcome.winner == 2


@pytest.mark.parametrize("seed", range(3))
def test_mcts_searches_for_its_own_seat(seed):
    """Nobody else can bid 4, so that bid always wins."""
    view = start(GAME, players=PEOPLE, seed=seed).view(3)
    assert Mcts(GAME, 2000)(view, Dice(str(seed)), seat=3) == "4"


def test_a_search_lets_each_seat_move_first():
    view, next_seats = start(GAME, players=PEOPLE, seed=1).view(3), set()
    for dice in (Dice(str(seed)) for seed in range(20)):
        position = SearchPosition.imagine(GAME, view, dice, seat=3)
        assert position.play("4", dice)[0].seat == 3
        next_seats.add(position.to_move)
    assert next_seats == {1, 2}


ENCODING = Encoding(actions=lambda opening: "1234", shape=lambda opening: (1,), observe=lambda view, seat: [seat / 4])


def test_an_environment_asks_each_agent_for_its_own_seat():
    environment = env(GAME, players=[AGENT, "random", AGENT], encoding=ENCODING)
    environment.reset(seed=1)
    for agent in environment.agent_iter():
        observation, _, is_over, _, _ = environment.last()
        assert is_over or observation["action_mask"].sum() == int(agent[-1]) + 1
        environment.step(None if is_over else int(agent[-1]))
    assert environment.unwrapped.match.outcome.winner == 3


def test_a_policy_plays_for_its_own_seat():
    bot = as_bot(lambda observation, dice: observation["action_mask"].sum() - 1, GAME, encoding=ENCODING)
    assert start(GAME, players=[bot] * 3, seed=1).play_out().state.rounds[0].amounts == (2, 3, 4)


def test_no_seat_to_move_is_an_error_in_the_games_code():
    game = attrs.evolve(GAME, seats=attrs.evolve(GAME.seats, to_move=lambda state: []))
    with pytest.raises(CodeError, match=r"test_several_seats.py:[0-9]+: <lambda> gives no seat"):
        start(game, seed=1).play_out()


def with_phases(current, **changes):
    parts = {"to_move": GAME.seats.to_move, "legal": GAME.seats.legal, "decide": GAME.rules.decide} | changes
    phases = Phases(current, {"bid": Phase(**parts)})
    rules = attrs.evolve(GAME.rules, decide=phases.decide, parse=phases.parse)
    return attrs.evolve(GAME, rules=rules, seats=attrs.evolve(GAME.seats, to_move=phases.to_move, legal=phases.legal))


def test_phases_pass_on_the_seat():
    step = start(with_phases(lambda state: "bid"), players=PEOPLE, seed=1).play("4", seat=3)
    assert step.events == (BidSealed(3, 4, seq=1),)


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        ("buy", {}, "gives the phase 'buy', expected bid"),
        ("bid", {"legal": lambda view: []}, "a phase's legal gives no command"),
        ("bid", {"to_move": lambda state: 7}, "a phase's to_move gives 7"),
    ],
)
def test_a_fault_in_a_phase_points_at_the_games_file(name, changes, words):
    with pytest.raises(CodeError, match=words) as raised:
        start(with_phases(lambda state: name, **changes), seed=1).play_out()
    assert raised.value.file == __file__


def test_a_phase_takes_its_legal_commands_from_the_view():
    """This `legal` lists the bids that a seat does not know of. On the full state it would leave out the sealed one."""
    game = with_phases(lambda state: "bid", legal=lambda view: [str(n) for n in (1, 2) if n not in view.bids.values()])
    match = start(game, players=PEOPLE, seed=1)
    match.play("2", seat=1)
    with pytest.raises(IllegalCommand, match=r"expected one of 1, 2$"):
        match.play("x", seat=2)
    assert match.play("2", seat=2).command == "2"


def test_a_refusal_for_another_seat_at_the_keyboard_does_not_list_its_commands():
    result = cli("play", "cheat", "--players", "human,human,human", "--log", "m.jsonl", stdin="seat 2: lay X\n")
    assert "Not played: seat 2 cannot give that command now." in result.err


@pytest.mark.parametrize("seed", [7, "7" * 38])
def test_a_copy_is_the_same_if_a_secret_equals_its_placeholder(seed):
    game = attrs.evolve(GAME, seats=attrs.evolve(GAME.seats, legal=lambda view: [str(sealed_bids.UNKNOWN), "1"]))
    for bid in "01":
        with start(game, players=PEOPLE, seed=seed, log=f"{bid}.jsonl") as match:
            match.play(bid, seat=1)
        redact(Log(f"{bid}.jsonl", game), 2, f"copy-{bid}.jsonl")
    assert read("copy-0.jsonl") == read("copy-1.jsonl")
