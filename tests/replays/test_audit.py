import json

import pytest

from fourheroes.core import Source
from fourheroes.replays import Audit, Log
from tests.helpers import GAMES, SAVED_AS, cases, cli, forge, ok, read, short_run, write


def departures(lines):
    """Each feed with one line dropped, added, changed or moved."""
    for at, line in enumerate(lines):
        rest = lines[:at] + lines[at + 1 :]
        yield "missing", rest
        yield "extra", [*lines[:at], "Angel Cupid was spawned at 0 0", *lines[at:]]
        yield "altered", [*lines[:at], line + "0", *lines[at + 1 :]]
        for to in {0, max(0, at - 1), at + 1, at + 7, len(lines)}:
            yield None, [*rest[:to], line, *rest[to:]]


def assert_each_departure_is_found_where_it_is(log, feed, every=1):
    lines, audit = [line for line in feed.splitlines() if line], Audit(log)
    for kind, changed in list(departures(lines))[::every]:
        if changed != lines:
            first = next(
                (at for at, pair in enumerate(zip(lines, changed, strict=False)) if pair[0] != pair[1]), len(changed)
            )
            (finding, *others) = audit.compare(Source("feed", "\n".join(changed))).findings
            assert finding.line == first + 1
            assert kind is None or (finding.kind, others) == (kind, [])


def test_any_one_departure_is_found_at_its_line(duel):
    assert_each_departure_is_found_where_it_is(duel, ok("replay", duel))


def test_one_departure_among_repeated_lines_is_one_finding():
    heroes = "".join(f"{kind} 0 0\n" for kind in "PPPKK")
    feed = ok("run", "arena", write("s", f"1 1\nL\n5\n{heroes}1\n{'_' * 5}\n1 TheDoomer,0,0"), "--log", "log")
    assert_each_departure_is_found_where_it_is("log", feed)


@pytest.mark.slow
@pytest.mark.parametrize("out", cases("arena/[345d]*.out"))
def test_departures_from_the_official_feeds(out):
    ok("run", "arena", out.with_suffix(".in"), "--log", "log")
    assert_each_departure_is_found_where_it_is("log", out.read_text(), every=1 + out.stat().st_size // 200)


@pytest.mark.parametrize(
    "saved", [*SAVED_AS.values(), lambda text: text.replace(" ", " \t").replace("~ \t", "~").encode()]
)
def test_white_space_and_encodings_do_not_count(duel, saved):
    assert ok("audit", duel, write("feed", saved(ok("replay", duel)))).startswith("feed: agrees")


def test_white_space_does_part_numbers(duel):
    assert cli("audit", duel, write("feed", ok("replay", duel).replace("K 0 200 200", "K 0 20 0200"))).code == 1


def test_a_moved_line_is_reported_once_with_its_round(duel):
    lines = ok("replay", duel).splitlines()
    lines.insert(9, lines.pop(2))
    report = cli("audit", duel, write("feed", "\n".join(lines))).out.splitlines()
    assert report[0].startswith('feed:3: round 1: misplaced: "DamageAngel helped Knight 0"')
    assert "stands at line 10" in report[0]
    assert "feed: 1 misplaced" in report


def test_a_result_that_is_off_by_one_gets_that_heros_history(duel):
    result = cli("audit", "duel.txt", write("feed", ok("replay", duel).replace("K 0 200 200", "K 0 200 201")))
    assert result.code == 1
    assert result.out.startswith('feed:18: round 3: altered: found "K 0 200 201 0 1", expected "K 0 200 200 0 1"')
    for step in (
        "Fireblast hits Knight 0 for 420, leaving 480",
        "Ignite deals 60",
        "+60 HP, leaving 300",
        "gains 200 XP",
    ):
        assert step in result.out


def test_each_line_is_traced_to_its_event(duel):
    events, lines = list(Log(duel).events()), json.loads(ok("audit", duel, "--json"))["lines"]
    assert [line["text"] for line in lines] == [line for line in ok("replay", duel).splitlines() if line]
    assert [type(events[line["seq"]]).__name__ for line in lines[:3]] == [
        "RoundStarted",
        "AngelSpawned",
        "AngelVisited",
    ]
    assert f"#{lines[1]['seq']}  Angel DamageAngel was spawned at 0 1" in ok("audit", duel)


def test_totals_count_the_death_that_the_feed_leaves_out():
    """Two Pyromancers leave each other 50 HP, which the careful strategy would lift, but the burn comes first."""
    scenario = write("s", "1 1\nL\n2\nP 0 0\nP 0 0\n2\n__\n__\n2 DarkAngel,0,0 XPAngel,0,0\n0\n")
    totals = json.loads(ok("audit", scenario, "--json"))["totals"]
    assert {label: tuple(total.values()) for label, total in totals.items()} == {
        "deaths by effect": (2, 0, 2),
        "helps": (2, 2, 0),
        "hits": (2, 2, 0),
        "spawns": (2, 2, 0),
    }


def test_a_long_dropped_stretch_and_a_feed_of_something_else():
    ok("new", "arena", "--seed", 2, "--rounds", 150)
    lines = [line for line in ok("run", "arena", "arena.txt", "--log", "log").splitlines() if line]
    report = Audit("log").compare(Source("feed", "\n".join(lines[:100] + lines[250:])))
    assert ([finding.kind for finding in report.findings], report.findings[0].line) == (["missing"] * 150, 101)
    assert "stopped at 200" in cli("audit", "log", write("feed", "x\n" * 5000)).out


def test_a_forged_log_is_no_measure_even_of_its_own_feed():
    ok("run", "arena", write("s", "1 1\nL\n1\nK 0 0\n1\n_\n1 LevelUpAngel,0,0\n"), "--log", "log")
    forged, line = forge("log", "LevelGained", level=7)
    write("feed", ok("replay", forged))
    for arguments in [forged, "feed"], [forged]:
        result = cli("audit", *arguments)
        assert result.code == 1
        assert result.out.startswith(f"{forged}:{line}: LevelGained 7: level is 7, but the rules give 1\n")
        assert json.loads(cli("audit", *arguments, "--json").out)["problem"]["line"] == line
    assert not Audit(forged).compare("feed").ok


def test_audit_says_when_the_match_is_unfinished_has_other_numbers_or_was_not_checked(duel):
    ok("run", "arena", "duel.txt", "--rules", write("r", "heroes.Knight.hp = 901"), "--log", "log")
    ok("fork", "log", "--step", 2, "-o", "half")
    for arguments in ["half", write("feed", ok("replay", "half"))], ["half"]:
        out, report = ok("audit", *arguments), json.loads(ok("audit", *arguments, "--json"))
        assert "The match is unfinished: the log ends after round 2." in out
        assert "other numbers: heroes.Knight.hp is 901, not the default 900." in out
        assert (report["finished"], report["changed_numbers"][0]["recorded"]) == (False, 901)
    assert "The match" not in ok("audit", duel)


@pytest.mark.parametrize("name", GAMES)
def test_a_games_output_audits_as_well_as_its_feed(name):
    ok("run", *short_run(name), "--log", "log", "-o", "output")
    assert ok("audit", "log", "output").startswith("output: agrees with the log")
    first, rest = read("output").decode().split("\n", 1)
    findings = Audit("log").compare(write("changed", f"{first}?\n{rest}")).findings
    assert [(finding.kind, finding.line) for finding in findings] == [("altered", 1)]


@pytest.mark.parametrize("keep", [0, 1, 700, 701, 705, 2000])
def test_a_feed_that_is_cut_short_anywhere_is_one_finding(keep):
    feed = ok("run", "arena", "--seed", 1, "--log", "log")
    result = cli("audit", "log", write("feed", feed[:keep]))
    assert (result.code, "the feed stops here, expected" in result.out.splitlines()[0]) == (1, True)
    assert [line for line in result.out.splitlines()[1:] if line.startswith("feed")] == ["feed: it stops early"]


def test_a_wrong_line_before_the_cut_is_found_too_and_a_feed_that_goes_on_is_one_finding():
    lines = ok("run", "arena", "--seed", 1, "--log", "log").splitlines()
    for changed, kinds in (
        ([*lines[:5], "oops", *lines[5:30]], ["extra", "stops"]),
        ([*lines[:30], "Exception in thread main"], ["altered", "stops"]),
        (lines + lines, ["continues"]),
    ):
        report = Audit("log").compare(Source("feed", "\n".join(changed)))
        assert [finding.kind for finding in report.findings] == kinds
