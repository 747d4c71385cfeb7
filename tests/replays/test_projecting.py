"""A projection over many logs, from Python and as the command `project`."""

import gzip
import json
import operator
import os
import threading
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy
import pytest

from fourheroes.core import CodeError, InputError
from fourheroes.events import Ending, Step
from fourheroes.events.arena import AbilityHit
from fourheroes.projections import Projection
from fourheroes.replays import Damage, Log, project, start
from fourheroes.tools.cli.values import value_as_data, value_lines
from tests.helpers import cli, line_of, ok, read, rechain, refused, spawn, write

KNIGHTS = "1 1\nD\n2\nK 0 0\nK 0 0\n{rounds}\n{moves}{angels}"
ONE_ROUND = {"Execute": 400, "Slam": 240}
"""Each of two Knights in a desert deals Execute for 200, and Slam for 100 and 20% more."""

FILE = """\
import operator
import sys
from collections import Counter

from fourheroes.events.arena import AbilityHit
from fourheroes.projections import Projection

by_ability = Projection(Counter, merge=operator.add)


@by_ability.on
def hit(total, event: AbilityHit):
    total[event.ability] += event.damage
"""


def knights(log, rounds=1):
    scenario = write("knights.txt", KNIGHTS.format(rounds=rounds, moves="__\n" * rounds, angels="0\n" * rounds))
    return start("arena", scenario, log=log)


@pytest.fixture
def logs():
    """A folder of three matches of one round, one of them gzipped and one in a subfolder."""
    os.makedirs("logs/more")
    for name in "a.jsonl", "more/c.jsonl":
        knights(f"logs/{name}").play_out()
    write("logs/b.jsonl.gz", gzip.compress(read("logs/a.jsonl")))
    write("damage.py", FILE)
    return "logs"


def damage(merge=operator.add):
    projection = Projection(lambda: Counter(), merge)

    @projection.on
    def hit(total, event: AbilityHit):
        total[event.ability] += event.damage

    return projection


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_values_are_merged_or_else_listed_by_path(logs, jobs):
    assert project(damage(), logs, jobs=jobs) == {"Execute": 1200, "Slam": 720}
    by_path = project(damage(merge=None), logs, jobs=jobs)
    assert list(by_path.items()) == [(f"logs/{name}", ONE_ROUND) for name in ("a.jsonl", "b.jsonl.gz", "more/c.jsonl")]


def test_the_command_prints_a_table_or_json(logs):
    assert ok("project", "damage.py:by_ability", logs) == "Execute   1200\nSlam       720\n"
    printed = json.loads(ok("project", "damage.py:by_ability", logs, "--json"))
    assert printed == {"logs": 3, "value": {"Execute": 1200, "Slam": 720}}


@pytest.mark.parametrize("count", [1, 2, 3, 7, 8])
def test_merging_keeps_the_order_of_the_logs(count):
    commands = Projection(list, merge=operator.add)

    @commands.on
    def step_ended(numbers, step: Step):
        numbers.append(step.number)

    paths = [f"{9 - rounds}.jsonl" for rounds in range(1, count + 1)]
    for rounds, path in enumerate(paths, 1):
        knights(path, rounds).play_out()
    assert project(commands, *paths, jobs=2) == [step for rounds in range(1, count + 1) for step in range(rounds + 1)]


def test_a_log_counts_once_however_often_it_is_named(logs):
    os.symlink("a.jsonl", "logs/link.jsonl")
    result = cli("project", "damage.py:by_ability", logs, "logs/a.jsonl", "--json")
    assert json.loads(result.out)["logs"] == 3
    assert result.err == "logs/link.jsonl: skipped, as it is the same file as logs/a.jsonl\n"


def test_logs_of_other_games_and_seats_copies_are_read_too(logs):
    ok("run", "cards", "--seed", 1, "--log", "logs/cards.jsonl")
    ok("redact", "logs/cards.jsonl", "--seat", 1, "-o", "logs/copy.jsonl")
    endings = Projection(Counter, merge=operator.add)

    @endings.on
    def ended(count, event: Ending):
        count["with a winner" if event.winner else "without"] += 1

    assert project(endings, logs) == {"with a winner": 2, "without": 3}
    assert project(damage(), logs) == {"Execute": 1200, "Slam": 720}
    with pytest.raises(InputError, match="AbilityHit is no event of cards"):
        project(damage(), "logs/cards.jsonl", "logs/copy.jsonl")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_torn_write_is_left_out_with_one_note(logs, jobs, caplog):
    whole = read("logs/a.jsonl")
    write("logs/a.jsonl", whole[: whole.rindex(b'{"type":"Commit"')])
    assert project(damage(), logs, jobs=jobs) == {"Execute": 800, "Slam": 480}
    assert caplog.messages == [
        "logs/a.jsonl:6: the log is cut: a torn write follows the last whole step, and is left out"
    ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_damaged_log_is_an_error_that_names_it(logs, jobs):
    write("logs/more/c.jsonl", read("logs/more/c.jsonl").replace(b'"round":1', b'"round":2'))
    with pytest.raises(Damage, match=r"^logs/more/c.jsonl:\d+: the hash of step 1"):
        project(damage(), logs, jobs=jobs)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("fault", "words"),
    [("1 / 0", "ZeroDivisionError: division by zero"), ("sys.exit(0)", "sys.exit() is called")],
)
def test_a_failing_handler_is_reported_with_its_line_the_log_and_the_event(logs, jobs, fault, words):
    source = FILE.replace("total[event.ability] += event.damage", fault)
    message = refused("project", write("bad.py", source) + ":by_ability", logs, "--jobs", jobs).splitlines()[0]
    assert (
        message
        == f"bad.py:{line_of(fault, source)}: {words} (in hit, on event 5, AbilityHit, in step 1 of logs/a.jsonl)"
    )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "total[event.ability] += event.damage",
            "return event.damage",
            "bad.py:11: ReturnedValue: hit returns a value",
        ),
        ("operator.add", "Counter.update", "expected `merge` to return the joined value"),
        ("operator.add", "lambda one, other: 1 / 0", "bad.py:8: ZeroDivisionError"),
        ("operator.add", "operator.mul", "`merge` fails while merging the values up to logs/b.jsonl.gz"),
        ("(Counter,", "(int,", "a handler cannot change 0 in place"),
        ("by_ability", "other_name", "bad.py: there is no such projection here"),
        ("import sys", "import sys sys", "bad.py:2: SyntaxError"),
    ],
)
def test_a_mistake_in_the_file_gets_a_message(logs, old, new, words):
    message = refused("project", write("bad.py", FILE.replace(old, new)) + ":by_ability", logs)
    assert words in message
    assert "internal error" not in message


def test_a_forged_log_is_blamed_if_the_state_cannot_be_folded(logs):
    states = Projection(list)

    @states.on
    def step_ended(found, step: Step, state):
        pass

    lines = read("logs/a.jsonl").replace(b'"hero":0,"kind":"Knight"', b'"hero":0,"kind":"Dragon"').splitlines()
    with pytest.raises(Damage, match=r"^forged.jsonl:3: "):
        project(states, write("forged.jsonl", rechain(lines)))


def test_a_handlers_fault_in_a_seats_copy_is_not_blamed_on_the_copy():
    ok("run", "cards", "--seed", 1, "--log", "cards.jsonl")
    ok("redact", "cards.jsonl", "--seat", 1, "-o", "copy.jsonl")
    faulty = Projection(dict)

    @faulty.on
    def ended(value, event: Ending):
        value["missing"]

    with pytest.raises(CodeError, match="KeyError"):
        project(faulty, "copy.jsonl")


def test_a_value_that_cannot_leave_its_process_gets_advice(logs):
    locks = Projection(lambda: [threading.Lock()])
    with pytest.raises(InputError, match=r"cannot be sent to another process .* with jobs=1"):
        project(locks, logs, jobs=2)
    assert len(project(locks, logs, jobs=1)) == 3


def test_follow_prints_the_value_after_each_new_step_until_the_end():
    write("damage.py", FILE)
    with (
        knights("live.jsonl", rounds=2) as match,
        spawn("project", "damage.py:by_ability", "live.jsonl", "--follow", "--json") as process,
    ):
        try:
            assert json.loads(process.stdout.readline()) == {"logs": 1, "step": 0, "value": {}}
            match.play("__")
            assert json.loads(process.stdout.readline()) == {"logs": 1, "step": 1, "value": ONE_ROUND}
            match.play("__")
            assert json.loads(process.stdout.readline())["value"] == {"Execute": 800, "Slam": 480}
            assert process.wait(30) == 0
        finally:
            process.kill()


def test_json_has_every_item_of_an_array_and_refuses_to_lose_a_key():
    assert value_as_data({"cells": numpy.zeros(2000, int)}) == {"cells": [0] * 2000}
    with pytest.raises(InputError, match="2 keys that JSON would write as '1'"):
        value_as_data({"log": Counter([1, "1"])})


def test_a_handler_that_is_sent_to_a_worker_is_still_reported_with_its_file(logs):
    faulty = Projection(dict)

    @faulty.on
    def ended(value, event: Ending):
        value["missing"]

    with pytest.raises(CodeError, match=r"test_projecting.py:\d+: KeyError"):
        project(faulty, logs, jobs=2)


def test_logs_may_be_given_as_a_list_or_as_log_objects_and_an_empty_folder_is_an_error(logs):
    assert project(damage(), ["logs/a.jsonl"], Log("logs/more/c.jsonl")) == {"Execute": 800, "Slam": 480}
    os.mkdir("empty")
    assert refused("project", "damage.py:by_ability", logs, "empty") == "empty: this folder has no logs\n"


class Kill(NamedTuple):
    hero: str
    round: int


@pytest.mark.parametrize(
    ("value", "lines"),
    [
        (Counter({(0, 1): 2, (3, 10): 15}), ["3   10   15", "0    1    2"]),
        (defaultdict(Counter, a=Counter(x=1, y=2), b=Counter()), ["a   y   2", "a   x   1", "b"]),
        ([Kill("Rogue", 3), Kill("Knight", 12)], ["hero     round", "Rogue        3", "Knight      12"]),
        ({"log": ["one", "two"]}, ["log   one", "log   two"]),
        ({"log": [{"by": "x", "n": 4}, {"n": 15, "by": "y"}]}, ["      by    n", "log   x     4", "log   y    15"]),
        (numpy.array([[1, 20], [300, 4]]), ["  1   20", "300    4"]),
        (Counter(a=numpy.int64(1), b=numpy.int64(20)), ["b   20", "a    1"]),
        ({"b", "a"}, ["a", "b"]),
        ({"\x1b[2J": 1, "骑士": 2}, ["\\x1b[2J   1", "骑士      2"]),
    ],
)
def test_a_value_is_printed_as_a_table(value, lines):
    assert value_lines(value) == lines
