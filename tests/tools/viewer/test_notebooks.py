"""What a notebook shows, in a real browser."""

import pytest

from fourheroes.replays import Audit, Log, start, verify, why
from fourheroes.tools.simulation import simulate, tournament
from tests.helpers import forge, ok, write

MARKUP = "<b id='x'>$a$</b>"


@pytest.fixture
def notebook(tab, tmp_path):
    """A function that puts something's HTML in a page, as a notebook does."""

    def display(thing):
        tab.goto((tmp_path / write("notebook.html", f"<meta charset=utf-8>{thing._repr_html_()}")).as_uri())
        return tab

    return display


def test_a_log_is_the_replay_page_and_its_links_stay_inside_the_frame(notebook, duel):
    frame = notebook(Log(duel)).frame_locator("iframe")
    frame.get_by_text("Verified").wait_for()
    frame.locator("body").press("End")
    frame.locator("#lines [data-seq]").last.click()
    frame.locator("#why a").last.click()
    assert frame.locator("#pieces > .piece").count() >= 2


def test_a_match_is_the_page_of_its_steps_so_far(notebook):
    match = start("cards", seed=1, players=["<b id>$a$</b>=greedy", "random"])
    match.play_next()
    frame = notebook(match).frame_locator("iframe")
    frame.get_by_text("Unfinished: the log stops").wait_for()
    assert "<b id>$a$</b>" in frame.locator("body").text_content()


def test_a_log_that_is_too_long_for_a_page_shows_its_first_steps(notebook, duel, monkeypatch):
    monkeypatch.setattr("fourheroes.tools.viewer.content.MOST_STEPS", 1)
    notebook(Log(duel)).frame_locator("iframe").get_by_text("An extract: steps 0 to 1 of 3").wait_for()


def test_a_verdict_and_an_audit_say_what_they_found_and_keep_text_as_text(notebook, duel):
    assert notebook(verify(duel)).inner_text("body").startswith("✓ ok, arena, 3 steps")
    forged, line = forge(duel, "AbilityHit", ability=MARKUP)
    shown = notebook(verify(forged)).inner_text("body")
    assert shown.startswith(f"✗ forged.jsonl:{line}")
    assert MARKUP in shown

    feed = ok("replay", duel)
    assert notebook(Audit(duel).compare(write("feed.txt", feed))).inner_text("body") == "✓ feed: agrees with the log"
    shown = notebook(Audit(duel).compare(write("feed.txt", feed.replace("helped", MARKUP, 1)))).inner_text("body")
    assert shown.startswith("✗")
    assert MARKUP in shown


def test_an_explanation_has_every_fact_and_calculation_of_its_text(notebook, duel):
    explanation = why(duel, next(event.seq for event in Log(duel) if type(event).__name__ == "HeroDied"))
    shown = notebook(explanation).inner_text("body")
    for line in str(explanation).splitlines():
        assert line.strip(" :").split("] ")[-1] in shown


@pytest.mark.parametrize("function", [simulate, tournament])
def test_a_study_and_a_tournament_are_their_reports(notebook, function):
    result = function("cards", matches=4, seed=1, players="greedy,random", jobs=1)
    assert notebook(result).frame_locator("iframe").locator("h1").inner_text() == result.report().finding
