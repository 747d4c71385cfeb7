"""Each invariant in a user's file is run or refused, and a log is not blamed for what the file does."""

import json

import pytest

from tests.helpers import apart, cli, ok, write

AT_MOST = "from functools import partial\ndef _at_most(hp, state, events):\n    return state.heroes[0].hp <= hp\n"
SOUND = "def sound(state, events):\n    return True\n"


def verified(log, code):
    return cli("verify", log, "--invariants", write("i.py", code))


@pytest.mark.parametrize(
    "code",
    [
        AT_MOST + "weak = partial(_at_most, 10)",
        AT_MOST + "weak = lambda state, events: _at_most(10, state, events)",
        "class _Weak:\n    def __call__(self, state, events):\n        return False\nweak = _Weak()",
        "def weak(state, events, limit=10):\n    return state.heroes[0].hp <= limit",
        "def weak(state, events):\n    return False\ndef helper(x): ...\nINVARIANTS = [weak]",
    ],
    ids=["partial", "lambda", "object", "default argument", "listed"],
)
def test_any_callable_is_run(duel, code):
    result = verified(duel, f"{SOUND}{code}")
    assert (result.code, "after step 0, weak does not hold" in result.out) == (1, True)


def test_imports_and_types_are_no_invariants_and_verify_says_how_many_ran(duel):
    code = f"from math import floor\nfrom os.path import *\nPair = tuple[int, int]\nclass Note: ...\n{SOUND}"
    assert "7 invariants and 1 of yours" in verified(duel, code).out
    report = json.loads(ok("verify", duel, "--invariants", "i.py", "--json"))["logs"][0]
    assert (report["invariants"], report["user_invariants"]) == (7, 1)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import sys\nsys.exit()\n" + SOUND, "i.py:2: sys.exit() is called"),
        ("import sys\ndef f(state, events):\n    sys.exit(0)", "i.py:3: sys.exit() is called (in f, after step 0)"),
        ("def f(state, events):\n    return 1 / (1 - state.round) > 0", "i.py:2: ZeroDivisionError"),
        ("async def f(state, events): ...", "i.py:1: f gives a value of type coroutine"),
        ("import pytest\ndef f(state, events):\n    pytest.fail('no')", "i.py:3: Failed: no"),
        ("def f(state, events):\n    return state.deck", "i.py:2: AttributeError"),
        (f"GAME = 'cards'\n{SOUND}", "for another game, so none of them ran"),
        (f"from fourheroes.events.cards import CardPlayed\n{SOUND}", "for another game"),
        (f"from fourheroes.events import cards\n{SOUND}", "for another game"),
        (f"GAME = 'chess'\n{SOUND}", "i.py: GAME: unknown game 'chess'"),
    ],
)
def test_an_invariant_that_cannot_run_is_refused_and_the_log_is_not_blamed(duel, code, message):
    result = verified(duel, code)
    assert (result.code, message in result.err) == (2, True), result
    assert f"{duel}:" not in result.err


def test_a_failure_names_the_step_and_how_to_repeat_it(duel):
    problem, repeat = verified(duel, "def f(state, events):\n    return 1 / (1 - state.round) > 0").err.splitlines()
    assert problem == "i.py:2: ZeroDivisionError: division by zero (in f, after step 1)"
    assert repeat.endswith("To repeat it: fourheroes verify duel.jsonl --invariants i.py")


def test_in_a_folder_they_pass_over_other_games_and_say_so(duel):
    ok("run", "pig", "--log", "pig.jsonl")
    result = verified(".", f"GAME = 'arena'\n{SOUND}")
    assert result.code == 0
    assert ["1 of yours" in line for line in result.out.splitlines()] == [True, False]


def test_an_invariant_that_sorts_the_state_misleads_neither_the_rules_nor_the_next(duel):
    code = """
def sorts(state, events):
    state.heroes.sort(key=lambda hero: -hero.id)
def in_order(state, events):
    return state.heroes[0].id == 0
"""
    assert verified(duel, code).code == 0
    assert cli("check", "arena", "--invariants", "i.py", "--examples", 10, "--seed", 1).code == 0


@pytest.mark.parametrize("command", [["verify", "duel.jsonl"], ["check", "arena"]])
def test_where_python_would_drop_their_asserts_they_are_refused(duel, command):
    result = apart(*command, "--invariants", write("i.py", "def f(state, events):\n    assert 0"), PYTHONOPTIMIZE="1")
    assert (result.code, result.out, "PYTHONOPTIMIZE" in result.err) == (2, "", True)


def test_check_runs_the_file_once():
    invariants = write("i.py", f'print("loading")\n{SOUND}')
    assert ok("check", "tictactoe", "--invariants", invariants, "--examples", "1").count("loading") == 1
