"""Each check of `check` and the contract, held to a fault that is planted here."""

import subprocess
import sys

import attrs
import pytest

from fourheroes.core import Dice, load_game, prepare
from fourheroes.events import Opening
from fourheroes.events.skirmish import SoldierMoved, TurnStarted
from fourheroes.replays import Log, verify
from fourheroes.tools.testing import CONTRACT, check, given
from fourheroes.tools.testing.referee import Referee, random_command
from fourheroes.tools.testing.sharing import shared_part
from fourheroes.tools.testing.steering import Steering
from tests.helpers import apart, cli, install_pig, line_of, ok, refused, short_run, write

PROMISES = {promise.__name__: promise for promise in CONTRACT}


def with_seats(name, **changes):
    game = load_game(name)
    return attrs.evolve(game, seats=attrs.evolve(game.seats, **changes))


def all_but_left(view):
    moves = load_game("skirmish").seats.legal(view)
    return [move for move in moves if not move.endswith("left")] or moves


SEAT_FAULTS = {
    "the live state as the view": (
        lambda: with_seats("pig", view=lambda state, seat: state),
        "a_view_shares_nothing_with_the_state",
        "shares view with the live state",
    ),
    "a shallow copy as the view": (
        lambda: with_seats("party", view=lambda state, seat: attrs.evolve(state)),
        "a_view_shares_nothing_with_the_state",
        "shares view.",
    ),
    "a bot that holds an empty pot late in a match": (
        lambda: with_seats("pig", bots={"timid": lambda view, dice: "hold" if max(view.scores) > 30 else "roll"}),
        "the_bots_give_legal_commands",
        "gives the illegal command 'hold'",
    ),
    "a bot that gives nothing": (
        lambda: with_seats("pig", bots={"mute": lambda view, dice: None}),
        "the_bots_give_legal_commands",
        "gives None, expected the text of a command",
    ),
    "a refused command is listed, and never drawn": (
        lambda: with_seats("pig", legal=lambda view: ["roll", "hold"], sample=lambda view, dice: "roll"),
        "every_listed_command_is_accepted",
        "lists 'hold', which the rules refuse",
    ),
    "a command is never listed": (
        lambda: with_seats("pig", legal=lambda view: ["roll"]),
        "every_accepted_command_is_listed",
        "omits 'hold', which the rules accept",
    ),
    "some moves are not listed": (
        lambda: with_seats("skirmish", legal=all_but_left),
        "every_accepted_command_is_listed",
        "left', which the rules accept",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", SEAT_FAULTS)
def test_check_and_the_contract_catch_a_fault_of_the_seats(fault):
    make, promise, words = SEAT_FAULTS[fault]
    failure = check(make(), examples=20).failure
    assert words in failure.message
    assert "test_property_checks.py:" in failure.message
    with pytest.raises(AssertionError) as caught:
        PROMISES[promise](make())
    assert words in str(caught.value)


def test_a_game_may_say_that_it_lists_only_some_commands():
    assert check(with_seats("pig", legal=lambda view: ["roll"], lists_all=False), examples=10).failure is None


def test_only_what_can_change_counts_as_shared():
    @attrs.frozen
    class Fixed:
        parts: tuple

    class Plain:
        def __init__(self):
            self.count = 0

    fixed, hand, plain = Fixed((1, "a")), [1], Plain()
    assert shared_part({"a": fixed, "b": [1]}, [fixed, hand], "view") is None
    assert shared_part({"a": Fixed((0, hand))}, [fixed, hand], "view") == "view['a'].parts[1]"
    assert shared_part([plain], {"p": plain}, "view") == "view[0]"


def test_an_invariant_gets_the_state_before_each_step_and_is_not_called_for_step_0():
    ok("run", *short_run("skirmish"), "--log", "m.jsonl")
    calls = []
    assert verify("m.jsonl", invariants=[lambda before, state, events: calls.append((before, state, events))]).ok
    log = Log("m.jsonl")
    assert len(calls) == log.at().step.number
    assert not any(isinstance(events[0], Opening) for _, _, events in calls)
    for step in 1, 2, len(calls):
        assert calls[step - 1][:2] == (log.at(step - 1).state, log.at(step).state)


NEVER_FALLS = """\
def {0}_never_falls(before, state, events):
    return all(new.{0} >= old.{0} for old, new in zip(before.heroes, state.heroes))
"""


def test_check_and_verify_run_a_file_of_invariants_that_look_back():
    held = ok("check", "arena", "--invariants", write("xp.py", NEVER_FALLS.format("xp")), "--examples", 20)
    assert "8 invariants held over 20 matches" in held
    result = cli("check", "arena", "--invariants", write("hp.py", NEVER_FALLS.format("hp")), "--seed", 1)
    assert (result.code, "after step 1, hp_never_falls does not hold" in result.out) == (1, True)
    assert "hp_never_falls does not hold" in cli("verify", "arena-failure.jsonl", "--invariants", "hp.py").out


def test_a_game_may_have_invariants_that_look_back_and_must_leave_both_states_alone():
    def meddles(before, state, events):
        before.pot = 99

    pig = load_game("pig")

    def with_invariant(invariant):
        return attrs.evolve(pig, rules=attrs.evolve(pig.rules, invariants=[invariant]))

    assert check(with_invariant(lambda before, state, events: sum(state.scores) >= sum(before.scores))).failure is None
    assert check(with_invariant(lambda before, state, events: state.pot >= before.pot)).failure.match.step == 2
    with pytest.raises(AssertionError, match="meddles changes the state"):
        PROMISES["the_invariants_leave_the_state_alone"](with_invariant(meddles))


@pytest.mark.parametrize(
    "body",
    [
        "    _seen.append(sum(state.scores))\n    return _seen[-1] >= _seen[-2]\n",
        "    _seen.append(sum(state.scores))\n    return _seen[-1] == max(_seen)\n",
        "    _seen.append(0)\n    return len(_seen) < 500\n",
    ],
    ids=["the last value", "the highest value", "a count of calls"],
)
def test_an_invariant_that_remembers_is_named_with_what_to_write_instead(body):
    mine = write("mine.py", f"_seen = [0]\n\n\ndef never_falls(state, events):\n{body}")
    message = refused("check", "pig", "--invariants", mine, "--seed", 1)
    assert "mine.py:4: never_falls gives different verdicts" in message
    assert "name(before, state, events)" in message


@pytest.mark.slow
def test_an_invariant_is_not_blamed_for_rules_with_dice_of_their_own():
    install_pig("dice.between(1, state.numbers.sides)", '__import__("random").randint(1, 6)')
    mine = write("mine.py", "def low(state, events):\n    return max(state.scores) < 40\n")
    result = apart("check", "hog", "--invariants", mine, "--seed", 1)
    assert result.code != 0
    assert "expected all chance to come from the dice" in result.out + result.err


def test_then_checks_a_cause_that_is_given():
    skirmish = load_game("skirmish")
    spec = given(skirmish, prepare(skirmish).opening).when("1 1 up")
    moved = SoldierMoved(6, "up", 2, 1)
    [recorded] = spec.events(SoldierMoved)
    for right in SoldierMoved, moved, recorded.seq:
        spec.then(moved, TurnStarted(2, cause=right))
    for wrong in TurnStarted, SoldierMoved(6, "down", 2, 1), 0:
        with pytest.raises(AssertionError, match="has the cause SoldierMoved"):
            spec.then(moved, TurnStarted(2, cause=wrong))
    with pytest.raises(AssertionError, match="has the cause None"):
        spec.then(moved.replace(cause=TurnStarted))


def test_steering_takes_the_command_whose_event_has_never_come():
    """After a roll, a random player holds half of the time. Steering does so about five times in six."""
    pig = load_game("pig")
    [banked] = [kind for kind in pig.events if kind.__name__ == "PotBanked"]
    steering = Steering(pig)
    steering.count(set(pig.events) - {banked})
    referee, opening = Referee(pig), prepare(pig).opening

    def matches_that_bank(choose):
        return sum(banked in referee.play(opening, str(seed), choose, most_steps=2).kinds for seed in range(300))

    by_chance = matches_that_bank(lambda position: random_command(position, Dice(position.seed)))
    assert by_chance < 150 < 185 < matches_that_bank(steering.choose)


@pytest.mark.slow
def test_a_timed_check_goes_on_past_its_examples():
    out = ok("check", "tictactoe", "--seconds", 2, "--jobs", 2, "--examples", 4, "--seed", 1)
    assert int(out.split(" held over ")[1].split()[0].replace(",", "")) > 8
    assert "--seconds" in refused("check", "tictactoe", "--jobs", 2)


@pytest.mark.slow
def test_a_timed_check_stops_at_a_fault_and_says_how_to_repeat_it():
    source = install_pig('return "hold" if view.pot >=', 'return "hold" if view.pot <=')
    result = apart("check", "hog", "--seconds", 100, "--examples", 10, "--seed", 7)
    assert result.code == 1
    assert f"__init__.py:{line_of('def greedy', source)}: greedy gives the illegal command 'hold'" in result.out
    again = result.out.split("To repeat it: fourheroes ")[1].splitlines()[0]
    assert "greedy gives the illegal command" in apart(*again.split()).out


@pytest.mark.slow
def test_one_line_gives_a_pytest_user_each_promise_as_a_test():
    lines = [
        "import attrs",
        "from fourheroes_tictactoe import GAME",
        "from fourheroes.tools.testing import contract_tests",
        "TestContract = contract_tests(attrs.evolve(GAME, seats=attrs.evolve(GAME.seats, view=lambda s, seat: s)))",
    ]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", write("test_it.py", "\n".join(lines))]
    out = subprocess.run(command, capture_output=True, encoding="utf-8").stdout
    assert "FAILED test_it.py::TestContract::test_a_view_shares_nothing_with_the_state" in out
    assert f"2 failed, {len(CONTRACT) - 8} passed, 6 skipped" in out
