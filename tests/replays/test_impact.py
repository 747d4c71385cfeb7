"""`impact` over 200 matches of Pig. What it should find is worked out here, from the raw lines of the logs."""

import json
import shutil
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import attrs
import pytest

from fourheroes.core import load_game
from fourheroes.replays import impact, save, start
from tests.helpers import apart, cli, forge, install_pig, ok, read, refused, write

GOAL = 50


class Bank(NamedTuple):
    step: int
    player: int
    pot: int
    score: int


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """The same 200 matches in two folders: as the installed `pig`, and as the `hog` of `install_pig`."""
    top = tmp_path_factory.mktemp("archive")
    for name in "pig", "hog":
        game = attrs.evolve(load_game("pig"), name=name)
        (top / name).mkdir()
        for seed in range(200):
            match = start(game, seed=seed, players=["greedy", "greedy"])
            match.play_out()
            save(match, top / name / f"{seed:03}.jsonl")
    return top


def banks_in(folder):
    found = {}
    for path in sorted(folder.iterdir()):
        found[str(path)], step, pot = [], 0, 0
        for line in map(json.loads, read(path).splitlines()):
            if line["type"] == "Command":
                step += 1
            elif line["type"] == "DieRolled":
                pot = line["pot"]
            elif line["type"] == "PotBanked":
                found[str(path)].append(Bank(step, line["player"], pot, line["score"]))
    assert len(found) == 200
    return found


def differing(result, expected):
    """Check that a report names just the expected logs and steps, and return those logs' entries and the groups."""
    assert 10 < len(expected) < 190
    assert result.code == 1, result.err
    report = json.loads(result.out)
    logs = {log["path"]: log for log in report["logs"] if log["step"] is not None}
    assert {path: log["step"] for path, log in logs.items()} == expected
    assert (report["differing"], report["same"], report["not_checked"]) == (len(expected), 200 - len(expected), 0)
    return logs, [tuple(group.values())[1:] for group in report["groups"]]


def with_goal(goal):
    return ["--rules", write("goal.toml", f"goal = {goal}")]


@pytest.mark.slow
def test_with_nothing_changed_no_log_differs(archive):
    assert ok("impact", archive / "pig", *with_goal(GOAL)) == "0 of 200 logs would differ.\n"
    install_pig("Rules(", "Rules(version=2, ")
    assert apart("impact", archive / "hog") == (0, "0 of 200 logs would differ.\n", "")


def test_a_higher_goal_leaves_the_narrow_wins_unfinished(archive):
    expected = {path: banks[-1].step for path, banks in banks_in(archive / "pig").items() if banks[-1].score == GOAL}
    logs, groups = differing(cli("impact", archive / "pig", *with_goal(GOAL + 1), "--json"), expected)
    for log in logs.values():
        assert (log["field"], log["recorded"], log["new"]) == ("type", "MatchEnded", "TurnPassed")
        assert (log["commands_legal"], log["result_changes"], log["new_result"]) == (True, True, None)
    assert groups == [("TurnPassed in place of MatchEnded", len(expected), 0, len(expected))]


def test_a_lower_goal_ends_matches_early_and_some_for_the_other_player(archive):
    expected, upsets = {}, set()
    for path, banks in banks_in(archive / "pig").items():
        winning = next(bank for bank in banks if bank.score >= 44)
        if winning != banks[-1]:
            expected[path] = winning.step
        if winning.player != banks[-1].player:
            upsets.add(path)
    logs, groups = differing(cli("impact", archive / "pig", *with_goal(44), "--json"), expected)
    assert {path: log["stop"]["step"] - 1 for path, log in logs.items()} == expected
    assert {path for path, log in logs.items() if log["result_changes"]} == upsets != set()
    assert groups == [("MatchEnded in place of TurnPassed", len(expected), len(expected), len(upsets))]


def test_changed_code_is_found_in_two_groups_with_or_without_a_new_version(archive):
    """A pot of 25 now banks one more, and a pot under 4 cannot be held."""
    firsts = {
        path: first
        for path, banks in banks_in(archive / "hog").items()
        if (first := next((bank for bank in banks if bank.pot == 25 or bank.pot < 4), None))
    }
    bonus = "state.scores[player] + state.pot", "state.scores[player] + state.pot + (state.pot == 25)"
    least = "if state.pot else", "if state.pot >= 4 else"
    install_pig(*bonus, *least)
    result = apart("impact", archive / "hog", "--json")
    logs, groups = differing(result, {path: first.step for path, first in firsts.items()})
    for path, first in firsts.items():
        log = logs[path]
        if first.pot == 25:
            assert (log["event"], log["field"]) == ("PotBanked", "score")
            assert (log["recorded"], log["new"]) == (first.score, first.score + 1)
        else:
            assert log["stop"] == {"step": first.step, "reason": "'hold' is not legal: expected roll"}
            assert (log["commands_legal"], log["result_changes"]) == (False, None)
    sizes = Counter("PotBanked.score" if first.pot == 25 else "a command cannot be played" for first in firsts.values())
    assert len(sizes) == 2
    assert [group[:2] for group in groups] == sizes.most_common()
    install_pig(*bonus, *least, "Rules(", "Rules(version=2, ")
    assert apart("impact", archive / "hog", "--json") == result


def test_the_report_in_words(archive):
    path, banks = next(item for item in banks_in(archive / "pig").items() if item[1][-1].score == GOAL)
    result = cli("impact", path, *with_goal(GOAL + 1))
    first, commands, outcome, _, total, _, group = result.out.splitlines()
    assert first == f"{path}: step {banks[-1].step}: TurnPassed in place of MatchEnded"
    assert commands == "  The later commands stay legal."
    assert outcome.startswith("  The result changes: ")
    assert outcome.endswith('becomes "unfinished"')
    assert total == "1 of 1 log would differ."
    assert group.split(maxsplit=3) == ["1", "0", "1", "pig: TurnPassed in place of MatchEnded"]
    assert impact(path, "goal.toml").step == banks[-1].step


@pytest.fixture
def mixed(archive):
    """A folder of twelve logs, of which one has a broken chain and one is forged."""
    Path("logs").mkdir()
    for seed in range(10):
        shutil.copy(archive / "pig" / f"{seed:03}.jsonl", "logs")
    write("logs/broken.jsonl", read("logs/000.jsonl").replace(b'"goal":50', b'"goal":51'))
    forge("logs/000.jsonl", "DieRolled", "logs/forged.jsonl", face=7)
    return "logs"


def test_a_damaged_log_is_reported_and_the_others_are_still_checked(mixed):
    result = cli("impact", mixed)
    assert result.code == 2
    assert result.err.startswith(f"{Path('logs/broken.jsonl')}:")
    assert "forged.jsonl: step 1: DieRolled.face would be " in result.out
    assert "1 of 11 logs would differ; 1 more could not be checked." in result.out


@pytest.mark.parametrize("more", [[], ["--json"]])
@pytest.mark.parametrize("command", ["impact", "verify"])
def test_two_jobs_give_what_one_gives(mixed, command, more):
    more = [*more, *with_goal(44)] if command == "impact" else more
    alone = cli(command, mixed, "--jobs", 1, *more)
    assert "forged.jsonl" in alone.out
    assert cli(command, mixed, "--jobs", 2, *more) == alone


def test_a_fault_in_the_new_code_is_reported_alike_from_a_worker(archive):
    install_pig("player = state.active\n", "player = state.active // 0\n")
    for command in "impact", "verify":
        logs = [archive / "hog" / "000.jsonl", archive / "hog" / "001.jsonl"]
        alone = apart(command, *logs, "--jobs", 1)
        assert alone.code == 2
        assert "ZeroDivisionError" in alone.err
        assert apart(command, *logs, "--jobs", 2) == alone


def test_bad_numbers_are_refused(archive):
    assert refused("impact", archive / "pig", "--rules", write("bad.toml", "goal =")).count("bad.toml") == 1
    result = cli("impact", archive / "pig" / "000.jsonl", "--rules", write("bad.toml", "gaol = 3"))
    assert result.code == 2
    assert "gaol" in result.err
