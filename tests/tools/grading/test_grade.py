"""`grade`, as a student uses it, and on programs that misbehave."""

import json
import os
import shlex
import signal
import time
from pathlib import Path

import pytest

from tests.helpers import COMMAND, DUEL, SAVED_AS, cases, cli, ok, read, refused, spawn, wait_until, write
from tests.tools.grading.students import graded, python, student

OFF_THE_MAP = "1 2\nLL\n1\nK 0 1\n1\nR\n0\n"
ONE_KNIGHT = "1 1\nL\n1\nK 0 0\n1\n_\n0\n"


@pytest.mark.slow
@pytest.mark.parametrize("scenario", cases("arena/dense.in"))
def test_a_failure_among_50_heroes_shrinks_to_two(scenario):
    assert graded(student("none"), scenario.parent)["failed"] == 0
    smallest = graded(student("ignite-a-round-too-long"), scenario)["smallest"]
    assert (smallest["heroes"], smallest["runs"] <= 150) == (2, True)


def test_the_report_shows_the_table_the_scenario_both_outputs_and_the_working():
    """The Wizard is left 400 − 160 − 105 HP. In floats the Slam is just under 105, which the bug cuts to 104."""
    write("pass.in", "1 1\nL\n1\nK 0 0\n1\n_\n0\n")
    write("fail.in", "2 2\nVV\nVV\n3\nR 1 1\nW 0 0\nK 0 1\n2\n__L\n_D_\n1 LifeGiver,1,1\n0\n")
    result = cli("grade", "arena", ".", "--program", student("damage-truncated"))
    assert result.code == 1
    assert result.out.splitlines()[:4] == [
        "Scenario  Heroes  Rounds  Angels  Result",
        "fail.in        3       2       1  wrong output from line 11, in round 2",
        "pass.in        1       1       0  pass",
        "1 passed, 1 failed",
    ]
    for part in (
        "    1 1\n    V\n    2\n    W 0 0\n    K 0 0\n    1\n    __\n    0\nThe right output:",
        "  > W 0 0 135 0 0\n    K 0 0 688 0 0\nYour output:",
        "  > W 0 0 136 0 0\n",
        "Wizard 0's HP is 136 in yours, and 135 by the rules.",
        "damage: base 100 × modifier 105% = 105",
    ):
        assert part in result.out


@pytest.mark.parametrize("files", ["{input} -", "- -", "- {output}"])
def test_a_program_may_use_its_standard_input_and_output(files):
    assert graded(student("none", files), write("s", DUEL))["passed"] == 1


def test_a_program_that_is_given_an_output_file_may_still_print_and_one_that_writes_it_may_chatter():
    assert graded(student("none", "{input} - {output}"), write("s", DUEL))["passed"] == 1
    chatty = python("import os, sys; print('debug', flush=True); os.execv(sys.argv[1], sys.argv[1:])", student("none"))
    assert graded(chatty, "s")["passed"] == 1


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_the_program_gets_a_plain_copy_of_the_scenario_however_that_is_saved(saved):
    assert graded(student("none"), write("a b;c.in", saved(f"Épée\n{DUEL.lower()}")))["passed"] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "verdict", "detail"),
    [
        ("1 / 0", "crash", "exit code 1"),
        ("import os; os.abort()", "crash", "ended by a signal: Aborted"),
        ("pass", "no output", "wrote nothing"),
        ("import time; time.sleep(99)", "timeout", "not ended after 0.5 s"),
        ("while True: print('x' * 10**6)", "too much output", "over 16 MiB"),
        ("import sys\nwhile True: sys.stderr.write('x' * 10**6)", "too much output", "over 16 MiB"),
        ("print('\\0\\1\\2' * 9)", "unreadable output", "binary"),
    ],
)
def test_a_crash_a_hang_and_no_output_are_results(code, verdict, detail):
    timeout = 0.5 if verdict == "timeout" else 60
    smallest = graded(python(code), write("s", "1 1\nL\n1\nK 0 0\n1\n_\n0\n"), "--timeout", timeout)["smallest"]
    assert (smallest["result"], detail in smallest["detail"]) == (verdict, True)


def test_a_crash_is_shrunk_and_shown_with_the_end_of_the_error_output_as_text():
    code = "import sys\nif 'Spawner' in sys.stdin.read(): sys.exit('noise\\n' * 999 + '\\x1b[2Jno Spawners')"
    out = cli("grade", "arena", write("s", DUEL), "--program", python(code)).out
    assert "    1 1\n    L\n    1\n" in out
    assert out.endswith("    noise\n    \\x1b[2Jno Spawners\n")
    assert out.count("noise") == 11


@pytest.mark.slow
def test_a_hang_takes_its_children_with_it():
    code = "import os, time\nif not os.fork(): open('child', 'w').write(str(os.getpid()))\ntime.sleep(99)"
    graded(python(code), write("s", "1 1\nL\n1\nK 0 0\n1\n_\n0\n"), "--timeout", 1)
    status = Path(f"/proc/{read('child').decode()}/stat")

    def has_ended():
        try:
            return status.read_text().split()[2] == "Z"
        except OSError:
            return True

    # A process that has been killed still runs for a moment. One that has not would sleep far longer than this waits.
    wait_until(has_ended)


def test_a_failure_on_a_point_that_the_exercise_leaves_open_says_so_and_ranks_last():
    out = cli("grade", "arena", write("edge", OFF_THE_MAP), "--program", student("off-the-map-crashes")).out
    assert "crash; open point in round 1: a move off the map" in out
    assert "IndexError: off the map" in out
    assert "round 1: Knight 0 is told to move off the map" in out
    report = graded(
        student("wrong-angel-hp,off-the-map-crashes"), "edge", write("visit", "1 1\nL\n1\nR 0 0\n1\n_\n1 Dracula,0,0")
    )
    assert [failure["name"] for failure in report["failures"]] == ["visit", "edge"]


@pytest.mark.slow
def test_the_first_edition_and_other_numbers_are_graded_by_their_own_rules():
    ours = shlex.join([*COMMAND, "run", "arena", "{input}", "--rules", write("r", "heroes.Knight.hp = 700")])
    options = "--random", 2, "--seed", 1, "--rules", "r"
    assert graded(f"{ours} --first-edition", *options, "--first-edition")["failed"] == 0
    assert graded(ours, *options)["failed"] == 0
    assert graded(student("none"), *options)["failed"] > 0


@pytest.mark.parametrize(
    ("edition", "asked_for", "advice"),
    [(["--first-edition"], [], "add --first-edition"), ([], ["--first-edition"], "leave --first-edition out")],
)
def test_an_output_of_the_other_edition_is_recognised(edition, asked_for, advice):
    program = shlex.join([*COMMAND, "run", "arena", "{input}", *edition])
    assert advice in cli("grade", "arena", write("s", ONE_KNIGHT), *asked_for, "--no-shrink", "--program", program).out


def test_programs_run_side_by_side():
    """Each run ends only when it has seen the mark of another."""
    code = "import os, time\nopen(f'mark{os.getpid()}', 'w')\nwhile len(os.listdir()) < 4: time.sleep(0.01)\n"
    program = python(code + "print('~~ Round 1 ~~\\n~~ Results ~~\\nK 0 0 900 0 0')")
    assert graded(program, write("a", ONE_KNIGHT), write("b", ONE_KNIGHT), "--jobs", 2)["passed"] == 2


@pytest.mark.slow
def test_a_correct_program_that_cannot_run_twice_at_once_is_not_blamed():
    code = "import os, subprocess, sys, time\nos.mkdir('busy')\ntime.sleep(0.2)\n"
    code += "subprocess.run(sys.argv[1:])\nos.rmdir('busy')"
    report = graded(python(code, student("none")), "--random", 4, "--seed", 1, "--jobs", 2)
    assert report["failed"] == 0
    assert "one at a time" in report["notes"][0]


def test_no_shrink_runs_each_scenario_once():
    program = python("open('runs', 'a').write('.'); print('x')")
    report = graded(program, "--random", 3, "--jobs", 1, "--no-shrink")
    assert read("runs") == b"..."
    assert report["smallest"]["runs"] == 0


def test_crashes_are_grouped_by_their_message_however_long_the_trace_below_it():
    code = """import sys
size = len(sys.stdin.read())
kind = 'NullPointerException' if size < 25 else f'ArrayIndexOutOfBoundsException: Index {size} out of bounds'
sys.exit(f'Exception in thread "main" java.lang.{kind}\\n' + '\\tat Main.main(Main.java:7)\\n' * 40)"""
    files = (
        write("a", DUEL),
        write("b", DUEL.replace("Spawner", "XPAngel ").replace("1 DamageAngel,0,1", "0")),
        write("c", ONE_KNIGHT),
    )
    failures = graded(python(code), *files, "--no-shrink")["failures"]
    assert [failure["scenarios"] for failure in failures] == [["b", "a"], ["c"]]
    assert "NullPointerException" in failures[1]["cause"]
    assert "NullPointerException" in failures[1]["errors"][0]


def test_ctrl_c_gives_the_results_so_far():
    program = python("open('ran', 'a').write('.'); print('x')")
    with spawn("grade", "arena", "--random", 10**5, "--program", program, "--jobs", 2, "--json") as process:
        # Two programs run at once, so three starts would not show that the first two have been judged.
        while not os.path.exists("ran") or len(read("ran")) < 12:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, "Stopped after" in err, json.loads(out)["failed"] >= 2) == (130, True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["arena", "--program", "no-such-program"], "'no-such-program' is no program that can be run"),
        (["arena", "--program", "cat {input} > {output}"], "without a shell"),
        (["arena", "--program", "cat 'x"], "no closing quotation"),
        (["arena", "--program", "cat", "--random", 0], "nothing to grade"),
        (["arena", "--program", "cat", "-o", "bad.in"], "--force"),
        (["arena", "--program", "cat", "."], "bad.in:2: "),
        (["arena", "--program", "cat", "--program", "cat"], "--program is given twice"),
        (["arena", "--program", "cat", "--class", "."], "--class and --reports go together"),
        (["cards", "--program", "cat"], "no `exercise` part"),
    ],
)
def test_bad_usage(arguments, message):
    write("bad.in", "1 1\nX\n")
    assert message in refused("grade", *arguments)


def test_a_folder_of_outputs_is_audited_with_the_smallest_failure_first():
    Path("in/deep").mkdir(parents=True)
    Path("out/deep").mkdir(parents=True)
    small = "1 1\nL\n1\nK 0 0\n1\n_\n1 DarkAngel,0,0\n"
    for name, scenario, output, change in (
        ("a.in", DUEL, "a.out", ("200 200", "200 201")),
        ("b.in", DUEL, "B.IN.OUT", ("", "")),
        ("deep/c.txt", small, "deep/c.txt", ("860", "870")),
    ):
        write(f"out/{output}", ok("run", "arena", write(f"in/{name}", scenario)).replace(*change))
    write("in/d.in", small)
    write("in/notes.md", "hello")
    result = cli("audit", "in", "out")
    rows = [(line.split()[0], line.split("  ")[-1]) for line in result.out.splitlines()[1:5]]
    assert rows == [
        ("in/deep/c.txt", "wrong output from line 6, in round 1"),
        ("in/a.in", "wrong output from line 18, in round 3; open point in round 3: a revival under an effect"),
        ("in/d.in", "no output file"),
        ("in/b.in", "pass"),
    ]
    assert (result.code, "in/notes.md" in result.err) == (1, True)
    assert "out/deep/c.txt:6: round 1: altered" in result.out
    assert "DarkAngel takes 40 HP from Knight 0" in result.out
    report = json.loads(cli("audit", "in", "out", "--json").out)
    assert (report["passed"], report["failed"], report["smallest"]["name"]) == (1, 3, "in/deep/c.txt")


def test_scenarios_and_outputs_may_share_a_folder():
    write("a.out", ok("run", "arena", write("a.in", DUEL)))
    assert ok("audit", ".", ".").endswith("1 passed, 0 failed\n")
    assert "needs a folder of outputs" in refused("audit", ".")
