"""What the page and the terminal say of a log, and what a page's source holds."""

import re
import zlib
from base64 import b64decode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fourheroes.replays import verify
from tests.helpers import DUEL, cases, cli, forge, ok, read, rechain, refused, state_of, write
from tests.tools.viewer.browsing import PHONE, in_sight, visit


def view(tab, log, *options):
    """Open a log's page on a phone, and return the verdict. The terminal must have given each warning in it."""
    result = cli("view", log, "-o", "page.html", *options)
    assert result.code == 0, result
    visit(tab, Path("page.html").resolve(), size=PHONE)
    assert in_sight(tab, "#verdict summary > span")
    assert tab.locator("#verdict .green").count() == 0
    warnings = tab.locator("#verdict summary > :is(.red, .yellow)").evaluate_all(
        "spans => spans.map((span) => span.firstChild.data)"
    )
    assert result.err.splitlines() == [f"{log}: {warning.removeprefix('✗ ')}" for warning in warnings]
    return " ".join(warnings)


def lines_and_ends(log):
    """Return a log's lines, and how many of them it takes to reach the end of each step."""
    lines = read(log).splitlines(keepends=True)
    return lines, [at for at, line in enumerate(lines, 1) if line.startswith(b'{"type":"Commit"')]


@pytest.mark.slow
def test_only_a_whole_sound_match_is_green(show, duel):
    assert cli("view", duel, "-o", "quiet.html").err == ""
    tab = show(duel)
    expect(tab.locator("#verdict summary .green")).to_have_text("✓ Verified: a whole match that follows the rules.")
    tab.click("#verdict summary")
    expect(tab.get_by_text(verify(duel).head)).to_be_visible()
    expect(tab.locator("#step")).to_have_text("Step 0 of 3")


def test_a_log_that_stops_after_a_step_is_unfinished(tab, duel):
    lines, ends = lines_and_ends(duel)
    verdict = view(tab, write("log", b"".join(lines[: ends[2]])))
    assert verdict == "Unfinished: the log stops after round 2, before the match ends."
    tab.keyboard.press("End")
    expect(tab.locator("#step")).to_have_text("Step 2 of 2 (unfinished)")


def test_an_extract_says_so(tab, duel):
    assert view(tab, duel, "--steps", "1-2") == "An extract: steps 1 to 2 of 3."
    expect(tab.locator("#step")).to_have_text("Step 1 of 2 (extract)")


def test_other_numbers_are_named(tab):
    rules = write("rules.toml", "heroes.Knight.hp = 901")
    ok("run", "arena", write("duel.txt", DUEL), "--rules", rules, "--log", "log")
    assert view(tab, "log") == "Played under other numbers: 1 rule number changed."
    tab.click("#verdict summary")
    expect(tab.get_by_text("hp is 901, not the default 900.")).to_be_visible()


def test_a_copy_names_other_numbers_too(tab):
    ok("run", "pig", "--seed", 1, "--rules", write("rules.toml", "goal = 10"), "--log", "log")
    ok("redact", "log", "--seat", 1, "-o", "copy")
    assert view(tab, "copy").endswith("Played under other numbers: 1 rule number changed.")


def assert_marks_the_line(tab, line, problem):
    tab.get_by_text("Show the line").click()
    expect(tab.locator("#lines .forged")).to_contain_text(f"✗ Line {line}: ")
    assert in_sight(tab, "#lines .forged")
    expect(tab.locator("#why")).to_contain_text(problem)


@pytest.mark.parametrize("is_mended", [True, False])
def test_a_forged_line_is_named_and_marked(tab, duel, is_mended):
    log, line = forge(duel, "AbilityHit", damage=1)
    if not is_mended:
        lines, _ = lines_and_ends(duel)
        lines[line - 1] = lines_and_ends(log)[0][line - 1]
        write(log, b"".join(lines))
    problem = verify(log).problem.problem
    assert "damage is 1, but the rules give" in problem
    assert view(tab, log) == f"✗ Forged at line {line}: {problem}."
    assert_marks_the_line(tab, line, problem)


def test_a_log_of_other_rules_is_not_called_forged(tab, duel):
    log, line = forge(duel, "AbilityHit", damage=1)
    write(log, rechain(read(log).replace(b'"rules":1', b'"rules":2').splitlines()))
    assert view(tab, log).startswith(f"✗ Played under other rules. Today's differ at line {line}: ")


# Each takes the lines, and the place of a line in the middle of step 2.
DAMAGE = {
    "torn": lambda lines, at: [*lines[:at], lines[at][:20]],
    "not JSON": lambda lines, at: [*lines[:at], b"<b>oops\n", *lines[at + 1 :]],
    "not text": lambda lines, at: [*lines[:at], b"\xff\x00\x1b[2J\n", *lines[at + 1 :]],
    "a line lost": lambda lines, at: lines[:at] + lines[at + 1 :],
    "a line twice": lambda lines, at: lines[: at + 1] + lines[at:],
    "an unknown type": lambda lines, at: [
        rechain(b"".join([*lines[:at], lines[at].replace(b'"type":"', b'"type":"X'), *lines[at + 1 :]]).splitlines())
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_log_gives_its_sound_steps_and_names_the_damage_as_verify_does(tab, duel, kind):
    lines, ends = lines_and_ends(duel)
    log = write("log", b"".join(DAMAGE[kind](lines, ends[1] + 2)))
    problem = verify(log).problem
    verdict = view(tab, log)
    assert verdict.endswith(f"at line {problem.line}: {problem.problem}.")
    assert verdict.startswith("✗ Cut short in step 2") == (kind == "torn")
    assert_marks_the_line(tab, problem.line, problem.problem)
    expect(tab.locator("#step")).to_have_text("Step 1 of 1 (unfinished)")


@pytest.mark.parametrize("options", [[], ["--steps", "2-3"]])
def test_damage_before_the_first_step_wanted_is_refused_in_the_words_of_verify(duel, options):
    lines, _ = lines_and_ends(duel)
    log = write("log", b"".join([*lines[:2], b"oops\n", *lines[3:]]))
    assert str(verify(log).problem) in refused("view", log, "-o", "page.html", *options)
    assert not Path("page.html").exists()


def everything_in(path):
    """Return a page's text, and its data unpacked."""
    html = Path(path).read_text(encoding="utf-8")
    return html + zlib.decompress(b64decode(re.search(r'type="text/plain">(.*?)<', html)[1])).decode()


@pytest.mark.parametrize(("seat", "words"), [(1, "the copy of seat 1"), ("spectator", "a spectator's copy")])
def test_the_page_of_a_copy_says_so_and_holds_no_secret(tab, seat, words):
    cards, seed = [f"Card{number:02}" for number in range(30)], "918273645"
    kinds = [
        f'cards.{card} = {{ type = "attack", cost = 0, effects = ["attack 99"] }}\ndeck.{card} = 1' for card in cards
    ]
    ok("run", "cards", write("deck", "\n".join(kinds)), "--hidden", "--seed", seed, "--log", "log")
    ok("redact", "log", "--seat", seat, "-o", "copy")
    assert view(tab, "copy") == f"This is {words}. Only the full log can verify it."
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#lines .now").first).to_contain_text("Player 2 played")
    assert tab.get_attribute("#deed", "title") == ""
    first, second = (player["hand"] for player in state_of("log", "--step", 1)["players"])
    expect(tab.locator("#pieces .back")).to_have_count(len(second) + (len(first) if seat == "spectator" else 0))

    end = state_of("log")
    secrets = [*end["deck"], *end["players"][1]["hand"], *(end["players"][0]["hand"] if seat == "spectator" else [])]
    whole = everything_in("page.html")
    assert [secret for secret in [seed, *secrets] if secret in whole] == []
    ok("view", "log", "-o", "full.html")
    assert all(card in everything_in("full.html") for card in end["players"][1]["hand"])


@pytest.mark.parametrize("scenario", cases("arena/dense.in"))
def test_the_page_of_the_densest_official_case_is_under_a_megabyte(scenario):
    ok("run", "arena", scenario, "--log", "log")
    ok("view", "log", "-o", "page.html")
    assert len(read("page.html")) < 10**6
