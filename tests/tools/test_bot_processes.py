"""Bots in processes of their own: from a Python file, or a program in any language."""

import json
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from fourheroes.replays import Log, start
from tests.helpers import PATIENCE, ROOT, apart, cli, ok, read, refused, spawn, wait_until, write
from tests.tools.hosting.serving import serving

FIRST_FREE = "def move(view, dice):\n    {}\n    return view.free[0]\n"
NOTE_THE_PROCESS = "import os\nprint(os.getpid(), file=open('pids', 'a'), flush=True)\n"

FAULTS = {
    "endless": ("while True: pass", "has not answered within 0.3 s", "out of time"),
    "dying": ("os._exit(3)", "ended with exit code 3", "bot failed"),
    "crashing": ("os.kill(os.getpid(), 9)", "was ended by a signal", "bot failed"),
    "flooding": ("print('x' * 2**21)", "floods its output", "bot failed"),
    "nonsense": ("print('fly') if __name__ == '__main__' else view.free.insert(0, 'fly')", "illegal", "bot failed"),
}


def program(name, on_turn="pass", before=""):
    """Write a program that runs a statement at each turn, and then plays the first legal command."""
    code = f"""#!{sys.executable} -Su
import json, sys, time
{NOTE_THE_PROCESS}{before}
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] == "Turn":
        {on_turn}
        print(turn["legal"][0])
"""
    os.chmod(write(name, code), 0o755)
    return f"exec:{name}"


def python_file(name, on_turn="pass", before=""):
    return write(f"{name}.py", NOTE_THE_PROCESS + before + "\n" + FIRST_FREE.format(on_turn)) + ":move"


def process_ids():
    return [int(line) for line in read("pids").split()] if Path("pids").exists() else []


def is_running(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    return True


def tournament(players, *more):
    return json.loads(ok("tournament", "tictactoe", "--players", players, "--seed", 1, "--json", "--jobs", 1, *more))


EITHER_KIND = pytest.mark.parametrize("make", [python_file, program])


@EITHER_KIND
def test_one_process_plays_all_the_matches_and_ends_with_the_command(make):
    assert tournament(f"{make('bot')},random", "--matches", 6)["played"] == 6
    (process_id,) = process_ids()
    assert process_id != os.getpid()
    assert not is_running(process_id)


@EITHER_KIND
def test_each_seat_has_a_process_of_its_own(make):
    ok("run", "tictactoe", "--players", f"{make('bot')},{make('bot')}")
    assert len(process_ids()) == 2


@EITHER_KIND
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_bot_forfeits_and_is_started_again(make, fault):
    statement, _, reason = FAULTS[fault]
    result = tournament(f"Bad={make('bot', statement)},random", "--matches", 2, "--move-time", 0.3, "--keep-logs", "k")
    assert [(each["name"], each["forfeits"]) for each in result["ratings"]] == [("random", 0), ("Bad", 2)]
    assert [Log(path).outcome.reason for path in Path("k").iterdir()] == [reason] * 2
    assert len(process_ids()) == 2
    assert not any(map(is_running, process_ids()))


@EITHER_KIND
@pytest.mark.parametrize("fault", FAULTS)
def test_in_another_command_a_fault_names_the_bot_the_seed_and_the_step(make, fault):
    statement, words, _ = FAULTS[fault]
    result = cli(
        "run", "tictactoe", "--players", f"random,Bad={make('bot', statement)}", "--seed", 7, "--move-time", 0.3
    )
    message, repeat = result.err.splitlines()[-2:]
    assert result.code == 2
    assert words in message
    assert "in step 2 of tictactoe, as Bad=" in message
    assert message.endswith("in seat 2, with the seed 7)")
    assert "--move-time 0.3" in repeat


@EITHER_KIND
def test_the_start_of_a_bot_does_not_count_towards_its_move(make):
    ok(
        "run",
        "tictactoe",
        "--players",
        f"{make('bot', before='import time; time.sleep(1)')},random",
        "--move-time",
        0.5,
    )


def test_a_program_that_never_reads_is_waited_for_only_once(monkeypatch):
    monkeypatch.setattr("fourheroes.core.bots.program_session.SECONDS_TO_START_A_PROGRAM", 0.4)
    players = f"{program('deaf', before='time.sleep(1000)')},random"
    first, second = (cli("run", "tictactoe", "--players", players, "--move-time", 0.1).err for _ in range(2))
    assert "has not begun to read its input within 0.4 s" in first
    assert "has not begun to read its input within 0.1 s" in second


def test_what_a_bot_prints_goes_to_standard_error():
    bot = python_file("bot", "print('thinking'); os.write(1, b'native\\n')", before="print('loading')")
    result = apart("tournament", "tictactoe", "--players", f"{bot},random", "--matches", 4, "--json", "--jobs", 2)
    assert json.loads(result.out)["played"] == 4
    assert {"loading", "thinking", "native"} <= set(result.err.split())


def test_a_bot_cannot_read_what_the_person_types():
    bot = python_file("bot", "assert __import__('sys').stdin.read() == ''")
    assert apart("play", "tictactoe", "--players", f"{bot},human", "--log", "m.jsonl", stdin="9\n8\n").code == 0
    assert Log("m.jsonl").outcome.winner == 1


def bot_with_neighbours():
    Path("mine/parts").mkdir(parents=True)
    write("mine/parts/__init__.py", "from .picking import pick")
    write("mine/parts/picking.py", "from loose import late\ndef pick(items): return items[late.PLACE]")
    Path("mine/loose").mkdir()
    write("mine/loose/late.py", "PLACE = 0")
    return write("mine/bot.py", "def move(view, dice):\n    import parts\n    return parts.pick(view.free)") + ":move"


def test_a_bot_imports_its_neighbours_also_where_their_files_are_missing():
    match = start("tictactoe", players=[bot_with_neighbours(), "random"])
    shutil.rmtree("mine")
    assert match.play_next().command == "1"


def test_a_fault_in_a_neighbour_names_that_file():
    bot = bot_with_neighbours()
    write("mine/loose/late.py", "PLACE = 99")
    assert "picking.py:2: IndexError" in cli("run", "tictactoe", "--players", f"{bot},random").err


def test_a_bot_that_iterates_over_a_set_repeats_its_match():
    bot = write("bot.py", "def move(view, dice): return next(iter(set(view.free)))") + ":move"
    assert len({ok("run", "tictactoe", "--players", f"{bot},{bot}", "--seed", 1) for _ in range(3)}) == 1


def test_a_bot_from_a_file_has_the_same_dice_as_in_this_process():
    write("bot.py", "def move(view, dice): return dice.choice(view.free)")
    matches = [
        start("tictactoe", players=[bot] * 2, seed=3) for bot in ("bot.py:move", lambda v, dice: dice.choice(v.free))
    ]
    assert len({tuple(step.command for step in match.play_out().journal.steps()) for match in matches}) == 1


RECORDING = "class Tee:\n    def __iter__(self):\n        for line in sys.__stdin__:\n"
RECORDING += "            print(line, end='', file=open('input', 'a'), flush=True); yield line\nsys.stdin = Tee()"


def copy_and_turns():
    lines = read("input").splitlines(keepends=True)
    turns = [line for line in lines if line.startswith(b'{"type":"Turn",')]
    return b"".join(line for line in lines if line not in turns), [json.loads(line) for line in turns]


def test_a_program_reads_its_seats_copy_and_a_line_for_each_turn():
    players = f"random,{program('bot', before=RECORDING)}"
    ok("run", "cards", "--hidden", "--players", players, "--log", "m.jsonl")
    ok("redact", "m.jsonl", "--seat", 2, "-o", "copy.jsonl")
    copy, turns = copy_and_turns()
    assert copy == read("copy.jsonl")
    assert Log("m.jsonl").seed.encode() not in read("input")
    steps = list(Log("m.jsonl").steps())
    for turn in turns:
        assert turn.keys() == {"type", "step", "seat", "legal", "view", "seed"}
        assert (turn["seat"], turn["view"]["enemy"]["hand"]) == (2, [])
        assert steps[turn["step"] + 1].command == turn["legal"][0]
    assert len({turn["seed"] for turn in turns}) == len(turns) > 1


def test_a_program_plays_a_hosted_seat_through_join():
    with serving("tictactoe", players=["random", "human"]) as host:
        ok("join", host.links[2], "--players", program("bot", before=RECORDING), "--log", "copy.jsonl")
    assert copy_and_turns()[0] == read("copy.jsonl")


def test_a_program_may_end_after_each_match():
    ending = "sys.stdin = __import__('itertools').takewhile(lambda line: '\"Ending\"' not in line, sys.stdin)"
    result = tournament(f"{program('bot', before=ending)},random", "--matches", 6)
    assert [each["forfeits"] for each in result["ratings"]] == [0, 0]


def test_a_log_never_starts_the_program_that_it_names():
    cli("play", "tictactoe", "--players", f"human,{program('bot')}", "--log", "m.jsonl")
    assert "say who plays on with --players" in refused("resume", "m.jsonl")
    assert process_ids() == []


@pytest.mark.parametrize(
    ("content", "mode", "words"),
    [(None, 0, "no such program"), ("#!/bin/sh\n", 0o644, "chmod +x"), ("#!/bin/sh\r\n", 0o755, "Windows line ending")],
)
def test_a_program_that_cannot_be_run_is_an_error_and_no_forfeit(content, mode, words):
    if content:
        os.chmod(write("bot", content), mode)
    assert words in refused("tournament", "tictactoe", "--players", "exec:./bot,random", "--jobs", 1)


@pytest.mark.skipif(not shutil.which("jq"), reason="jq is not installed")
def test_the_example_that_is_not_in_python_plays():
    bot = f"exec:{ROOT / 'examples/bots/first_legal.sh'}"
    ok("run", "tictactoe", "--players", f"{bot},{bot}", "--log", "m.jsonl")
    assert ok("replay", "m.jsonl", "--commands").split() == list("1234567")


def has_ended(process_id):
    """Without a parent, a killed process may stay in the table of processes, as a zombie."""
    status = os.popen(f"ps -o stat= -p {process_id}").read().strip()
    return not status or status.startswith("Z")


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("jobs", [1, 2])
def test_no_process_outlives_a_command_that_is_stopped(jobs, stop):
    forking = "os.fork() or print(os.getpid(), file=open('pids', 'a'), flush=True); open('busy', 'w'); time.sleep(999)"
    players = f"{python_file('bot', forking, 'import time')},random"
    with spawn("tournament", "tictactoe", "--players", players, "--jobs", jobs) as command:
        wait_until(Path("busy").exists)
        command.send_signal(stop)
        command.communicate(timeout=PATIENCE)
    wait_until(lambda: all(map(has_ended, process_ids())))
