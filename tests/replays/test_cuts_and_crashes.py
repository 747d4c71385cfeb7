"""A log survives being cut, a killed writer and a full disk."""

import errno
import os
import random
import resource
import time
from itertools import accumulate
from pathlib import Path

import pytest

from fourheroes.core import load_game, prepare
from fourheroes.replays import Log, LogError, Timeline, load, record, resume, save, verify, why
from tests.helpers import DUEL, cli, ok, read, refused, spawn, write, write_anew

COMMANDS = ["R_ DamageAngel,0,1", "__", "__ Spawner,0,1"]


def step_ends(data):
    """Where each Commit line ends, without its newline."""
    lines = data.splitlines(keepends=True)
    return [end - 1 for line, end in zip(lines, accumulate(map(len, lines)), strict=True) if b'"Commit"' in line]


@pytest.mark.slow
def test_a_log_cut_at_any_byte_opens_as_its_whole_steps_and_resumes_to_the_same_bytes(duel, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    whole = read(duel)
    ends = step_ends(whole)
    for size in range(len(whole) + 1):
        write_anew("cut", whole[:size])
        steps = sum(end <= size for end in ends)
        if steps == 0:
            with pytest.raises(LogError, match=r"cut:\d+: .*(empty|cut off|ends within step 0)"):
                Log("cut").at()
            continue
        log, torn = Log("cut"), whole[ends[steps - 1] + 1 : size]
        assert (log.at().step.number, bool(log.torn)) == (steps - 1, bool(torn))
        with resume("cut") as match:
            match.play_all(COMMANDS[steps - 1 :])
        assert read("cut") == whole
        if torn:
            assert read("cut.torn") == torn
            os.unlink("cut.torn")
    assert not Path("cut.torn").exists()


def test_each_command_says_what_it_does_with_a_torn_write(duel):
    write("cut", read(duel)[:-200])
    assert "torn write" in cli("replay", "cut").err
    assert cli("replay", "cut").out == ok("replay", duel, "--step", 2)
    assert cli("verify", "cut").code == 1
    write("cut.torn", "an earlier one")
    assert ".torn" in cli("resume", "cut", stdin=COMMANDS[2]).err
    assert (read("cut"), read("cut.torn")) == (read(duel), b"an earlier one")
    assert read("cut-2.torn").startswith(b'{"type":"Command"')


def test_a_whole_line_after_the_last_commit_that_does_not_decode_is_damage(duel):
    write("bad", read(duel) + b"oops\n")
    assert "not JSON" in refused("resume", "bad")
    assert read("bad") == read(duel) + b"oops\n"


def test_resume_refuses_a_scenario_that_is_not_the_logs(duel):
    ok("fork", duel, "--step", 1, "-o", "half")
    before = read("half")
    assert "heroes.0.col is 1, expected 0" in refused("resume", "half", write("s", DUEL.replace("K 0 0", "K 0 1")))
    assert "step 1 has another command" in refused("resume", "half", write("s", DUEL.replace("R_", "_L")))
    assert read("half") == before


@pytest.mark.slow
def test_a_run_killed_at_random_moments_loses_no_round_that_it_printed():
    ok("new", "arena", "--seed", 1, "--size", 30, "--heroes", 200, "--rounds", 150, "--angels", 12)
    output, chance = ok("run", "arena", "arena.txt", "--log", "whole"), random.Random(1)
    for attempt in range(5):
        with spawn("run", "arena", "arena.txt", "--log", attempt) as process:
            told = "".join(process.stdout.readline() for _ in range(chance.randrange(1, 1500)))
            time.sleep(chance.random() / 100)
            process.kill()
            told += process.stdout.read()
        assert told.count("~~ Round") <= Log(str(attempt)).at().step.number < 150
        assert ok("resume", attempt, "arena.txt") == output
        assert read(str(attempt)) == read("whole")


@pytest.mark.parametrize("room", [0, 40])
@pytest.mark.parametrize("failing", range(4))
def test_a_disk_that_fills_at_any_write_loses_no_step_that_anyone_heard_of(duel, monkeypatch, failing, room):
    real, writes, heard = os.write, iter(range(99)), []

    def write_until_full(descriptor, data):
        if next(writes) != failing:
            return real(descriptor, data)
        real(descriptor, data[:room])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "write", write_until_full)
    game = load_game("arena")
    opening = prepare(game, "duel.txt").opening
    if failing == 0:
        with pytest.raises(LogError, match="no space left"), record(game, opening, "log"):
            pass
        assert not Path("log").exists()
        return
    with record(game, opening, "log") as match:
        match.subscribe(heard.append, catch_up=True)
        with pytest.raises(LogError, match="no space left"):
            match.play_all(COMMANDS)
        assert verify("log").ok
        assert (match.step, match.state, heard) == (failing - 1, Log("log").at().state, list(Log("log").events()))
        match.play_all(COMMANDS[failing - 1 :])
    assert read("log") == read(duel)


def test_a_real_limit_on_the_files_size_stops_the_run_at_a_whole_step(duel):
    limit = step_ends(read(duel))[1] + 100
    with spawn(
        "run",
        "arena",
        "duel.txt",
        "--log",
        "log",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    ) as process:
        out, err = process.communicate()
    assert (process.returncode, out.count("Round"), err) == (2, 1, "log: cannot write the log: file too large\n")
    assert (verify("log").ok, verify("log").step) == (True, 1)


def test_a_save_that_fails_leaves_the_log_that_it_would_have_replaced(duel, monkeypatch):
    def full(descriptor, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    before, match = read(duel), load(duel)
    monkeypatch.setattr(os, "write", full)
    with pytest.raises(LogError):
        save(match, duel, force=True)
    assert (read(duel), sorted(os.listdir())) == (before, ["duel.jsonl", "duel.txt"])


def test_a_second_writer_is_refused_under_any_name(duel):
    with spawn("play", "arena", "duel.txt", "--log", "live") as first:
        assert "seed" in first.stderr.readline()
        os.symlink("live", "alias")
        before = read("live")
        assert "another process is writing" in refused("resume", "alias")
        assert "another process is writing" in refused("run", "arena", "duel.txt", "--log", "live", "--force")
        assert "another process is writing" in refused("run", "arena", "duel.txt", "-o", "live", "--force")
        assert "another process is writing" in refused("new", "arena", "-o", "live", "--force")
        assert read("live") == before
        first.kill()
    ok("resume", "live")


def test_follow_prints_a_match_while_another_process_writes_it(duel):
    with spawn("replay", "live", "--follow") as follower, spawn("play", "arena", "duel.txt", "--log", "live") as player:
        print(COMMANDS[0], file=player.stdin, flush=True)
        first = follower.stdout.readline()
        player.communicate("\n".join(COMMANDS[1:]))
        assert first + follower.stdout.read() == ok("replay", duel)
    assert follower.returncode == 0


@pytest.mark.parametrize(
    "command",
    [
        ["impact", "cut"],
        ["impact", "cut", "--json"],
        ["replay", "cut", "--json"],
        ["replay", "cut", "--events"],
        ["audit", "cut"],
        ["why", "cut", 3],
        ["diff", "cut", "duel.jsonl"],
        ["redact", "cut", "--seat", "spectator", "-o", "copy"],
        ["view", "cut", "-o", "page.html"],
    ],
    ids=lambda command: " ".join(map(str, command)),
)
def test_every_command_that_reads_a_log_to_its_end_says_once_that_it_is_cut(duel, command, caplog):
    write("cut", read(duel)[:-200])
    assert cli(*command).err.count("torn write") == 1
    assert caplog.messages == []


@pytest.mark.parametrize("reader", [load, Timeline, lambda path: list(Log(path)), lambda path: why(path, 3)])
def test_every_reader_in_python_says_once_that_a_log_is_cut(duel, reader, caplog):
    write("cut", read(duel)[:-200])
    reader("cut")
    assert ["the log is cut" in message for message in caplog.messages] == [True]
