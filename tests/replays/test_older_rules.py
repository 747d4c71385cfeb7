"""Logs that were played under an earlier version of a plug-in.

`upgrades/` has the same match as each of three versions wrote it. Those logs are never regenerated.
"""

import json
from pathlib import Path

import pytest

from tests.helpers import apart, install_pig, read, write

FOLDER = Path(__file__).parent / "upgrades"

RENAMED = "DieRolled", "DieThrown"
NEW_FIELD = (
    *("    face: int\n", "    face: int\n    bust: bool\n"),
    *("(player, face, 0 if", "(player, face, face == 1, 0 if"),
)
UPGRADES = """
def rename(event):
    return {**event, "type": "DieThrown"} if event["type"] == "DieRolled" else event


def add_bust(event):
    assert "bust" not in event, "this event needs no upgrade"
    return {**event, "bust": event["face"] == 1} if event["type"] == "DieThrown" else event


GAME = """
VERSIONS = {
    1: (),
    2: (*RENAMED, "\nGAME = ", UPGRADES, "Rules(", "Rules(version=2, upgrades={1: rename}, "),
    3: (
        *(*RENAMED, *NEW_FIELD, "\nGAME = ", UPGRADES),
        *("Rules(", "Rules(version=3, upgrades={1: rename, 2: add_bust}, "),
    ),
}
BONUS = "state.scores[player] + state.pot", "state.scores[player] + state.pot + 1", "Rules(", "Rules(version=2, "
BOTS = "--players", "greedy,greedy"


def frozen(version):
    return FOLDER / f"version-{version}.jsonl"


def lines_of(log):
    return [json.loads(line) for line in read(log).splitlines()]


def commands_of(log):
    return [line for line in lines_of(log) if line["type"] == "Command"]


def events_of(log):
    return [line for line in lines_of(log) if "seq" in line]


def cut(log, step):
    data = read(log)
    return write("cut.jsonl", data[: data.index(b"\n", data.index(b'"Commit","step":%d,' % step)) + 1])


def succeeds(*arguments, **options):
    result = apart(*arguments, **options)
    assert result.code == 0, result
    return result.out


def first_hold():
    return 1 + [command["text"] for command in commands_of(frozen(1))].index("hold")


def test_a_log_that_the_change_does_not_touch_verifies_and_resumes():
    install_pig(*BONUS)
    log = cut(frozen(1), first_hold() - 1)
    before = read(log)
    assert "it was played under rules 1, and today's give the same events" in succeeds("verify", log)
    succeeds("resume", log, *BOTS)
    assert read(log).startswith(before)
    (report,) = json.loads(succeeds("verify", log, "--json"))["logs"]
    assert (report["finished"], report["other_rules"]) == (True, 1)


def test_a_log_that_it_touches_names_the_step_and_a_way_on_that_works():
    install_pig(*BONUS)
    step, log = first_hold(), write("old.jsonl", read(frozen(1)))
    advice = f"They differ from step {step} on; `resume --step {step - 1}` goes on from before it"
    verified, resumed = apart("verify", log), apart("resume", log)
    assert (verified.code, resumed.code) == (1, 2)
    assert advice in verified.out
    assert advice in resumed.err
    assert apart("resume", log, "--step", step).code == 2
    assert [path.name for path in Path().glob("*.jsonl")] == [log]

    succeeds("resume", log, "--step", step - 1)
    assert ", finished" in succeeds("verify", f"old-from-{step - 1}.jsonl")
    assert read(log) == read(frozen(1))


def test_resume_offers_the_same_way_on_if_the_version_was_not_raised():
    install_pig(*BONUS[:2])
    assert f"`resume --step {first_hold() - 1}`" in apart("resume", write("old.jsonl", read(frozen(1)))).err


@pytest.mark.slow
@pytest.mark.parametrize("now", VERSIONS)
def test_each_version_writes_its_frozen_log_and_verifies_the_earlier_ones(now):
    install_pig(*VERSIONS[now])
    succeeds("run", "hog", "--seed", 1, "--rules", write("short.toml", "goal = 25"), "--log", "new.jsonl")
    assert read("new.jsonl") == read(frozen(now))
    assert succeeds("verify", *map(frozen, range(1, now + 1))).count(": ok, ") == now


@pytest.mark.slow
@pytest.mark.parametrize("version", VERSIONS)
def test_a_log_of_any_version_replays_and_resumes_under_the_last(version):
    install_pig(*VERSIONS[3])
    rolls = [event for event in events_of(frozen(1)) if event["type"] == "DieRolled"]
    assert {roll["face"] == 1 for roll in rolls} == {True, False}
    told = [f"Player {roll['player'] + 1} rolls {roll['face']}: the pot is {roll['pot']}" for roll in rolls]

    log = cut(frozen(version), 4)
    before, old = read(log), len(events_of(log))
    succeeds("resume", log)
    assert read(log).startswith(before)
    assert events_of(log)[old:] == events_of(frozen(3))[old:]
    marks = [command.get("rules") for command in commands_of(log)]
    assert marks == [None] * 4 + [None if version == 3 else 3] * (len(marks) - 4)
    for each in frozen(version), log:
        assert [line for line in succeeds("replay", each).splitlines() if " rolls " in line] == told
    assert succeeds("verify", frozen(version), log).count(", finished") == 2


def test_a_log_that_was_resumed_under_each_version_in_turn_verifies():
    log = cut(frozen(1), 2)
    install_pig(*VERSIONS[2])
    succeeds("resume", log)
    log = cut(log, 4)
    install_pig(*VERSIONS[3])
    succeeds("resume", log)
    assert [command.get("rules") for command in commands_of(log)][:6] == [None, None, 2, 2, 3, 3]
    assert ", finished" in succeeds("verify", log)


@pytest.mark.slow
def test_the_other_readers_see_the_upgraded_events():
    install_pig(*VERSIONS[3])
    for command, *more in [["why", 3, "--json"], ["replay", "--events", "--type", "DieThrown"], ["replay", "--json"]]:
        assert succeeds(command, frozen(1), *more) == succeeds(command, frozen(3), *more)
    assert "Their steps are the same." in apart("diff", frozen(1), frozen(3)).out
    succeeds("impact", FOLDER)
    succeeds("view", frozen(1), "-o", "page.html")
    succeeds("fork", frozen(1), "--step", 2, "--instead", "hold", "-o", "fork.jsonl")
    succeeds("verify", "fork.jsonl")


def test_a_wrong_upgrade_does_not_pass_verify():
    install_pig(*VERSIONS[3], 'event["face"] == 1}', "False}")
    result = apart("verify", frozen(1))
    assert result.code == 1
    assert "bust is false, but the rules give true" in result.out


@pytest.mark.parametrize(
    ("changes", "version", "message"),
    [
        ((*RENAMED, "Rules(", "Rules(version=2, "), 1, "Rules.upgrades may lack an upgrade"),
        ((), 2, "it may need a newer hog"),
        (("Rules(", "Rules(version=2, upgrades={1: lambda event: None}, "), 1, "expected the event as a dict"),
        (("Rules(", "Rules(version=2, upgrades={2: dict}, "), 1, "expected the version that it upgrades from"),
    ],
)
def test_a_missing_or_faulty_upgrade_is_named(changes, version, message):
    install_pig(*changes)
    result = apart("replay", frozen(version))
    assert result.code == 2
    assert message in result.err
