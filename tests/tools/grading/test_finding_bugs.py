"""Random scenarios blame no correct program, and show each bug of a wrong one."""

import json
import shlex

import pytest

from fourheroes.core import Source, load_game
from fourheroes.tools.grading.cases import Assignment, Case
from fourheroes.tools.grading.program import Run
from fourheroes.tools.grading.results import judge
from tests.benchmarks.grading import is_caught, slips
from tests.core.games.arena.test_diagnosis import many, one_row
from tests.helpers import COMMAND, cases, cli, ok, read, write
from tests.tools.grading.students import ARENA, BUGS, graded_in_this_process, is_wrong, loaded, random_case, run_of

OTHER_READINGS = loaded("none")["OTHER_READINGS"]


def shows(bug, example):
    return is_wrong(bug, example["scenario"], example["expected"])


@pytest.mark.slow
@pytest.mark.parametrize("first", range(1, 1001, 25))
def test_each_other_reading_of_an_open_point_alone_and_all_together_passes_1000_random_scenarios(first):
    for number in range(first, first + 25):
        case = random_case(number) if first == 1 else ARENA.drawn("1", number)
        assert case.open_points == []
        readings = ["none", *OTHER_READINGS, "otherwise"]
        assert [reading for reading in readings if is_wrong(reading, case.text, case.expected)] == [], case.text


@pytest.mark.slow
def test_each_other_reading_does_differ_from_ours_but_only_after_an_open_point():
    """The scenarios of `new` do not avoid open points. Three readings are too rare there, and get one by hand."""
    scenarios = [
        one_row("W0 R1", "__" + many(3, "Dracula"), "_L"),
        one_row("R0", "_" + many(3, "Dracula") + many(41, "DarkAngel"), "_"),
        one_row("K0 K1", "__" + many(10, "LevelUpAngel", 1) + many(35, "DarkAngel", 1), "_L"),
    ]
    for seed in range(120):
        sizes = "--size", 2 + seed % 2, "--heroes", 3 + seed % 5, "--rounds", 12, "--angels", 5
        scenarios.append(ok("new", "arena", "--seed", seed, *sizes, "-o", "-"))
    differing = set()
    for scenario in scenarios:
        case = Case(ARENA, Source("new", scenario))
        for reading in OTHER_READINGS:
            if is_wrong(reading, case.text, case.expected):
                differing.add(reading)
                assert judge(case, run_of(reading, case.text)).open_points, (reading, case.text)
    assert set(OTHER_READINGS) - differing == set()


def test_first_edition_scenarios_have_no_open_point():
    assignment = Assignment.of(load_game("arena"), first_edition=True)
    assert [number for number in range(40) if assignment.drawn("1", number).open_points] == []


@pytest.mark.slow(sample="wrong-race-modifier")
@pytest.mark.parametrize("bug", BUGS)
def test_each_planted_bug_is_found_and_shrunk_to_three_heroes_in_a_program_that_takes_every_other_reading(bug):
    example = graded_in_this_process(f"otherwise,{bug}", "-o", "small.in")["smallest"]
    assert example["heroes"] <= 3
    assert example["runs"] <= 150
    assert example["open_points"] == []
    assert read("small.in").decode() == example["scenario"]
    assert shows(bug, example)
    assert not shows("otherwise", example)


@pytest.mark.slow
@pytest.mark.parametrize(
    "bugs",
    [
        ("wrong-race-modifier", "wrong-angel-hp", "no-xp-after-mutual-kill"),
        ("strategy-while-held", "fixed-modifier-changes", "critical-every-second"),
        ("damage-truncated", "ignite-a-round-too-long", "dead-visited"),
        ("hp-above-max", "negative-xp", "rows-and-columns-swapped"),
    ],
    ids=",".join,
)
def test_one_run_shows_an_example_of_each_of_three_bugs(bugs):
    report = graded_in_this_process(",".join(bugs))
    examples = [failure for failure in report["failures"] if "scenario" in failure]
    assert [bug for bug in bugs if not any(shows(bug, example) for example in examples)] == []
    assert sum(failure["count"] for failure in report["failures"]) == report["failed"]


def test_a_crash_comes_before_a_wrong_output_however_rare_it_is():
    failures = graded_in_this_process("damage-truncated,rows-and-columns-swapped")["failures"]
    assert failures[0]["result"] == "crash"
    assert "wrong output" in [failure["result"] for failure in failures]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bug", "rule"),
    [("wrong-race-modifier", "Paralysis on a Pyromancer"), ("wrong-angel-hp", "the HP from Dracula for a Rogue")],
)
def test_one_wrong_number_gives_one_group_that_names_its_rule(bug, rule):
    assert [each["cause"] for each in graded_in_this_process(bug)["failures"]] == [f"wrong HP; suspect: {rule}"]


@pytest.mark.slow
def test_two_abilities_that_always_strike_together_are_both_suspects():
    slip = write("slip.toml", "[abilities.Slam]\nversus.wizard = 115\n")
    program = shlex.join([*COMMAND, "run", "arena", "{input}", "--rules", str(slip)])
    report = json.loads(cli("grade", "arena", "--program", program, "--random", 8, "--seed", 1, "--json").out)
    assert report["failures"][0]["cause"] == "wrong HP; suspect: Execute on a Wizard or Slam on a Wizard"


@pytest.mark.slow
def test_at_least_95_percent_of_wrong_numbers_show_in_100_random_scenarios():
    scenarios = [(case.source, case.expected) for case in map(random_case, range(1, 101))]
    wrong_numbers = dict(slips(ARENA.request.numbers))
    missed = [name for name, wrong in wrong_numbers.items() if not is_caught(ARENA, wrong, scenarios)]
    assert len(missed) <= 0.05 * len(wrong_numbers)


@pytest.mark.parametrize("path", cases("arena-peers/outputs.jsonl"))
def test_nearly_every_difference_of_real_programs_comes_after_an_open_point(path):
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    scenarios = [(Case(ARENA, Source("peer", row["scenario"])), row["differs"].values()) for row in rows]
    results = [judge(case, Run(output)) for case, outputs in scenarios for output in outputs]
    assert len([result for result in results if not result.passed]) == 261
    assert len([result for result in results if not result.open_points]) <= 5
    assert len([case for case, _ in scenarios if not case.open_points]) >= len(rows) / 4
