"""No command replaces a file unasked, or leaves one half written."""

import os
import re
import resource
import signal
import stat
import time
from pathlib import Path

import pytest

from tests.helpers import DUEL, ok, read, refused, spawn, write

WRITERS = {
    "run -o": ["run", "arena", "duel.txt", "-o"],
    "run --log": ["run", "arena", "duel.txt", "--log"],
    "view": ["view", "duel.jsonl", "-o"],
    "csv": ["simulate", "pig", "--matches", 2, "--jobs", 1, "--csv"],
    "html": ["simulate", "pig", "--matches", 2, "--jobs", 1, "--html"],
    "fork": ["fork", "duel.jsonl", "--step", 1, "-o"],
    "fork --instead": ["fork", "duel.jsonl", "--step", 0, "--instead", "__", "-o"],
    "new": ["new", "arena", "-o"],
    "play": ["play", "pig", "--log"],
}
each_writer = pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)


@each_writer
def test_a_file_with_content_is_refused_before_any_work(duel, command):
    assert (
        refused(*command, write("mine", DUEL)) == "mine: this file exists; name another, or replace it with --force\n"
    )
    assert read("mine") == DUEL.encode()


@each_writer
def test_an_empty_file_needs_no_force(duel, command):
    ok(*command, write("empty", ""))
    assert read("empty")


@each_writer
def test_with_force_a_file_keeps_its_mode_and_a_link_to_it_stays_a_link(duel, command):
    os.chmod(write("mine", "old"), 0o604)
    os.symlink("mine", "link")
    ok(*command, "link", "--force")
    assert read("mine") != b"old"
    assert (stat.S_IMODE(os.stat("mine").st_mode), os.path.islink("link")) == (0o604, True)
    assert sorted(os.listdir()) == ["duel.jsonl", "duel.txt", "link", "mine"]


@pytest.mark.slow
@each_writer
@pytest.mark.parametrize("old", [None, "old"])
def test_a_full_disk_leaves_what_was_there(duel, command, old):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60, 60))

    if old:
        write("mine", old)
    before = {name: read(name) for name in os.listdir()}
    with spawn(*command, "mine", "--force", preexec_fn=little_room) as process:
        _, err = process.communicate("")
    assert (process.returncode, "mine: cannot write" in err, "file too large" in err) == (2, True, True)
    assert {name: read(name) for name in os.listdir()} == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_leaves_the_old_output(stop):
    arguments = "run", "party", "--fights", 100_000, "--seed", 1, "--log", "log", "-o", write("out", "old"), "--force"
    with spawn(*arguments) as process:
        while not os.path.exists("log") or os.path.getsize("log") < 200_000:
            time.sleep(0.02)
        process.send_signal(stop)
        process.communicate()
    assert (process.returncode, read("out"), sorted(os.listdir())) == (130, b"old", ["log", "out"])


def test_a_study_refuses_a_folder_that_holds_any_of_its_logs():
    Path("logs").mkdir()
    write("logs/pig-1-7.jsonl", "mine")
    arguments = "simulate", "pig", "--seed", 1, "--jobs", 1, "--keep-logs", "logs", "--matches"
    assert "pig-1-7.jsonl: this file exists" in refused(*arguments, 8)
    assert os.listdir("logs") == ["pig-1-7.jsonl"]
    # A smaller study would not replace that log, but it would pass for one of its own.
    assert "pig-1-7.jsonl: this file exists" in refused(*arguments, 7)


def test_a_device_is_simply_written_to():
    assert ok("run", "pig", "-o", os.devnull) == ""
    assert stat.S_ISCHR(os.stat(os.devnull).st_mode)


@pytest.mark.parametrize(
    ("game", "players"), [("cards", "greedy,greedy"), ("skirmish", "greedy,greedy"), ("party", "greedy")]
)
def test_line_mode_has_better_words_than_the_output_that_people_keep(game, players):
    options = ["--players", players, "--seed", 1, *(["--fights", 1] if game == "party" else [])]
    rough = re.compile(r"(leaving|health) -[0-9]|\(s\)")
    assert rough.search(ok("run", game, *options))
    assert not rough.search(ok("play", game, *options))
