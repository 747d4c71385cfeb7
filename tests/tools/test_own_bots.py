"""A user's own bot, in each command that seats one."""

import json
import pickle
from pathlib import Path

import pytest

from fourheroes.core import CodeError, Dice, load_game
from fourheroes.replays import Log, load, start
from tests.helpers import cli, ok, read, refused, write

FIRST = """\
from fourheroes.core import load_game


def move(view, dice):
    return load_game("{}").seats.legal(view)[0]
"""


def bot(code, name="bots/mine.py"):
    Path("bots").mkdir(exist_ok=True)
    return write(name, code)


def test_a_file_and_a_callable_play_alike_and_the_log_keeps_only_a_label():
    """Both take the first free square, so X has 1, 3, 5 and 7, which is a diagonal."""
    file = Path(bot(FIRST.format("tictactoe"))).absolute()
    ok("run", "tictactoe", "--players", f"Mine={file}:move,{file}:move", "--log", "m.jsonl")
    assert ok("replay", "m.jsonl", "--commands").split() == list("1234567")
    assert Log("m.jsonl").opening.players == ("Mine=mine.py:move", "mine.py:move")
    file.unlink()
    ok("verify", "m.jsonl")

    def first(view, dice):
        return match.legal()[0]

    match = start("tictactoe", players=[first, first])
    assert (match.branch().own_bots, match.play_out().step) == ({1: first, 2: first}, 7)
    assert match.opening.players == ("python:first", "python:first")


def test_resume_never_runs_a_file_that_only_the_log_names():
    write("mine.py", "open('ran', 'w').close()\n" + FIRST.format("tictactoe"))
    first = cli("play", "tictactoe", "--players", "human,Mine=mine.py:move", "--log", "m.jsonl", stdin="5\n")
    assert "--players human,Mine=mine.py:move" in first.err
    Path("ran").unlink()
    write("mine.py", read("mine.py") + b"# changed\n")
    assert "say who plays on with --players" in refused("resume", "m.jsonl")
    with pytest.raises(Exception, match="own_bots"):
        load("m.jsonl").play_all(["9"]).play_out()
    ok("verify", "m.jsonl"), ok("impact", "m.jsonl")
    assert not Path("ran").exists()
    ok("resume", "m.jsonl", "--players", "human,mine.py:move", stdin="9\nundo\n8\n")
    assert ok("replay", "m-from-2.jsonl", "--commands").split() == ["5", "1", "8", "2"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 'fly'", "mine.py:1: move gives the illegal command 'fly'"),
        ("return 1 / 0", "mine.py:2: ZeroDivisionError"),
        ("return None", "mine.py:1: move gives None"),
        ("raise SystemExit", "mine.py:2: sys.exit() is called"),
    ],
)
@pytest.mark.parametrize("command", [["run"], ["simulate", "--jobs", 2, "--matches", 1]])
def test_a_fault_names_the_bot_the_seat_the_seed_and_the_step(command, body, words):
    players = f"random,Mine={bot(f'def move(view, dice):{chr(10)}    {body}')}:move"
    result = cli(command[0], "tictactoe", *command[1:], "--players", players, "--seed", 77)
    assert (result.code, words in result.err) == (2, True)
    assert "in step 2 of tictactoe, as Mine=mine.py:move in seat 2, with the seed 77" in result.err
    assert words in cli(*result.err.split("To repeat it: fourheroes ")[1].split()).err


def test_the_fault_of_a_bot_does_not_show_the_seed_to_a_person_with_a_match_to_finish():
    players = f"human,{bot('def move(view, dice): return 1 / 0')}:move"
    result = cli("play", "kuhn", "--players", players, "--log", "m.jsonl", stdin="pass\n")
    assert "ZeroDivisionError" in result.err
    assert Log("m.jsonl").seed not in result.out + result.err
    with pytest.raises(CodeError) as caught:
        start("kuhn", players=["random", lambda view, dice: "fly"]).play_out()
    assert caught.value.seat == 2


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("bots/mine.py", "expected FILE.py:function"),
        ("bots/mine.py:other", "expected `def other(view, dice):`"),
        ("bots/mine.py:short", "expected `def short(view, dice):`"),
        ("bots/none.py:move", "bots/none.py"),
        ("bots/broken.py:move", "broken.py:1: SyntaxError"),
    ],
)
def test_a_bot_that_cannot_play_is_refused_before_a_log_is_made(player, words):
    bot("def short(view): ...\n"), bot("def move(:\n", "bots/broken.py")
    assert words in refused("run", "tictactoe", "--players", f"random,{player}", "--log", "m.jsonl")
    assert not Path("m.jsonl").exists()


def test_a_study_with_a_bot_is_the_same_in_one_process_and_in_two_and_spares_its_file():
    arguments = "simulate", "cards", "--players", f"{bot(FIRST.format('cards'))}:move,random", "--seed", 1
    one, two = (ok(*arguments, "--matches", 20, "--json", "--jobs", jobs) for jobs in (1, 2))
    assert (one, json.loads(one)["played"]) == (two, 20)
    refused(*arguments, "--csv", "bots/mine.py", "--force")
    assert b"def move" in read("bots/mine.py")


def test_the_help_of_a_game_lists_its_own_bots():
    assert "Its bots: random, greedy, strong, mcts." in ok("run", "cards", "--help")
    assert "Its bots: random, mcts." in ok("run", "tictactoe", "--help")


@pytest.mark.parametrize("name", ["cards", "skirmish", "party", "kuhn"])
def test_neither_the_view_nor_the_dice_of_a_bot_hold_the_seed(name):
    given = []

    def curious(view, dice):
        given.append(pickle.dumps((view, dice)))
        return ""

    match = start(name, seed="918273645", players=[curious] * load_game(name).seat_count)
    match.next_command()
    assert b"918273645" in pickle.dumps(Dice(match.seed))
    assert [b"918273645" in each for each in given] == [False]
