"""A fault in a game's code fails its step, and is reported at its own line."""

import re
import shlex

import attrs
import pytest

from fourheroes.core import CodeError, load_game
from fourheroes.replays import start
from tests.helpers import apart, install_pig, line_of, read, write

ROLL = "cause = yield DieRolled(player, face, 0 if face == 1 else state.pot + face)"
FAULTS = {
    "a fold raises StopIteration": (
        "    state.pot = event.pot\n",
        "    state.pot = next(iter([]))\n",
        "next(iter",
        "StopIteration (in rolled, in step 1 of hog",
    ),
    "a rule raises StopIteration": (ROLL, "next(iter([]))", "next(iter", "StopIteration (in decide, in step 1"),
    "one event twice": (
        ROLL,
        "event = DieRolled(player, face, face); yield event\n        cause = yield event",
        "cause = yield event",
        "decide yields a DieRolled that is already event 3",
    ),
    "no event": (ROLL, "return", "def decide", "decide yields no event"),
    "not an event": (ROLL, "cause = yield DieRolled", "yield DieRolled", "decide yields <class"),
    "a winner who has no seat": (
        ROLL,
        "yield MatchEnded(3, 'x')",
        "yield MatchEnded(3",
        "decide yields a bad event: MatchEnded.winner is 3, expected a seat from 1 to 2",
    ),
    "a winner by unit id": (ROLL, "yield MatchEnded(0, 'x')", "yield MatchEnded(0", "expected a seat from 1 to 2"),
    "an event after the end": (
        ROLL,
        "yield MatchEnded(1, 'x')\n        yield TurnPassed(0)",
        "yield TurnPassed(0)",
        "TurnPassed follows the end of the match",
    ),
    "a unit that does not exist": (ROLL, "yield TurnPassed(2)", "yield TurnPassed(2)", "no unit with that id exists"),
    "a cause in the future": (ROLL, "yield TurnPassed(1, cause=9)", "yield TurnPassed(1, cause=9", "cause is 9"),
    "an event of no game": (ROLL, "yield Event()", "yield Event()", "is not among the events of this game"),
    "a rule raises": (ROLL, "cause = 1 // 0", "1 // 0", "ZeroDivisionError: integer division or modulo by zero"),
    "a rule exits": (ROLL, "sys.exit(0)", "sys.exit", "sys.exit() is called"),
    "parse raises": ("    return text.lower()\n", "    return {}[text]\n", "{}[text]", "KeyError: 'roll' (in parse"),
    "a bot raises": ('    return "hold" if', '    return [][0] if 1 else "hold" if', "[][0]", "(in greedy, in step 1"),
    "a bot gives no text": ('    return "hold" if', '    "hold" if', "def greedy", "greedy gives None"),
    "a bot's command is illegal": (
        '    return "hold" if',
        '    return "hold" if 1 else "" if',
        "def greedy",
        "illegal",
    ),
    "a command that cannot be stored": (
        "    return text.lower()\n",
        "    return [text]\n",
        "def parse",
        "whose str() is",
    ),
    "a seat that is none": ("state.active + 1", "state.active", "to_move=", "gives 0, expected a seat from 1 to 2"),
}


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new", "marker", "message"), FAULTS.values(), ids=FAULTS)
def test_the_step_fails_with_its_file_line_and_a_way_to_repeat_it(old, new, marker, message):
    source = install_pig(old, new)
    result = apart("run", "hog", "--log", "log")
    _, problem, repeat = result.err.splitlines()
    assert result.code == 2
    assert re.match(rf".*site/hog/__init__.py:{line_of(marker, source)}: ", problem)
    assert message in problem
    assert read("log").count(b'"Commit"') == 1
    again = shlex.split(repeat.removeprefix("To repeat it: fourheroes "))
    assert apart(*again).err.splitlines() == [problem, repeat]


@pytest.mark.slow
@pytest.mark.parametrize(("legal", "message"), [("[]", "legal gives no command"), ("[1]", "legal gives 1 as a")])
@pytest.mark.parametrize("command", ["run", "simulate", "check"])
def test_a_list_of_legal_commands_that_is_empty_or_holds_no_texts_is_named(command, legal, message):
    source = install_pig('["roll", "hold"] if state.pot else ["roll"]', legal, '{"greedy": greedy}', "{}")
    result = apart(command, "hog", "--seed", 1)
    assert f"__init__.py:{line_of('def legal', source)}: {message}" in result.err + result.out
    assert result.code != 0


@pytest.mark.parametrize("odd", [5, "\ud800", print])
def test_a_later_entry_of_the_list_that_is_no_text_is_blamed_on_the_list(odd):
    def legal(state):
        return ["1", *[odd] * 1000]

    game = load_game("tictactoe")
    game = attrs.evolve(game, seats=attrs.evolve(game.seats, legal=legal))
    with pytest.raises(CodeError, match=r"legal gives the illegal command .* step 1 of tictactoe, as random") as raised:
        start(game, seed=1, players=["random", "random"]).play_out()
    assert (raised.value.file, raised.value.line) == (__file__, legal.__code__.co_firstlineno)


def test_verify_does_not_pass_a_match_whose_replay_would_differ():
    install_pig("cause=cause)\n    elif", "cause=cause)\n        state.pot = 7\n    elif")
    assert apart("run", "hog", "--seed", 1, "--log", "log").code == 0
    result = apart("verify", "log")
    assert (result.code, result.out) == (2, "")
    assert "changes the state, which only the fold may do; pot is 7 after step 30, but 0 in a replay" in result.err


@pytest.mark.slow
@pytest.mark.parametrize("command", [["verify", "log"], ["check", "hog"]])
def test_a_plug_ins_invariants_are_not_said_to_hold_where_python_drops_asserts(command):
    install_pig()
    apart("run", "hog", "--log", "log")
    result = apart(*command, PYTHONOPTIMIZE="1")
    assert (result.code, result.out, "PYTHONOPTIMIZE" in result.err) == (2, "", True)


def test_a_study_names_the_match_that_fails_even_from_another_process():
    source = install_pig(ROLL, f"{ROLL}; assert state.pot < 24")
    *_, problem, repeat = apart("simulate", "hog", "--seed", 5, "--jobs", 2).err.splitlines()
    assert f"__init__.py:{line_of(ROLL, source)}: AssertionError (in decide, in step" in problem
    assert re.fullmatch(r"To repeat it: fourheroes run hog --seed 5-\d+ --players greedy,greedy", repeat)
    assert problem in apart(*repeat.split()[4:]).err


def test_verify_does_not_blame_a_log_for_rules_that_crash():
    install_pig()
    assert apart("run", "hog", "--log", "log").code == 0
    source = install_pig(ROLL, "cause = 1 // 0")
    result = apart("verify", "log")
    assert (result.code, result.out) == (2, "")
    assert f"__init__.py:{line_of('1 // 0', source)}: ZeroDivisionError" in result.err
    assert "So log is not checked" in result.err


@pytest.mark.parametrize(
    ("old", "new", "command", "message"),
    [
        ("rolls {face}", "rolls {faces}", "run", "the phrase '{player} rolls {faces}: the pot is {pot}' does not fit"),
        ('"{player} sits down"', "lambda event, names: [][0]", "run", "IndexError"),
        ("{view.scores}", "{view.score}", "play", "AttributeError"),
        ("request.numbers)", "request.number)", "run", "AttributeError"),
        ("    face: int", "    face: float", "run", "DieRolled.face: an event cannot hold float"),
        ('name="hog"', 'name="pig"', "run", "expected a Game called hog"),
    ],
)
def test_a_fault_in_any_other_part_of_a_game_is_no_internal_error_and_no_success(old, new, command, message):
    install_pig(old, new)
    result = apart(command, "hog", "--seed", 1)
    assert (result.code, message in result.err) == (2, True), result.err
    assert not re.search("internal error|Traceback", result.err)


HUGE_DAMAGE = """
abilities.Fireblast = { base = 1000000, per_level = 1000000, versus = { knight = 1000000, pyromancer = 1000000 } }
experience = { first_level = 1, per_level = 1, kill = 90000, kill_per_level_gap = 0 }
heroes.Pyromancer = { home_bonus = 1000, hp = 1000000 }
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        (["party"], "monsters.Goblin.extra.str = 10000\nmonsters.Skeleton.extra.str = 10000", "Stats.str is 1000"),
        (["arena", "s"], HUGE_DAMAGE, "AbilityHit.damage is"),
    ],
    ids=["party", "arena"],
)
def test_rule_numbers_that_outgrow_an_event_get_their_cause_with_or_without_a_log(game, rules, cause):
    write("s", "1 1\nV\n3\nP 0 0\nK 0 0\nK 0 0\n2\n___\n___\n0\n0\n")
    arguments = "run", *game, "--seed", 1, "--rules", write("r", rules)
    result = apart(*arguments)
    assert result.code == 2
    assert result.err.startswith(f"these rule numbers give a figure that is out of bounds: {cause}")
    assert apart(*arguments, "--log", "log") == result
    assert apart("verify", "log").code == 0


def test_a_plug_in_that_does_not_compile_is_named_with_its_line():
    source = install_pig("def greedy(view: State, dice: Dice) -> str:", "def greedy(view: State, dice: Dice) -> str")
    result = apart("run", "hog")
    assert (result.code, "internal error" in result.err) == (2, False)
    assert f"__init__.py:{line_of('def greedy', source)}: SyntaxError" in result.err
