import os
from pathlib import Path

import pytest

from fourheroes.events.arena import AngelSpawned, AngelVisited
from fourheroes.replays import Log
from tests.helpers import DUEL, SAVED_AS, cases, cli, ok, read, refused, write

TYPED_AS = {
    "lower case": lambda text: text.lower().encode(),
    "upper case": lambda text: text.upper().encode(),
    "tabs": lambda text: text.replace(" ", "\t \t").encode(),
    "spaces at commas": lambda text: text.replace(",", " , ").encode(),
    "spaces between letters": lambda text: text.replace("LL", " L L").replace("R_", "R  _").encode(),
    "comments": lambda text: ("# 3 rounds\n" + text.replace("\n", " # né, 12\n")).encode(),
    "titles": lambda text: ("Duel, take 2\n2 heroes meet\n3x3 test\n1. The duel\n======\n" + text).encode(),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
}


@pytest.mark.parametrize("out", cases("arena/*.out"))
def test_the_official_cases(out):
    assert ok("run", "arena", out.with_suffix(".in"), "--log", "log").encode() == read(out)
    assert ok("replay", "log").encode() == read(out)
    assert "agrees" in ok("audit", "log", out)


@pytest.mark.parametrize("out", cases("arena-first-edition/*.out"))
def test_the_official_cases_of_the_first_edition(out):
    assert ok("run", "arena", out.with_suffix(".in"), "--first-edition") == out.read_text().rstrip("\n") + "\n"
    assert "agrees" in ok("audit", out.with_suffix(".in"), out, "--first-edition")


@pytest.mark.parametrize("form", SAVED_AS | TYPED_AS)
def test_a_scenario_as_people_save_it_gives_the_same_log(duel, form):
    ok("run", "arena", write("other.txt", (SAVED_AS | TYPED_AS)[form](DUEL)), "--log", "other.jsonl")
    assert read("other.jsonl") == read(duel)


def test_a_file_without_angel_lines_plays_without_them_and_says_so():
    result = cli("run", "arena", write("s", "1 1\nL\n1\nK 0 0\n1\n_\n"))
    assert result.out == "~~ Round 1 ~~\n\n~~ Results ~~\nK 0 0 900 0 0\n"
    assert "--first-edition" in result.err
    assert result.err.count("\n") == 1
    assert cli("run", "arena", "s", "--first-edition") == (0, "K 0 0 900 0 0\n", "")


def test_no_heroes_or_no_rounds_is_a_match_too():
    assert ok("run", "arena", write("s", "1 1\nL\n1\nW 0 0\n0\n")) == "~~ Results ~~\nW 0 0 400 0 0\n"
    feed = "~~ Round 1 ~~\nAngel Dracula was spawned at 0 0\n\n~~ Results ~~\n"
    assert ok("run", "arena", write("s", "1 1\nL\n0\n1\n1 Dracula,0,0\n")) == feed


def changed(line, text):
    lines = DUEL.splitlines()
    lines[line - 1 : line] = text.splitlines()
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        (changed(1, "2 2"), 3, "row 2 of 2 of the map"),
        (changed(1, "1 3"), 2, "2 letters"),
        (changed(1, "1"), 1, "rows and columns"),
        (changed(1, "1x2"), 1, "rows and columns"),
        (changed(1, "1 2 rows and columns"), 1, "rows and columns"),
        ("Dear reader,\nhello\n", 1, "no scenario"),
        (changed(1, "0 2"), 1, "1 to 4,000"),
        (changed(1, "1000000000 2"), 1, "1 to 4,000"),
        (changed(2, "LX"), 2, "unknown terrain 'X'"),
        (changed(3, "3"), 6, "hero 3 of 3"),
        (changed(3, "1"), 5, "the number of rounds, after 1 hero"),
        (changed(3, "-2"), 3, "from 0 to"),
        (changed(3, "999999999999"), 3, "from 0 to 200,000"),
        (changed(4, "Q 0 0"), 4, "unknown class 'Q'"),
        (changed(5, "P 0 2"), 5, "off the map"),
        (changed(5, "P -1 0"), 5, "off the map"),
        (changed(6, "4"), 10, "the moves of round 4 of 4"),
        (changed(6, "2"), 9, "the angels of round 1 of 2"),
        (changed(7, "R"), 7, "1 move, expected 2"),
        (changed(7, "R?"), 7, "unknown move '?'"),
        (changed(10, "2 DamageAngel,0,1"), 10, "lists 1 angel,"),
        (changed(10, "1 Cupid,0,1"), 10, "unknown angel 'Cupid'"),
        (changed(10, "1 Dracula,1,1"), 10, "off the map"),
        (changed(10, "1 Dracula,1"), 10, "Kind,row,column"),
        (changed(12, ""), 11, "the file ends here"),
        (changed(13, "0"), 13, "after the last of 3 rounds"),
        ("", 1, "the file ends here"),
        (bytes(range(256)) * 4, 1, ""),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", 1, ""),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_scenario_names_the_line_and_leaves_nothing_behind(content, line, message):
    error = refused("run", "arena", write("bad.txt", content), "--log", "log", "-o", "out")
    assert error.startswith(f"bad.txt:{line}: ")
    assert message in error
    assert "expected" in error
    assert os.listdir() == ["bad.txt"]


def test_a_folder_a_missing_file_and_an_endless_one_are_refused():
    Path("folder").mkdir()
    assert refused("run", "arena", "folder") == "folder:1: this is a folder, expected a text file\n"
    assert refused("run", "arena", "gone").startswith("gone:1: no such file")
    assert "too large" in refused("run", "arena", "/dev/zero")


def test_a_new_scenario_repeats_from_its_seed_and_its_angels_find_heroes():
    sizes = "--size", 30, "--heroes", 40, "--rounds", 25, "--angels", 4, "--seed", 3
    ok("new", "arena", *sizes)
    assert ok("new", "arena", *sizes, "-o", "-").encode() == read("arena.txt")
    assert "exists" in refused("new", "arena")
    ok("run", "arena", "arena.txt", "--log", "log")
    events = list(Log("log").events())
    assert (len(events[0].terrain), len(events[0].heroes), events[0].rounds) == (30, 40, 25)
    assert sum(isinstance(event, AngelSpawned) for event in events) == 100
    assert len({event.cause for event in events if isinstance(event, AngelVisited)}) > 50
