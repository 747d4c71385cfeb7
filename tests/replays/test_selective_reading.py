"""Reading only some kinds of event, and a log as a sequence."""

import json

import pytest

from fourheroes.events import Death, Event
from fourheroes.events.arena import AbilityHit, HeroDied, HeroMoved, MatchStarted
from fourheroes.replays import Damage, Log
from tests.helpers import GAMES, SAVED_AS, forge, ok, read, rechain, refused, short_run, write


def replayed(path, *kinds):
    heard = []
    Log(path).replay(heard.append, kinds=kinds)
    return heard


@pytest.mark.parametrize("name", GAMES)
def test_each_kind_alone_gives_those_events_of_the_whole_log(name):
    ok("run", *short_run(name), "--log", "log")
    events = list(Log("log"))
    for kind in *Log("log").game.events, Death:
        assert replayed("log", kind) == [event for event in events if isinstance(event, kind)]


@pytest.mark.parametrize("form", ["bom", "crlf", "no last newline", "blank lines"])
def test_a_log_that_an_editor_has_saved_gives_the_same_events(duel, form):
    write("saved.jsonl", SAVED_AS[form](read(duel).decode()))
    assert replayed("saved.jsonl", AbilityHit) == replayed(duel, AbilityHit) != []


def test_lines_that_another_program_has_written_in_its_own_way_are_not_missed(duel):
    lines = read(duel).splitlines()
    others = [line if b'"seq"' not in line else json.dumps(json.loads(line), sort_keys=True).encode() for line in lines]
    write("other.jsonl", rechain([line.replace(b"AbilityHit", b"\\u0041bilityHit") for line in others]))
    assert replayed("other.jsonl", AbilityHit) == replayed(duel, AbilityHit) != []


def test_an_unwanted_line_is_not_decoded_but_a_wanted_one_is_checked(duel):
    forged, line = forge(duel, "AbilityHit", damage="much")
    assert len(replayed(forged, HeroMoved)) == 1
    with pytest.raises(Damage, match=f"^forged.jsonl:{line}: AbilityHit.damage"):
        replayed(forged, AbilityHit)


def test_a_change_to_an_unwanted_line_still_breaks_the_chain(duel):
    write("changed.jsonl", read(duel).replace(b'"round":3', b'"round":4'))
    with pytest.raises(Damage, match="the hash of step 3 does not match"):
        replayed("changed.jsonl", HeroMoved)
    assert "the hash of step 3" in refused("replay", "changed.jsonl", "--type", "MatchEnded")


def test_an_event_that_the_game_does_not_have_is_an_error_whatever_is_wanted(duel):
    forged, line = forge(duel, "AbilityHit", type="Blow")
    with pytest.raises(Damage, match=f"^forged.jsonl:{line}: 'Blow' is not an event"):
        replayed(forged, HeroMoved)


def test_the_rule_numbers_of_one_log_never_stand_in_for_those_of_the_next(duel):
    assert Log(duel).opening.numbers.heroes[0].hp == 900
    write("other.jsonl", rechain(read(duel).replace(b'"Knight","hp":900', b'"Knight","hp":901').splitlines()))
    assert Log("other.jsonl").opening.numbers.heroes[0].hp == 901
    write("float.jsonl", rechain(read(duel).replace(b'"Knight","hp":900', b'"Knight","hp":901.0').splitlines()))
    with pytest.raises(Damage, match="expected a whole number"):
        replayed("float.jsonl", MatchStarted)


def test_replay_prints_the_chosen_events_as_json(duel):
    rows = [json.loads(line) for line in ok("replay", duel, "--type", "herodied", "--json").splitlines()]
    assert rows == [row for row in Log(duel).rows() if row["type"] == "HeroDied"]
    assert len(rows) == len(replayed(duel, HeroDied)) > 0


def test_a_log_is_a_sequence_of_its_events(duel):
    log, events = Log(duel), replayed(duel, Event)
    assert len(log) == len(events)
    assert [log[seq] for seq in range(-len(events), len(events))] == events + events
    for part in slice(3, 20), slice(None, None, -3), slice(5, 5), slice(-4, 1000):
        assert log[part] == events[part]
    assert list(reversed(log)) == events[::-1]
    for seq in len(events), -len(events) - 1:
        with pytest.raises(IndexError, match=f"has no event {seq}, expected 0 to {len(events) - 1}"):
            log[seq]
