"""The home page of `serve`, in a real browser."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.helpers import GAMES, PATIENCE, ok, read, write
from tests.tools.hosting.serving import fetch, lobby, lobby_process, post
from tests.tools.viewer.browsing import LAPTOP, PHONE, launched

SIZES = pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])


@pytest.fixture(scope="module")
def browsers():
    with launched() as new_tab:
        expect.set_options(timeout=PATIENCE * 1000)
        yield new_tab(), new_tab()


@pytest.fixture
def tabs(browsers):
    """Two separate browsers. Any error of a page's script fails the test."""
    errors = []

    def note(error):
        errors.append(error)

    for tab in browsers:
        tab.on("pageerror", note)
    yield browsers
    for tab in browsers:
        tab.goto("about:blank")
        tab.remove_listener("pageerror", note)
    assert errors == []


def open_form(tab, server, game, size):
    tab.set_viewport_size(size)
    tab.goto(server.owner)
    tab.get_by_role("button", name=f"Play {game}", exact=True).click()
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


def mark(tab, cell=None):
    tab.locator("#choices button:enabled", has_text=cell).first.click()


@pytest.mark.slow
@SIZES
def test_a_person_starts_each_game(tabs, size):
    tab = tabs[0]
    with lobby_process("matches") as server:
        for game in [*GAMES, "tictactoe", "connect4", "pig", "kuhn", "cheat"]:
            open_form(tab, server, game, size)
            expect(tab.frame_locator(f'[data-game="{game}"] iframe').locator("#pieces > *").first).to_be_visible()
            tab.get_by_role("button", name="Start").click()
            expect(tab.locator("#whose")).to_have_text("Your turn")
            expect(tab.locator("#title")).to_have_text(game)


@pytest.mark.slow
@SIZES
def test_a_person_finishes_a_match_against_a_bot_takes_a_rematch_and_watches_the_replay(tabs, size):
    tab = tabs[0]
    with lobby_process("matches") as server:
        open_form(tab, server, "tictactoe", size)
        tab.get_by_label("The name of seat 1").fill("<b>Ann</b>")
        tab.get_by_role("button", name="Start").click()
        while not tab.locator("#rematch:visible, #choices button:enabled").first.inner_text().startswith("Rematch"):
            mark(tab)
        tab.click("#rematch")
        expect(tab.locator("#present-here")).to_have_text(re.compile(r"Player 1 \(mcts\).*<b>Ann</b> \(you\)"))
        tab.goto(server.owner)
        finished, rematch = (tab.locator(f'[data-match="tictactoe-{number}.jsonl"]') for number in (1, 2))
        expect(rematch).to_contain_text("<b>Ann</b> to move")
        expect(rematch.get_by_text("Replay")).to_have_count(0)
        with tab.expect_download() as download:
            finished.get_by_text("Download").click()
        assert read(download.value.path()) == read("matches/tictactoe-1.jsonl")
        finished.get_by_text("Replay").click()
        tab.click("#forward")
        expect(tab.locator("#deed")).to_contain_text("<b>Ann</b> marks")
        tab.go_back()
        tab.goto(server.owner)
        finished.get_by_text("Play on from").click()
        tab.get_by_label("Go on after step").fill("2")
        tab.get_by_role("button", name="Play on", exact=True).click()
        expect(tab.locator("#step")).to_have_text("Step 2 of 2")


@pytest.mark.slow
@SIZES
def test_a_second_browser_is_invited_and_follows_the_rematch(tabs, size):
    owner, friend = tabs
    with lobby_process("matches") as server:
        open_form(owner, server, "tictactoe", size)
        owner.get_by_label("Who has seat 2").select_option("human")
        owner.get_by_role("button", name="Start").click()
        friend.set_viewport_size(size)
        friend.goto(owner.get_by_label("The link of seat 2").input_value())
        owner.goto(owner.locator('[data-link="seat 1"] a').get_attribute("href"))
        for tab, cell in zip([owner, friend] * 3, "14253", strict=False):
            mark(tab, cell)
        expect(friend.locator("#caption")).to_contain_text("You lose")
        owner.click("#rematch")
        expect(friend.locator("#step")).to_have_text("Step 0 of 0")
        mark(friend, "5")
        expect(owner.locator("#whose")).to_have_text("Your turn")


def test_the_button_makes_a_rematch_again_whose_log_was_deleted(tabs):
    tab = tabs[0]
    with lobby() as server:
        _, links = server.create("tictactoe", "human", "human")
        post(links[1], 0, "resign")
        fetch(f"{links[1]}/rematch", "{}")
        tab.goto(links[1])
        expect(tab.locator("#rematch")).to_have_text("Go to the rematch")
        os.remove("matches/tictactoe-2.jsonl")
        tab.click("#rematch")
        expect(tab.locator("#step")).to_have_text("Step 0 of 0")


def test_the_list_marks_a_damaged_log_finds_words_and_says_when_the_server_is_gone(tabs):
    tab = tabs[0]
    ok("run", "pig", "--seed", 1, "--log", "good.jsonl")
    write("<i>bad.jsonl", read("good.jsonl").replace(b'"face":2', b'"face":3'))
    with lobby(".") as server:
        tab.goto(server.owner)
        expect(tab.locator("#matches > li", has_text="<i>bad.jsonl")).to_contain_text("Damaged, at line")
        tab.fill("#find", "PIG wins")
        expect(tab.locator("#matches b")).to_have_text(["good.jsonl"])
    tab.fill("#find", "")
    expect(tab.locator("#trouble")).to_contain_text("The server does not answer")
