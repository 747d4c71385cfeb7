"""A course's own folders: its expected outputs, its way to compare, a suite of tests, and a whole class."""

import csv
import json
import os
import signal
import sys
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import pytest

from tests.helpers import SAVED_AS, cli, ok, read, refused, spawn, wait_until, write
from tests.tools.grading.students import STUDENT, graded, python, student

ONE_KNIGHT = "1 1\nL\n1\nK 0 0\n1\n_\n1 DarkAngel,0,0\n"
RIGHT = "~~ Round 1 ~~\nAngel DarkAngel was spawned at 0 0\nDarkAngel hit Knight 0\n\n~~ Results ~~\nK 0 0 860 0 0\n"
OTHER = RIGHT.replace("860", "861")


def printing(text):
    return python(f"print({text!r})")


def checker(**files):
    """Write a course's checker with one test, and these further files. In their names, `__` parts folders."""
    for name, text in {"in__one_in": ONE_KNIGHT, "checker_sh": "diff -Bw", "README": "Hello", **files}.items():
        path = Path("checker", *name.replace("_", ".").split(".."))
        path.parent.mkdir(parents=True, exist_ok=True)
        write(path, text)
    return "checker"


@pytest.mark.parametrize("name", ["res__one_in_res", "res__ONE_RES", "ref__one_ref", "in__one_in_res", "res__one_out"])
@pytest.mark.parametrize("path", ["checker", "checker/in", "checker/in/one.in"])
def test_the_folders_expected_output_is_the_judge_and_no_file_is_called_skipped(name, path):
    checker(**{name: OTHER}, out__one_out="stale")
    code, out, notes = cli("grade", "arena", path, "--program", printing(OTHER))
    assert (code, notes) == (0, "")
    assert "pass; the expected file differs from our result at line 6\n" in out
    assert 'altered: found "K 0 0 861 0 0", expected "K 0 0 860 0 0"' in out


def test_a_program_that_agrees_with_us_fails_against_the_folders_expected_output_and_is_not_shrunk():
    example = graded(student("none"), checker(res__one_in_res=OTHER))["smallest"]
    assert example["first_finding"]["expected"] == {"seq": None, "step": 1, "text": "K 0 0 861 0 0"}
    assert example["expected_file"] == "checker/res/one.in.res"
    assert example["runs"] == 0


def test_a_programs_own_outputs_are_never_the_judge():
    assert graded(printing(OTHER), checker(out__one_out=OTHER))["failed"] == 1


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_an_expected_output_is_the_same_however_it_is_saved(saved):
    (result,) = graded(student("none"), checker(res__one_in_res=saved(RIGHT)))["results"]
    assert result["result"] == "pass"
    assert result["expected_file_differs"] is None


@pytest.mark.parametrize("folders", [["checker"], ["checker", "checker/out"], ["checker/in", "checker/out"]])
@pytest.mark.parametrize(("output", "code"), [(OTHER, 0), (RIGHT, 1)])
def test_audit_holds_a_checkers_outputs_against_its_expected_ones(folders, output, code):
    checker(res__one_in_res=OTHER, out__one_out=output)
    result = cli("audit", *folders)
    assert (result.code, result.err) == (code, "")
    assert "1 expected output differs from what our rules give" in result.out


def test_audit_can_hold_the_expected_outputs_themselves_against_our_rules():
    assert cli("audit", checker(res__one_in_res=OTHER) + "/in", "checker/res").code == 1


def test_white_space_and_blank_lines_are_ignored_as_in_the_course():
    squeezed = RIGHT.replace("K 0 0", "K0 0").replace("~~ Round 1 ~~\n", "~~Round 1~~\n\n\n")
    assert graded(printing(squeezed), checker(out__one_out=squeezed))["failed"] == 0
    ok("audit", "checker")
    ok("audit", "checker/in/one.in", "checker/out/one.out")


def test_a_wrong_figure_is_explained_in_a_line_that_lacks_a_space():
    example = graded(printing(OTHER.replace("K 0 0", "K0 0")), checker(), "--no-shrink")["smallest"]
    assert example["audit"]["reason"] == ["Knight 0's HP is 861 in yours, and 860 by the rules."]


def test_a_suite_has_the_courses_layout_and_any_correct_program_passes_it():
    ok("new", "arena", "--suite", 3, "--seed", 1, "-o", "suite")
    assert sorted(os.listdir("suite/in")) == ["test001.in", "test002.in", "test003.in"]
    assert read("suite/res/test002.in.res").decode() == ok("run", "arena", "suite/in/test002.in")
    report = graded(student("otherwise"), "suite")
    assert report["passed"] == 3
    assert report["notes"] == []
    assert "--force" in refused("new", "arena", "--suite", 3, "-o", "suite")


def test_a_suite_may_be_of_the_first_edition_and_of_other_numbers():
    options = "--first-edition", "--rules", write("r", "heroes.Knight.hp = 700")
    ok("new", "arena", "--suite", 1, "--seed", 1, "-o", "suite", *options)
    assert read("suite/res/test001.in.res").decode() == ok("run", "arena", "suite/in/test001.in", *options)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["arena", "--suite", 2], "needs a folder"),
        (["arena", "--suite", 2, "-o", "suite", "--heroes", 4], "chooses the sizes"),
        (["arena", "--first-edition"], "goes with --suite"),
        (["cards", "--suite", 2, "-o", "suite"], "no `exercise` part"),
    ],
)
def test_a_suite_that_cannot_be_written_is_refused(arguments, message):
    assert message in refused("new", *arguments)
    assert os.listdir() == []


def submit(name, code):
    Path("class", name).mkdir(parents=True)
    if code is not None:
        write(Path("class", name, "main"), f"#!{sys.executable} -IS\n{code}").chmod(0o755)


def with_quirks(quirks):
    return f"import sys\nsys.argv.insert(1, {quirks!r})\n{STUDENT.read_text()}"


@pytest.fixture
def course():
    """The arguments of `grade` for two tests, of which the second needs Dracula to be right."""
    checker(in__two_in="1 1\nL\n1\nR 0 0\n1\n_\n1 Dracula,0,0\n")
    return "grade", "arena", os.path.abspath("checker"), "--program", "./main {input} {output}", "--timeout", 1


def marks():
    return list(csv.reader(read("reports/marks.csv").decode().splitlines()))


@pytest.mark.slow
def test_a_class_gets_its_marks_whatever_some_submissions_do(course):
    submit("right", with_quirks("none"))
    submit("wrong", with_quirks("wrong-angel-hp"))
    submit("hangs", "while True: pass")
    submit("crashes", "1 / 0")
    submit("missing", None)
    submit("=SUM(1,2)", with_quirks("none"))
    submit("007", "")
    write("class/007/main", "no program at all")
    weights = write("weights.csv", "test,points\none,1.5\ntwo.in,3\n")
    ok(*course, "--class", "class", "--reports", "reports", "--weights", weights, "--junit", "junit.xml", "--no-shrink")
    assert marks() == [
        ["name", "passed", "run", "points"],
        ["007", "0", "2", "0"],
        ["'=SUM(1,2)", "2", "2", "4.5"],
        ["crashes", "0", "2", "0"],
        ["hangs", "0", "2", "0"],
        ["missing", "0", "2", "0"],
        ["right", "2", "2", "4.5"],
        ["wrong", "1", "2", "1.5"],
    ]
    assert b'"007",0' in read("reports/marks.csv")
    assert b"'./main' is no program that can be run" in read("reports/missing.txt")
    suites = {suite.get("name"): suite.attrib for suite in ElementTree.parse("junit.xml").getroot()}
    assert suites["wrong"] == {"name": "wrong", "tests": "2", "failures": "1", "errors": "0"}
    assert suites["hangs"]["errors"] == "2"


def test_a_submissions_report_is_what_its_author_sees_from_grade(course, monkeypatch):
    submit("wrong", with_quirks("wrong-angel-hp"))
    more = "--random", 3, "--seed", 1
    assert json.loads(ok(*course, *more, "--class", "class", "--reports", "class/reports", "--json"))[
        "submissions"
    ] == [{"name": "wrong", "passed": mock.ANY, "run": 5, "points": mock.ANY}]
    report = read("class/reports/wrong.txt").decode()
    assert "--force" in refused(*course, "--class", "class", "--reports", "class/reports")
    monkeypatch.chdir("class/wrong")
    assert cli(*course, *more).out == report


def test_ctrl_c_ends_the_programs_and_keeps_the_marks_of_the_finished_submissions(course):
    submit("first", with_quirks("none"))
    submit("second", "import os, time\nopen('pid', 'w').write(str(os.getpid()))\ntime.sleep(99)")
    with spawn(*course, "--timeout", 99, "--class", "class", "--reports", "reports", "--jobs", 1) as process:
        wait_until(lambda: Path("class/second/pid").exists() and read("class/second/pid"))
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    with pytest.raises(ProcessLookupError):
        os.kill(int(read("class/second/pid")), 0)
    assert read("reports/marks-unfinished.csv").decode().splitlines()[1:] == ['"first",2,2,2']


@pytest.mark.parametrize(
    "weights",
    [
        "one 1.5\ntwo 3",
        "Weights for 2027\n\nName;Points;\nONE.IN;1,5;\nin/two.in;3;",
        '"one" = 1.5  # easy\n"two" = 3',
        "one\t1.5\n*\t3",
    ],
)
def test_weights_are_read_as_people_write_them(course, weights):
    program = student("wrong-angel-hp")
    out = cli(*course[:3], "--program", program, "--weights", write("w", weights), "--no-shrink").out
    assert "\n1.5 of 4.5 points\n" in out


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ("one 1\nthree 2", "w:2: no test is called 'three'"),
        ("thre 2\none 1", "w:1: no test is called 'thre'"),
        ("one many", "w:1: found 'one many'"),
        ("one 1\ntwo -2", "w:2: found 'two -2'"),
        ("one 1\none.in 2", "w:2: 'one.in' has a weight already"),
        ("nothing here", "w:1: there is no weight here"),
    ],
)
def test_a_mistake_in_the_weights_is_refused_with_its_line(course, weights, message):
    assert message in refused(*course[:3], "--program", student("none"), "--weights", write("w", weights))


def test_junit_has_a_case_for_each_scenario_and_stays_xml_whatever_a_program_prints(course):
    program = python("import sys\nsys.exit('\\x1b<&Error') if 'Dracula' in sys.stdin.read() else print('\\x1b<x>')")
    cli(*course[:3], "--program", program, "--junit", "junit.xml", "--no-shrink")
    one, two = ElementTree.parse("junit.xml").iter("testcase")
    assert r'"\x1b<x>"' in one.find("failure").get("message")
    assert two.find("error").text == r"\x1b<&Error"


def test_an_out_file_beside_a_scenario_is_not_the_judge_where_it_differs_from_our_result():
    write("one.out", OTHER)
    code, _, notes = cli("grade", "arena", write("one.in", ONE_KNIGHT), "--program", printing(OTHER))
    assert code == 1
    assert "one.out:6: this differs from our result and may be a program's own output" in notes


def test_a_right_output_passes_whatever_the_exit_code_is():
    out = ok("grade", "arena", checker(), "--program", python(f"print({RIGHT!r}); raise SystemExit(3)"))
    assert "pass, although it ended with exit code 3" in out


@pytest.mark.parametrize(("output", "code"), [(OTHER, 0), (RIGHT, 1)])
def test_audit_of_one_scenario_uses_its_expected_output_as_audit_of_its_folder_does(output, code):
    checker(res__one_in_res=OTHER, out__one_out=output)
    assert cli("audit", "checker/in/one.in", "checker/out/one.out").code == code


@pytest.mark.parametrize("first_line", ["o ne, 5", "one,5,3"])
def test_a_first_weight_that_is_mistyped_or_has_a_third_column_is_refused(first_line):
    weights = write("weights.csv", f"{first_line}\n*, 2\n")
    assert "weights.csv:1:" in refused("grade", "arena", checker(), "--weights", weights, "--program", printing(RIGHT))


def test_a_new_suite_is_not_mixed_with_the_rest_of_a_larger_one():
    ok("new", "arena", "--suite", 2, "-o", "suite")
    assert "also holds test002.in" in refused("new", "arena", "--suite", 1, "-o", "suite", "--force")


def test_a_submission_that_hangs_does_not_delay_the_reports_of_the_others():
    for name in ["a", *(f"b{number}" for number in range(12))]:
        Path("class", name).mkdir(parents=True)
    waits_for_the_last = (
        "while os.getcwd().endswith('a') and not os.path.exists('../../reports/b11.txt'): time.sleep(0.05)"
    )
    program = python(f"import os, time\n{waits_for_the_last}\nprint({RIGHT!r})")
    ok("grade", "arena", checker(), "--program", program, "--class", "class", "--reports", "reports", "--jobs", 2)
    assert read("reports/marks.csv").splitlines()[1] == b'"a",1,1,1'


def test_a_missing_level_line_after_a_mutual_kill_is_explained_by_the_earlier_revision_of_the_tests():
    rules = write("rules.toml", "[heroes.Knight]\nhp = 100\n")
    angels = "4" + " XPAngel,0,0 XPAngel,0,1" * 2
    scenario = write("mutual.in", f"1 2\nDD\n2\nK 0 0\nK 0 1\n2\n__\nR_\n{angels}\n0\n")
    lines = ok("run", "arena", scenario, "--rules", rules).splitlines(keepends=True)
    theirs = write("theirs.txt", "".join(line for line in lines if "reached level" not in line))
    assert "An earlier revision of the course's tests" in cli("audit", scenario, theirs, "--rules", rules).out
