"""No acknowledged step is lost when another program replaces, changes or deletes a log that is being written."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from fourheroes.replays import Log, LogError, resume, start, verify
from tests.helpers import ok, read, spawn, write

MOVES = ["1", "4", "2", "5", "3"]


def replace_with_a_copy(path):
    """Replace a file as an editor, rsync or git does."""
    shutil.copy(path, "draft")
    os.replace("draft", path)


def replace_with_its_start(path):
    os.replace(write("draft", b"".join(read(path).splitlines(keepends=True)[:3])), path)


def commands_in(path):
    assert verify(path).ok
    return [step.command for step in Log(path).steps()][1:]


def two_moves_played(log="m.jsonl", **options):
    return start("tictactoe", players=["human", "human"], log=log, **options).play_all(MOVES[:2])


LOSSES = {
    "deleted": os.unlink,
    "renamed": lambda path: os.rename(path, "elsewhere"),
    "replaced with an older copy": replace_with_its_start,
    "emptied in place": lambda path: write(path, ""),
    "changed in place": lambda path: write(path, read(path).replace(b"human", b"robot")),
    "added to": lambda path: write(path, read(path) + b"a note\n"),
}


@pytest.mark.parametrize("sync", [True, False])
@pytest.mark.parametrize("change", [replace_with_a_copy, lambda path: write(path, read(path))])
def test_a_writer_goes_on_in_an_identical_copy_and_holds_its_lock(change, sync):
    match = two_moves_played(sync=sync)
    change("m.jsonl")
    match.play(MOVES[2])
    with pytest.raises(LogError, match="one writer at a time"), resume("m.jsonl"):
        pass
    match.play_all(MOVES[3:])
    assert commands_in("m.jsonl") == MOVES
    assert os.listdir() == ["m.jsonl"]


def test_a_step_is_not_lost_if_the_log_is_replaced_while_that_step_is_written(monkeypatch):
    match, real_write = two_moves_played(), os.write

    def replace_and_write(descriptor, data):
        monkeypatch.setattr(os, "write", real_write)
        replace_with_a_copy("m.jsonl")
        return real_write(descriptor, data)

    monkeypatch.setattr(os, "write", replace_and_write)
    match.play(MOVES[2])
    assert commands_in("m.jsonl") == MOVES[:3]


@pytest.mark.parametrize("loss", LOSSES)
def test_a_writer_whose_log_is_lost_refuses_the_step_and_goes_on_under_a_new_name(loss):
    match, heard = two_moves_played(), []
    match.subscribe(heard.append)
    os.utime("m.jsonl", (1, 1))
    match.journal.steps()
    LOSSES[loss]("m.jsonl")
    left_there = read("m.jsonl") if os.path.exists("m.jsonl") else None
    with pytest.raises(LogError, match=r"up to step 2 is now saved in m-rescued\.jsonl"):
        match.play(MOVES[2])
    assert heard == []
    assert commands_in("m-rescued.jsonl") == MOVES[:2]
    match.play_all(MOVES[2:])
    assert commands_in("m-rescued.jsonl") == MOVES
    assert left_there == (read("m.jsonl") if os.path.exists("m.jsonl") else None)


@pytest.mark.parametrize("sync", [True, False])
def test_closing_a_match_whose_log_is_deleted_saves_it_without_replacing_a_file(sync):
    match = two_moves_played(sync=sync)
    write("m-rescued.jsonl", "mine")
    os.unlink("m.jsonl")
    with pytest.raises(LogError, match=r"m-rescued-2\.jsonl"):
        match.close()
    assert commands_in("m-rescued-2.jsonl") == MOVES[:2]
    assert read("m-rescued.jsonl") == b"mine"


@pytest.mark.parametrize("content", ["", "another program's data\n" * 200])
def test_a_writer_without_sync_whose_file_is_overwritten_does_not_claim_to_have_saved_the_match(content):
    match = two_moves_played(sync=False)
    write("m.jsonl", content)
    with pytest.raises(LogError, match="could not be saved"):
        match.play(MOVES[2])
    assert os.listdir() == ["m.jsonl"]
    assert read("m.jsonl").decode() == content


def test_a_match_whose_folder_is_deleted_is_saved_among_the_temporary_files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    os.mkdir("games")
    match = two_moves_played("games/m.jsonl")
    shutil.rmtree("games")
    with pytest.raises(LogError) as refusal:
        match.play(MOVES[2])
    (rescued,) = tmp_path.glob("*/m-rescued.jsonl")
    assert str(rescued) in str(refusal.value)
    assert commands_in(rescued) == MOVES[:2]


@pytest.mark.parametrize(
    ("change", "more", "saved_in", "steps"),
    [
        (replace_with_a_copy, "4\n2\n", "m.jsonl", 3),
        (os.unlink, "4\n2\n", "m-rescued.jsonl", 1),
        (os.unlink, "quit\n", "m-rescued.jsonl", 1),
    ],
)
def test_play_names_a_file_that_holds_the_steps_that_it_calls_saved(change, more, saved_in, steps):
    with spawn("play", "tictactoe", "--players", "human,human", "--log", "m.jsonl") as process:
        print("1", file=process.stdin, flush=True)
        while "O to move" not in process.stdout.readline():
            assert process.poll() is None
        change("m.jsonl")
        notes = process.communicate(more)[1]
    assert f"Saved after step {steps}. To go on: fourheroes resume {saved_in}\n" in notes
    assert commands_in(saved_in) == MOVES[:steps]
    assert process.returncode == (0 if saved_in == "m.jsonl" else 2)


def test_a_lock_file_that_was_there_before_is_not_removed(monkeypatch):
    monkeypatch.setattr("fourheroes.replays.storage.locking.LOCKS_BLOCK_READERS", True)
    write("m.jsonl.lock", "mine")
    ok("run", "pig", "--log", "m.jsonl")
    assert Path("m.jsonl.lock").read_text() == "mine"
