"""What is done to a log is found, named, and never a crash."""

import gzip
import json
import os
import re
from functools import cache
from pathlib import Path

import hypothesis
import pytest
from hypothesis import strategies as st

from fourheroes.replays import LogError, verify
from fourheroes.replays.saving import log_bytes
from tests.helpers import GAMES, cli, forge, ok, played, read, rechain, refused, started, write, write_anew


def problem(data):
    try:
        return verify(write_anew("changed", data)).problem
    except LogError as error:
        return error


def names_line(found, line):
    span = re.search(r"lines (\d+) to (\d+)", found.problem)
    return found.line == line or (span and int(span[1]) <= line <= int(span[2]))


@pytest.mark.slow
@pytest.mark.parametrize("bit", range(8))
def test_any_flipped_bit_is_found_with_its_line_or_its_steps_lines(bit):
    match = started("pig")[0].play_all(["roll"] * 4)
    whole = b"".join(log_bytes(match))
    assert problem(whole) is None
    for place in range(len(whole)):
        found = problem(whole[:place] + bytes([whole[place] ^ 1 << bit]) + whole[place + 1 :])
        assert found, place
        assert names_line(found, whole.count(b"\n", 0, place) + 1), (place, str(found))


def test_dropped_doubled_and_swapped_lines_are_found(duel):
    lines = read(duel).splitlines(keepends=True)
    for at in range(len(lines)):
        changes = [lines[:at] + lines[at + 1 :], lines[: at + 1] + lines[at:]]
        changes += [[*lines[:at], lines[at + 1], lines[at], *lines[at + 2 :]]] if at + 1 < len(lines) else []
        for changed in changes:
            found = problem(b"".join(changed))
            assert found, at
            assert names_line(found, at + 1) or names_line(found, at + 2) or names_line(found, at), (at, str(found))


def test_an_edited_figure_with_a_recomputed_chain_is_caught_by_the_rules(duel):
    forged, line = forge(duel, "AbilityHit", damage=254)
    assert cli("replay", forged).code == 0
    assert cli("verify", forged)[:2] == (1, f"{forged}:{line}: AbilityHit 6: damage is 254, but the rules give 253\n")
    found = json.loads(cli("verify", forged, "--json").out)["logs"][0]["problem"]
    assert (found["line"], found["field"], found["recorded"], found["expected"]) == (line, "damage", 254, 253)
    assert "damage is 254" in refused("resume", forged)


def test_an_edited_figure_without_a_new_chain_is_named_too(duel):
    found = problem(read(duel).replace(b'"damage":253', b'"damage":254'))
    assert "damage is 254, but the rules give 253; the hash of step 1 does not match" in found.problem


def test_a_log_cut_at_a_step_is_caught_by_its_head(duel):
    head = ok("verify", duel).split()[-1]
    assert head == json.loads(read(duel).splitlines()[-1])["hash"]
    ok("fork", duel, "--step", 2, "-o", "short")
    assert [cli("verify", log, "--head", head.upper()).code for log in (duel, "short")] == [0, 1]


def test_the_chain_is_as_the_format_describes_it(duel):
    assert rechain(read(duel).splitlines()) == read(duel)


@pytest.mark.parametrize(
    "stored",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: b"\n" + data.replace(b"\n", b"\n\r\n"),
        lambda data: data.rstrip(),
        gzip.compress,
    ],
)
def test_a_log_as_editors_and_git_leave_it_is_the_same_log(duel, stored):
    write("other", stored(read(duel)))
    assert ok("verify", "other").split(":")[1] == ok("verify", duel).split(":")[1]
    assert ok("why", "other", 20) == ok("why", duel, 20)
    ok("fork", "other", "--step", 1, "-o", "fork")
    ok("resume", "fork", "duel.txt")
    assert verify("fork").head == verify(duel).head


def test_line_numbers_count_empty_lines(duel):
    forged, line = forge(duel, "HeroMoved", hero=9)
    assert f":{2 * line - 1}: " in str(problem(read(forged).replace(b"\n", b"\n\n")))


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        ("Log", {"version": 3}, "version 3 is newer"),
        ("Log", {"game": "chess"}, "unknown game 'chess'"),
        ("Log", {"seed": 7}, "seed is 7, expected text"),
        ("HeroMoved", {"type": "HeroFlew"}, "'HeroFlew' is not an event of this game"),
        ("HeroMoved", {"row": "0"}, "HeroMoved.row is '0', expected a whole number"),
        ("HeroMoved", {"row": 10**30}, "expected a whole number"),
        ("HeroMoved", {"hero": 2}, "hero is 2, but (no unit with that id exists|the rules give 0)"),
        ("HeroDied", {"killer": -1}, "killer is -1, but (no unit with that id exists|the rules give 0)"),
        ("MatchStarted", {"rounds": 10**9}, "rounds is 1000000000"),
        ("MatchStarted", {"terrain": []}, "terrain is no map"),
        ("Command", {"text": 5}, "text is 5"),
    ],
)
def test_a_forged_line_gets_a_clear_message_from_every_reader(duel, kind, change, message):
    forged, line = forge(duel, kind, **change)
    for command in ["verify"], ["replay"], ["replay", "--json"], ["audit"], ["resume"]:
        result = cli(command[0], forged, *command[1:])
        assert result.code in (1, 2)
        assert re.search(f"{forged}:{line}: .*{message}", result.out + result.err)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda log: b"", "the file is empty"),
        (lambda log: b"1 2\nLL\n", "not a fourheroes log"),
        (lambda log: bytes(range(256)) * 99, "not a fourheroes log"),
        (lambda log: log.decode().encode("utf-16"), "UTF-16"),
        (lambda log: gzip.compress(log)[:-30], "gzip data is damaged"),
        (lambda log: log + b"[" * 100_000 + b"\n", "not JSON"),
        (lambda log: log + b"x" * 40 * 2**20, "too large"),
        (lambda log: gzip.compress(log + b"\n" * 10**7), "too large"),
    ],
)
def test_a_file_that_is_no_log_or_is_absurd_is_refused(duel, content, message):
    assert message in refused("replay", write("bad", content(read(duel))), "--json")


def test_a_pipe_is_refused_without_waiting_and_a_gzipped_log_is_not_resumed(duel):
    os.mkfifo("pipe")
    assert "pipe" in refused("replay", "pipe")
    assert "unpack it" in refused("resume", write("log.gz", gzip.compress(read(duel))))


def test_verify_reports_each_log_of_a_folder(duel):
    Path("logs/deep").mkdir(parents=True)
    write("logs/a.jsonl", read(duel))
    forge(duel, "HeroMoved", "logs/b.jsonl", col=0)
    write("logs/deep/c.jsonl.gz", gzip.compress(read(duel)))
    result = cli("verify", "logs")
    assert (result.code, [": ok" in line for line in result.out.splitlines()]) == (1, [True, False, True])
    Path("empty").mkdir()
    mixed = cli("verify", "gone", "empty", "logs")
    assert (mixed.code, mixed.out, mixed.err.count("\n")) == (2, result.out, 2)


@cache
def lines_of(name):
    choices = {"party": {"fights": 1}, "skirmish": {"players": ["greedy", "random"]}}.get(name, {})
    return b"".join(log_bytes(played(name, **choices))).splitlines()


def places(data, path=()):
    """Every path into parsed JSON."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*path, key)
        yield from places(value, (*path, key))


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_no_command_fails_in_an_unforeseen_way_on_a_mutated_log(name):
    write("original", rechain(lines_of(name)))
    numbers = st.integers(-3, 30) | st.sampled_from([10**6, 2**53 - 1, -(2**53) + 1])
    words = st.sampled_from(["", "x", "Knight", "Ninja", "mage", "line", "attack 1", "nan", "\x1b[2J"])

    @hypothesis.settings(max_examples=int(os.environ.get("MUTATIONS", 30)))
    @hypothesis.given(st.data())
    def mutate(data):
        lines, by_kind = list(lines_of(name)), {}
        for at, line in enumerate(lines):
            by_kind.setdefault(line.split(b'"')[3], []).append(at)
        del by_kind[b"Commit"]
        at = data.draw(st.sampled_from(data.draw(st.sampled_from([[1], *by_kind.values()]))))
        fields = holder = json.loads(lines[at])
        *path, key = data.draw(st.sampled_from(list(places(fields))))
        for part in path:
            holder = holder[part]
        alike = {int: numbers, str: words, list: st.sampled_from([[], [0], ["x"]])}.get(
            type(holder[key]), numbers | words
        )
        holder[key] = data.draw(alike | st.none())
        lines[at] = json.dumps(fields, separators=(",", ":")).encode()
        write("log", rechain(lines))
        for command in (
            ["verify"],
            ["replay"],
            ["replay", "--json"],
            ["replay", "--events"],
            ["audit"],
            ["why", fields["seq"] if type(fields.get("seq")) is int else 5],
            ["diff", "original"],
            ["fork", "--step", 2, "-o", "fork", "--force", "--instead", "1"],
            ["view", "-o", "page"],
            ["resume"],
        ):
            result = cli(command[0], "log", *command[1:])
            assert result.code in (0, 1, 2)
            assert "\x1b" not in result.out + result.err

    mutate()


@pytest.mark.parametrize("effect", ["", "attack", "attack much"])
def test_the_page_of_a_duel_whose_opening_has_a_malformed_effect_is_made(effect):
    ok("run", "cards", "--seed", 1, "--log", "cards.jsonl")
    cards = json.loads(read("cards.jsonl").splitlines()[1])["cards"]
    cards[0]["effects"] = [effect]
    forge("cards.jsonl", "MatchStarted", cards=cards)
    ok("view", "forged.jsonl", "-o", "page.html")
    assert read("page.html").startswith(b"<!")
