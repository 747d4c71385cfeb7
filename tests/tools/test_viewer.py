"""The page, in a real browser."""

import os
import re
import shutil
import zlib
from base64 import b64decode
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from fourheroes.replays import verify
from tests.helpers import GAMES, cases, forge, ok, read, refused, short_run, state_of, write


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        (pytest.fail if os.environ.get("FOURHEROES_NEEDS_BROWSER") else pytest.skip)("no Chromium is on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser):
    """Opens a log's page. Any error, dialog or request for anything else fails the test."""
    page, trouble = browser.new_page(viewport={"width": 1280, "height": 800}), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("dialog", trouble.append)
    page.on("request", lambda request: "page.html" in request.url or trouble.append(request.url))

    def open_page(log, *options, fragment=""):
        ok("view", log, "-o", "page.html", *options)
        page.goto(Path("page.html").resolve().as_uri() + fragment)
        page.wait_for_selector("#pieces > g")
        return page

    yield open_page
    page.close()
    assert trouble == []


def health_in(name, state):
    """Each health bar that the state calls for."""
    if name == "arena":
        return [hero["hp"] for hero in state["heroes"] if hero["alive"]]
    if name == "nations":
        return [
            w["energy"] for nation in state["nations"] for role in ("attackers", "defenders") for w in nation[role][:6]
        ]
    if name == "skirmish":
        return [soldier["health"] for soldier in state["soldiers"]]
    return [unit["hp"] for unit in state["party"] + state["monsters"] if unit["hp"] > 0] if name == "party" else []


def assert_shows(page, name, step):
    expect(page.locator("#step")).to_contain_text(f"Step {step} of")
    expect(page).to_have_url(re.compile(f"#step={step}$"))
    state, tips = state_of("log", "--step", step), page.locator("#pieces title").all_text_contents()
    assert sorted(int(hp) for tip in tips for hp in re.findall(r": (\d+) of \d+$", tip)) == sorted(
        health_in(name, state)
    )
    if name == "cards":
        hands = [card for player in state["players"] for card in player["hand"]]
        assert page.locator("#pieces .card .on-token").all_text_contents() == [*hands, state["last_played"][1]]
        for player in state["players"]:
            figures = "health {health}   shield {shield}   mana {mana}".format(**player)
            assert figures in page.locator(f'[data-unit="{player["id"]}"]').text_content()
    if name == "arena":
        for hero in state["heroes"]:
            x, y = re.findall(r"[\d.]+", page.locator(f'[data-unit="{hero["id"]}"]').get_attribute("transform"))[:2]
            assert (float(y) // 100, float(x) // 100) == (hero["row"], hero["col"])


@pytest.mark.parametrize("name", GAMES)
def test_seeking_playing_and_clicking_show_what_replay_gives(show, name):
    ok("run", *short_run(name), "--log", "log")
    page, verdict = show("log", fragment="#step=3"), verify("log")
    assert_shows(page, name, 3)
    expect(page.locator("#verdict")).to_have_text(f"✓ Verified. Head {verdict.head}")
    page.locator("#seek").fill("6")
    assert_shows(page, name, 6)
    page.keyboard.press("ArrowLeft")
    assert_shows(page, name, 5)

    line = page.locator("#events .later").first
    # The list redraws in the frame after a scroll.
    page.locator("#events").evaluate("box => box.scrollTop += 22 * 30")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    seq = line.get_attribute("data-seq")
    page.locator(f'#events [data-seq="{seq}"]').click()
    told = [
        re.sub(r"#\d+ \[step \d+\] ", "", each.strip())
        for each in ok("why", "log", seq).splitlines()
        if "[step" in each
    ]
    assert page.locator("#why a").evaluate_all("links => links.map(link => link.lastChild.data)") == told
    assert_shows(page, name, int(re.search(r"\[step (\d+)", ok("why", "log", seq))[1]))

    page.select_option("#speed", "20")
    page.click("#play")
    expect(page.locator("#step")).to_have_text(f"Step {verdict.step} of {verdict.step}", timeout=30_000)
    assert_shows(page, name, verdict.step)
    expect(page.locator("#play")).to_have_text("Play")


def test_the_marks_the_chart_and_the_filter(show, duel):
    page = show(duel)
    assert page.locator("#marks b").evaluate_all("marks => marks.map(mark => mark.title)") == [
        "2: 2 deaths",
        "3: 2 revivals",
    ]
    page.click("#forward")
    expect(page.locator('[data-series="Knights"]')).to_have_text("Knights: 300")
    page.click('#pieces [data-unit="1"]')
    expect(page.locator("#feed button")).to_have_count(6)
    page.click("#marks .green")
    expect(page.locator("#step")).to_have_text("Step 3 of 3")


def test_a_click_survives_a_redraw_between_its_press_and_its_release(show, duel):
    page = show(duel)
    page.locator('#events [data-seq="1"]').hover()
    page.mouse.down()
    page.locator("#events").dispatch_event("scroll")
    page.mouse.up()
    expect(page.locator("#why")).to_contain_text("Knight 0 joins", timeout=2000)


def test_a_forged_log_is_shown_as_such(show, duel):
    expect(show(forge(duel, "AbilityHit", damage=1)[0]).locator("#verdict")).to_contain_text("✗ Not verified: line 10")


def test_a_game_that_draws_nothing_gets_its_state_as_text(show):
    ok("run", "pig", "--seed", 1, "--log", "log")
    expect(show("log", fragment="#step=2").locator("#pieces")).to_contain_text(
        f"pot: {state_of('log', '--step', 2)['pot']}"
    )


def test_names_stay_text(show):
    name = "</script><img src=x onerror=alert(1)>\\u001b"
    deck = write("d", f'cards."{name}" = {{ type = "attack", cost = 0, effects = ["attack 9"] }}\ndeck."{name}" = 10')
    ok("run", "cards", deck, "--log", "<b>{{DATA}}")
    page = show("<b>{{DATA}}", fragment="#step=1")
    page.locator("#feed .now").first.click()
    for part in "#feed", "#pieces", "#why", "#command":
        expect(page.locator(part)).to_contain_text("</script><img src=x onerror=alert(1)>\\x1b")
    expect(page.locator("h1")).to_have_text("cards: <b>{{DATA}}")
    assert page.locator("img").count() == 0


def test_a_phone_needs_no_sideways_scrolling(show, duel):
    page = show(duel)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_past_the_limit_a_range_is_offered_and_its_explanations_reach_back(show, duel, monkeypatch):
    monkeypatch.setattr("fourheroes.tools.viewer.content.MOST_STEPS", 1)
    assert "--steps 0-1" in refused("view", duel, "-o", "page.html")
    page = show(duel, "--steps", "2-3")
    page.get_by_role("button", name="Player Pyromancer 1 was killed").click()
    expect(page.locator("#why")).to_contain_text("Pyromancer 1 joins at 0 1")


@pytest.mark.parametrize("scenario", cases("arena/dense.in"))
def test_the_page_of_the_densest_official_case_is_under_a_megabyte(scenario):
    ok("run", "arena", scenario, "--log", "log")
    ok("view", "log", "-o", "page.html")
    assert len(read("page.html")) < 10**6


@pytest.mark.parametrize("name", ["<b>&[bold]x[/]", "赤" * 20, "7"])
def test_players_names_are_everywhere_and_stay_on_the_board(show, name):
    ok("run", "cards", "--seed", 1, "--players", f"Blue=greedy,{name}=greedy", "--log", "log")
    page = show("log", fragment="#step=2")
    for part in "#pieces", "#series", "#unit", "#feed":
        expect(page.locator(part)).to_contain_text(name)
    expect(page.locator("#series span").first).to_contain_text("Blue: ")
    edges = page.locator("#pieces .label").evaluate_all(
        "labels => labels.map(label => label.transform.baseVal.getItem(0).matrix.e + label.getBBox().width)"
    )
    assert max(edges) <= page.evaluate("document.getElementById('board').viewBox.baseVal.width")
    page.keyboard.press("End")
    assert not re.search(r"[Pp]layer \d", page.locator("main").text_content())


def test_players_names_are_in_the_caption_and_the_legend(show):
    ok("run", *short_run("skirmish"), "--players", "Red=greedy,Blue=greedy", "--log", "log")
    page = show("log")
    expect(page.locator("#caption")).to_have_text("Red to move")
    expect(page.locator("#legend")).to_contain_text("Blue")


def test_players_names_are_in_the_scores(show):
    ok("run", "kuhn", "--seed", 1, "--players", "Red=random,Blue=random", "--log", "log")
    ok("redact", "log", "--seat", 1, "-o", "copy")
    page = show("copy")
    page.keyboard.press("End")
    expect(page.locator("#caption")).to_contain_text(re.compile(r"Scores: Red [+-]\d+, Blue [+-]\d+"))


def everything_in(path):
    """A page's text, and its data unpacked."""
    html = Path(path).read_text(encoding="utf-8")
    return html + zlib.decompress(b64decode(re.search(r'type="text/plain">(.*?)<', html)[1])).decode()


@pytest.mark.parametrize(("seat", "words"), [(1, "the copy of seat 1"), ("spectator", "a spectator's copy")])
def test_the_page_of_a_copy_says_so_and_holds_no_secret(show, seat, words):
    cards, seed = [f"Card{number:02}" for number in range(30)], "918273645"
    kinds = [
        f'cards.{card} = {{ type = "attack", cost = 0, effects = ["attack 99"] }}\ndeck.{card} = 1' for card in cards
    ]
    ok("run", "cards", write("deck", "\n".join(kinds)), "--hidden", "--seed", seed, "--log", "log")
    ok("redact", "log", "--seat", seat, "-o", "copy")
    page = show("copy", fragment="#step=1")
    expect(page.locator("#verdict")).to_have_text(f"This is {words}. Only the full log can verify it.")
    expect(page.locator("#feed .now").first).to_contain_text("Player 2 played")
    expect(page.locator("#command")).to_have_text("")
    first, second = (player["hand"] for player in state_of("log", "--step", 1)["players"])
    expect(page.locator("#pieces .back")).to_have_count(len(second) + (len(first) if seat == "spectator" else 0))

    end = state_of("log")
    secrets = [*end["deck"], *end["players"][1]["hand"], *(end["players"][0]["hand"] if seat == "spectator" else [])]
    whole = everything_in("page.html")
    assert [secret for secret in [seed, *secrets] if secret in whole] == []
    ok("view", "log", "-o", "full.html")
    assert all(card in everything_in("full.html") for card in end["players"][1]["hand"])
