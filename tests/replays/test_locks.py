"""Locks and folders on other systems, with stand-ins for them."""

import builtins
import errno
import os
import stat

import filelock
import pytest

from tests.helpers import cli, ok, read, refused, write


@pytest.fixture
def windows(monkeypatch):
    """A lock there keeps every other handle from reading its file, and an open file cannot be replaced."""
    real_lock, real_open, real_replace, locked = filelock.lock_descriptor, open, os.replace, {}

    def is_locked(path):
        for descriptor, status in locked.items():
            try:
                if os.path.samestat(os.fstat(descriptor), status) and os.path.samestat(os.stat(path), status):
                    return True
            except OSError:
                continue
        return False

    def lock(descriptor, **options):
        locked[descriptor] = os.fstat(descriptor)
        return real_lock(descriptor, **options)

    def guarded_open(path, mode="r", *arguments, **options):
        if mode.startswith("r") and is_locked(path):
            raise PermissionError(errno.EACCES, "Another process has locked a portion of the file")
        return real_open(path, mode, *arguments, **options)

    def replace(source, target):
        if is_locked(source) or is_locked(target):
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        real_replace(source, target)

    monkeypatch.setattr(filelock, "lock_descriptor", lock)
    monkeypatch.setattr(builtins, "open", guarded_open)
    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr("fourheroes.replays.storage.locking.LOCKS_BLOCK_READERS", True)


def test_where_a_lock_blocks_readers_a_log_is_resumed_followed_and_replaced_and_has_one_writer(duel, windows):
    from fourheroes.replays import resume

    ok("fork", duel, "--step", 1, "-o", "log")
    with resume("log") as match:
        match.play("__")
        assert ok("replay", "log", "--follow", "--step", 2) == ok("replay", duel, "--step", 2)
        assert "another process is writing" in refused("resume", "log")
    ok("resume", "log", "duel.txt")
    assert read("log") == read(duel)
    ok("run", "pig", "--log", "log", "--force")
    assert sorted(os.listdir()) == ["duel.jsonl", "duel.txt", "log"]


def test_the_stand_in_would_catch_a_lock_on_the_log_itself(duel, windows, monkeypatch):
    monkeypatch.setattr("fourheroes.replays.storage.locking.LOCKS_BLOCK_READERS", False)
    assert "locked a portion" in refused("resume", duel)


def test_where_locks_are_not_supported_no_empty_log_is_left(monkeypatch):
    def unsupported(descriptor, **options):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(filelock, "lock_descriptor", unsupported)
    assert "cannot lock a file (no locks available)" in cli("run", "pig", "--seed", 1, "--log", "log").err
    assert os.listdir() == []
    assert cli("run", "pig", "--log", write("old", "mine"), "--force").code == 2
    assert (os.listdir(), read("old")) == (["old"], b"mine")


def test_a_new_logs_folder_is_synced_once_the_log_is_in_it(monkeypatch):
    synced = []

    def fsync(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            synced.append(os.listdir(descriptor))

    monkeypatch.setattr(os, "fsync", fsync)
    os.mkdir("logs")
    ok("run", "pig", "--log", "logs/new")
    assert synced == [["new"]]
