"""A game's parts: their types, their defaults, and what is refused when they are put together."""

import os
import re
import subprocess
import sys
from importlib import import_module
from inspect import getmembers, isfunction

import attrs
import pytest
from fourheroes_tictactoe import GAME, CellMarked, State

from fourheroes.core import Inputs, NoSeats, Option, RuleFile, Rules, Seats, load_game
from fourheroes.events import Arrival, Death, DefinitionError, Ending, Opening, Value
from fourheroes.projections import Fold, GreatWizard, Story, copy_state
from fourheroes.replays import Log, start
from fourheroes.tools.testing import given
from tests.helpers import GAMES, ROOT, cli, ok, refused, write

TICTACTOE = (ROOT / "examples/tictactoe/fourheroes_tictactoe.py").read_text(encoding="utf-8")
MISMATCHES = {
    "a rule of another state": ("def decide(state: State,", "def decide(state: Other,"),
    "a rule of another command": ("command: str, dice", "command: int, dice"),
    "a fold of another state": ("fold = Fold[State]()", "fold = Fold[Other]()"),
    "an entry of another state": ("def marked(state: State,", "def marked(state: Other,"),
    "legal commands of another view": ("legal=lambda state: list(state.free)", "legal=commands"),
    "a view of another type": ("count=2,", "count=2, view=lambda state, seat: Other(),"),
    "a bot of another view": ("count=2,", "count=2, bots={'other': bot},"),
    "another first state": ("lambda opening: State()", "lambda opening: Other()"),
}


@pytest.mark.slow
def test_mypy_accepts_the_example_and_rejects_each_part_that_does_not_fit():
    """`Other` has the fields of `State`, so nothing is wrong inside any function: only the parts do not fit."""
    other = "@attrs.define\nclass Other:\n    marks: dict[int, str] = attrs.Factory(dict)\n    turn: int = 1\n"
    other += "def bot(view: Other, dice: Dice) -> str:\n    return '1'\n"
    other += "def commands(view: Other) -> list[str]:\n    return []\n"
    sound = TICTACTOE.replace("fold = ", f"{other}fold = ")
    write("sound.py", sound)
    for number, (old, new) in enumerate(MISMATCHES.values()):
        assert old in sound
        write(f"bad{number}.py", sound.replace(old, new))
    os.makedirs("tree/fourheroes")
    for folder in "events", "projections", "core":
        os.symlink(ROOT / folder, f"tree/fourheroes/{folder}")
    files = [name for name in os.listdir() if name.endswith(".py")]
    command = [sys.executable, "-m", "mypy", "--strict", "--explicit-package-bases", *files]
    out = subprocess.run(command, env=os.environ | {"MYPYPATH": "tree"}, capture_output=True, text=True).stdout
    rejected = set(re.findall(r"^(\S+):\d+: error: .*\[(?:arg-type|dict-item|return-value)\]", out, re.MULTILINE))
    assert rejected == {f"bad{number}.py" for number in range(len(MISMATCHES))}, out


def test_tictactoe_is_short_and_follows_its_rules():
    assert TICTACTOE.count("\n") <= 70
    opening = Opening(("human", "human"))
    given(GAME, opening).when("1", "4", "2", "5", "3").then(CellMarked(1, 3), Ending(1, "three in a row"))
    given(GAME, opening).when("1", "3", "2", "5", "9", "7").then(Ending(2, "three in a row"))
    given(GAME, opening).when(*"123546879").then(Ending(None, "the board is full"))
    given(GAME, opening).when("5").refuses("5", "expected one of 1, 2, 3, 4, 6, 7, 8, 9")


def test_the_defaults_give_every_tool_something_to_work_with():
    played = cli("play", "tictactoe", "--players", "human,human", "--log", "log", stdin="help\n1\n4\n2\n5\n 3 \n")
    assert "Type one of: 1, 2, 3, 4, 5, 6, 7, 8, 9" in played.out
    assert ok("replay", "log").splitlines()[-2:] == ["Player 1 marks cell 3", "Player 1 wins: three in a row"]
    assert "Caused by:\n  #5 [step 5] Player 1 marks cell 3" in ok("why", "log", 6)
    ok("verify", "log"), ok("view", "log", "-o", "page"), ok("simulate", "tictactoe", "--matches", 5, "--jobs", 1)
    assert "no rule numbers" in refused("rules", "tictactoe")
    assert "no rule numbers" in refused("run", "tictactoe", "--rules", write("r", "a = 1"))


def test_the_default_feed_of_a_game_without_words_keeps_its_text():
    match, lines = start(attrs.evolve(GAME, story=Story()), players=["human", "human"]), []
    match.subscribe(GreatWizard(match.game.story.feed, lines.append))
    match.play("3")
    assert lines == ["The match begins", "CellMarked: seat 1, cell 3"]


def test_without_show_a_person_sees_the_fields_and_the_legal_commands():
    seats = attrs.evolve(GAME.seats, show=None)
    lines = seats.lines(State({5: "X"}, ["1", "9"], 2))
    assert lines == ["marks: 5 X", "free: 1, 9", "turn: 2", "Type one of: 1, 9"]


def test_a_game_with_a_view_of_its_own_has_a_default_feed_that_tells_no_field():
    seats = attrs.evolve(GAME.seats, view=lambda state, seat: copy_state(state))
    game, heard = attrs.evolve(GAME, seats=seats, story=Story()), []
    match = start(game, players=["human", "human"])
    match.subscribe(GreatWizard(game.story.output, heard.append), catch_up=True)
    match.play_all("14253")
    assert heard == ["Player 1 wins: three in a row"]


def test_the_default_setup_fills_the_opening_with_the_numbers_and_options():
    pig = load_game("pig")
    numbers = pig.inputs.numbers

    class Began(Opening):
        fast: bool
        numbers: pig.inputs.numbers.kind

    inputs = Inputs(numbers=numbers, options=(Option("fast", "Hurry.", False),))
    game = attrs.evolve(GAME, events=[Began, CellMarked], inputs=inputs)
    start(game, fast=True, rules=write("r", "goal = 9"), log="log").close()
    assert (Log("log", game).opening.fast, Log("log", game).opening.numbers.goal) == (True, 9)


class Fell(Death):
    pass


class Sized(Opening):
    size: int


def fold_of_deaths():
    fold = Fold()

    @fold.on
    def died(state, event: Death):
        pass

    return fold


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (lambda: {"events": [CellMarked, type("CellMarked", (Death,), {})]}, "2 events called CellMarked"),
        (lambda: {"events": [State]}, "expected subclasses of Event"),
        (lambda: {"fold": fold_of_deaths().on(*fold_of_deaths().declared.values())}, "folds Death already"),
        (lambda: {"seats": NoSeats(sample=str)}, "expected Rules.parse"),
        (lambda: {"seats": Seats(count=0, legal=list)}, "or NoSeats"),
        (lambda: {"seats": Seats(count=2, legal=list)}, "to_move is missing"),
        (lambda: {"seats": attrs.evolve(GAME.seats, bots={"Human": str})}, "is not human"),
        (lambda: {"inputs": Inputs(numbers=RuleFile(Value, "x"))}, "its logs would not record"),
        (lambda: {"initial": lambda: State()}, r"Game.initial cannot be called .* \(opening\)"),
        (lambda: {"rules": Rules(decide=lambda state, command: ())}, "state, command, dice"),
        (lambda: {"seats": attrs.evolve(GAME.seats, bots={"x": lambda view: "1"})}, "the bot x cannot be called"),
        (lambda: {"events": [type("Came", (Arrival,), {})]}, "Came is an Arrival, expected a method `newcomer`"),
        (lambda: {"events": [Sized]}, "Sized.size is not both a field and an input"),
    ],
)
def test_parts_that_cannot_work_together_are_refused_at_once(parts, message):
    with pytest.raises(DefinitionError, match=message):
        attrs.evolve(GAME, **parts())


@pytest.mark.parametrize("name", GAMES)
def test_a_built_in_game_lists_all_its_invariants_and_narrates_all_its_events(name):
    game, module = load_game(name), import_module(f"fourheroes.core.games.{name}.invariants")
    defined = {each for called, each in getmembers(module, isfunction) if not called.startswith("_")}
    assert set(game.rules.invariants) == {each for each in defined if each.__module__ == module.__name__}
    assert set(game.events) <= game.story.narration.keys()
