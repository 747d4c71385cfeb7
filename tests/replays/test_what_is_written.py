"""Whatever a reader would refuse, the writer refuses first, and `verify` refuses too."""

import gzip
import json
import os
import re
from pathlib import Path

import pytest

from fourheroes.core import InputError, Source, load_game, prepare
from fourheroes.replays import Log, record, save, verify
from tests.helpers import ROOT, apart, cli, forge, install_pig, line_of, ok, read, rechain, refused, started, write


@pytest.mark.parametrize(
    ("game", "option", "message"),
    [
        ("cards", {"hidden": 1}, "hidden is 1, expected True or False"),
        ("party", {"level": True}, "level is True, expected a number from 1 to 60"),
        ("party", {"challenge": 1.0}, "challenge is 1.0"),
        ("party", {"level": 0}, "level is 0"),
    ],
)
def test_an_option_of_the_wrong_type_is_refused(game, option, message):
    with pytest.raises(InputError, match=message):
        prepare(load_game(game), **option)


def test_an_opening_that_was_made_by_hand_is_checked_too():
    cards = load_game("cards")
    opening = prepare(cards).opening.replace(hidden=1)
    with pytest.raises(InputError, match="hidden is 1, expected true or false"), record(cards, opening, "log"):
        pass
    assert os.listdir() == []


@pytest.mark.parametrize("seed", ["7" * 5000, "é" * 2100, "\udc80"], ids=["long", "wide", "no text"])
def test_a_seed_that_a_header_cannot_hold_is_refused(seed):
    cards = load_game("cards")
    with pytest.raises(InputError, match="seed"), record(cards, prepare(cards).opening, "log", seed):
        pass
    assert os.listdir() == []


def test_the_longest_seed_that_is_written_is_read():
    cards = load_game("cards")
    room = 4095 - len('{"type":"Log","version":1,"game":"cards","rules":1,"seed":""}')
    with record(cards, prepare(cards).opening, "log", "7" * room):
        pass
    assert verify(write("edited", b"\xef\xbb\xbf" + read("log").replace(b"\n", b"\r\n"))).ok


@pytest.mark.slow
def test_two_nations_of_50_000_long_names_are_refused_before_a_log_is_written():
    army = write("army", "India\nOfensores\n" + f"1 {'龍' * 120} 30 70\n" * 49_999 + "Defensores\nMongeLeaf\n")
    assert "step 0 is too large for a log" in refused("run", "nations", army, army, "--log", "log", "--seed", 1)
    assert os.listdir() == ["army"]


@pytest.mark.parametrize("spare", [0, -1])
def test_writer_and_reader_agree_on_the_longest_line_to_the_byte(monkeypatch, spare):
    match, _ = started("arena", "400 400\n" + f"{'L' * 400}\n" * 400 + "0\n0\n")
    save(match, "log")
    for module in "core.engine.log_format", "replays.storage.scanner":
        limit = max(map(len, read("log").splitlines())) + spare
        monkeypatch.setattr(f"fourheroes.{module}.LONGEST_LINE", limit)
    assert verify("log").ok == (spare == 0)
    if spare == 0:
        save(match, "again")
    else:
        with pytest.raises(InputError, match="too large"):
            save(match, "again")


@pytest.mark.slow
@pytest.mark.parametrize("pot", ["1.5", "(1, 2)", "True", "None", "2**53"])
@pytest.mark.parametrize("log", [[], ["--log", "log"]], ids=["no log", "log"])
def test_a_wrong_value_in_a_plug_ins_event_is_refused_at_its_yield(pot, log):
    source = install_pig("0 if face == 1 else state.pot + face", pot, "elif state.pot == 0:", "else:")
    result = apart("run", "hog", "--seed", 1, "--players", "random,random", *log)
    assert result.code == 2
    assert re.search(
        rf"__init__.py:{line_of('yield DieRolled', source)}: .*DieRolled.pot is .*step 1 of hog", result.err
    )
    if log:
        assert "ok, hog, 0 steps" in apart("verify", "log").out


def test_verify_refuses_a_log_that_such_a_plug_in_wrote_in_the_past():
    install_pig("face = dice.between(1, state.numbers.sides)", "face = float(dice.between(1, state.numbers.sides))")
    lines = read(ROOT / "tests/replays/format_1/pig.jsonl").replace(b'"pig"', b'"hog"').splitlines()[:8]
    lines[6] = re.sub(rb'"(face|pot)":(\d)', rb'"\1":\2.0', lines[6])
    write("log", rechain(lines))
    verified, replayed = apart("verify", "log"), apart("replay", "log")
    assert (verified.code, replayed.code) == (1, 2)
    assert verified.out == replayed.err
    assert verified.out.startswith("log:7: DieRolled.face is ")


@pytest.mark.parametrize(
    ("kind", "first", "key"),
    [
        (b"Commit", b'"hash":"%s"' % (b"0" * 64), "hash"),
        (b"Commit", b'"st\\u0065p":9', "step"),
        (b"Log", b'"seed":"9"', "seed"),
        (b"Command", b'"text":"U_"', "text"),
        (b"AbilityHit", b'"damage":1', "damage"),
        (b"MatchStarted", b'"rounds":1', "rounds"),
    ],
)
def test_a_repeated_key_is_damage(duel, kind, first, key):
    lines = read(duel).splitlines()
    start = b'{"type":"%s",' % kind
    at = max(place for place, line in enumerate(lines) if line.startswith(start))
    lines[at] = lines[at].replace(start, start + first + b",")
    write("log", b"\n".join(lines) if kind == b"Commit" else rechain(lines))
    head = json.loads(read("log").splitlines()[-1])["hash"]
    message = f"log:{at + 1}: .*the key '{key}' is repeated"
    result = cli("verify", "log", "--head", head)
    assert (result.code, bool(re.match(message, result.out))) == (1, True)
    assert re.match(message, refused("replay", "log", "--json"))


def test_a_repeated_key_deep_in_a_line_is_damage_but_other_spellings_of_a_line_are_not(duel):
    lines = read(duel).splitlines()
    spaced = [line if b'"Commit"' in line else json.dumps(json.loads(line)).encode() for line in lines]
    assert verify(write("spaced", rechain(spaced))).ok
    lines[1] = lines[1].replace(b'"hp":900', b'"hp":9,"hp":900')
    assert "'hp' is repeated" in str(verify(write("log", rechain(lines))).problem)


def test_a_log_of_a_bot_that_has_been_renamed_verifies_and_resumes():
    ok("run", "pig", "--seed", 1, "--log", "whole")
    forge("whole", "MatchStarted", "finished", players=["cautious", "greedy"])
    ok("fork", "finished", "--step", 3, "-o", "half")
    ok("verify", "finished", "half")
    ok("resume", "finished")
    assert "seat 1 was played by 'cautious'" in refused("resume", "half")
    assert "--players" in refused("resume", "half")
    ok("resume", "half", "--players", "greedy,greedy")
    assert read("half") == read("finished")


def test_a_log_with_the_wrong_number_of_players_is_still_damage():
    ok("run", "pig", "--seed", 1, "--log", "log")
    assert "expected 2" in str(verify(forge("log", "MatchStarted", players=["greedy"])[0]).problem)


def test_verify_checks_each_log_in_a_folder_whatever_its_name_and_lists_the_rest(duel):
    Path("logs").mkdir()
    Path("elsewhere").mkdir()
    forge(duel, "HeroMoved", "logs/a.log", col=0)
    write("logs/b", gzip.compress(read(duel)))
    write("logs/notes.txt", "no log")
    write("elsewhere/c.jsonl", read(duel))
    os.symlink("../elsewhere", "logs/linked")
    os.symlink(".", "logs/loop")
    os.symlink("gone", "logs/dangling")
    result = cli("verify", "logs", "--json")
    report = json.loads(result.out)
    assert result.code == 1
    assert {log["path"]: log["ok"] for log in report["logs"]} == {
        "logs/a.log": False,
        "logs/b": True,
        "logs/linked/c.jsonl": True,
    }
    assert [each["path"] for each in report["skipped"]] == ["logs/dangling", "logs/notes.txt", "logs/loop"]
    assert "logs/notes.txt: skipped, as it is not a log" in cli("verify", "logs").err


def test_a_gzipped_file_of_blank_lines_is_refused_after_the_first_few():
    """The data ends in a fault, which a reader that went on to the end would report."""
    write("blank.gz", gzip.compress(b"\n" * 10**7)[:-8])
    assert "over 1,000 empty lines" in refused("replay", "blank.gz")


def test_a_scenario_line_of_hyphens_is_refused():
    """With a million, a reader that takes quadratic time would not finish."""
    result = apart("run", "arena", write("s", "1" + "-" * 10**6 + "\nL\n"))
    assert (result.code, "s:1: found '1---" in result.err) == (2, True)


def test_a_file_name_that_is_not_utf_8_is_spelled_out(duel):
    name = write(os.fsdecode(b"caf\xe9.jsonl"), read(duel))
    assert json.loads(ok("verify", name, "--json"))["logs"][0]["path"] == "caf\\xe9.jsonl"
    rules = write(os.fsdecode(b"caf\xe9.toml"), "goal = 9")
    ok("simulate", "pig", "--matches", 1, "--rules", rules, "--json", "--csv", "csv", "--html", "html")
    assert b"caf" in read("html")
    assert "UTF-8" in refused("fork", duel, "--step", 0, "--instead", os.fsdecode(b"\xe9"), "-o", "fork")


def test_recording_goes_on_after_a_change_of_folder(duel):
    arena, heard = load_game("arena"), []
    Path("other").mkdir()
    write("other/log", read(duel))
    with record(arena, prepare(arena, Source.read("duel.txt")).opening, "log") as match:
        match.play("__")
        log = Log("log")
        os.chdir("other")
        match.subscribe(heard.append, catch_up=True)
        match.play("__")
    assert verify("../log").ok
    assert heard == list(log.events())
