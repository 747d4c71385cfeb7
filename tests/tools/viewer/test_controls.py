"""Seeking, the keys, the address, the lines and Why."""

import re
from collections import Counter
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from fourheroes.replays import verify
from tests.helpers import GAMES, ok, read, refused, short_run, state_of
from tests.tools.viewer.browsing import PHONE, demo, in_sight, piece, visit


def assert_at(tab, step):
    expect(tab.locator("#step")).to_contain_text(f"Step {step} of")


def health_in(name, state):
    """Each health bar that the state calls for."""
    if name == "arena":
        return [hero["hp"] for hero in state["heroes"] if hero["alive"]]
    if name == "skirmish":
        return [soldier["health"] for soldier in state["soldiers"]]
    return [unit["hp"] for unit in state["party"] + state["monsters"] if unit["hp"] > 0]


def assert_shows(tab, name, step):
    assert_at(tab, step)
    state = state_of("log", "--step", step)
    if name == "cards":
        held = [card for player in state["players"] for card in player["hand"]]
        titles = tab.locator("#pieces .card").evaluate_all("cards => cards.map((card) => card.title.split('\\n')[0])")
        assert sorted(titles) == sorted([*held, state["last_played"][1]])
        figures = re.findall(r"Health (\d+).*?Shield (\d+).*?Mana (\d+)", tab.inner_text("#pieces"), re.IGNORECASE)
        wanted = [(player["health"], player["shield"], player["mana"]) for player in state["players"]]
        assert sorted(tuple(map(int, each)) for each in figures) == sorted((max(0, hp), *rest) for hp, *rest in wanted)
        return
    tips = tab.locator("#pieces .token").evaluate_all("nodes => nodes.map((node) => node.title)")
    bars = [int(hp) for tip in tips for hp in re.findall(r": (\d+) of \d+$", tip)]
    if name == "nations":
        # Only the front of each queue is drawn, and the rest are counted.
        queues = [nation[role] for nation in state["nations"] for role in ("attackers", "defenders")]
        energies = Counter(warrior["energy"] for queue in queues for warrior in queue)
        assert Counter(queue[0]["energy"] for queue in queues if queue) <= Counter(bars) <= energies
        assert len(bars) + sum(map(int, re.findall(r"and (\d+) more", tab.inner_text("#pieces")))) == energies.total()
        return
    assert sorted(bars) == sorted(health_in(name, state))
    if name == "arena":
        cells = tab.evaluate("""() => {
            const middles = (selector) => [...document.querySelectorAll(selector)].map((node) => {
                const { x, y, width, height } = node.getBoundingClientRect();
                return { node, x: x + width / 2, y: y + height / 2 };
            });
            const nearest = (ruler, axis, hero) => Number(middles(`#${ruler}-numbers span`).sort((one, other) =>
                Math.abs(one[axis] - hero[axis]) - Math.abs(other[axis] - hero[axis]))[0].node.textContent);
            document.getAnimations().forEach((each) => each.finish());
            return middles("#pieces [data-unit]").map((hero) =>
                [Number(hero.node.dataset.unit), nearest("row", "y", hero), nearest("column", "x", hero)]);
        }""")
        assert sorted(cells) == [[hero["id"], hero["row"], hero["col"]] for hero in state["heroes"]]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_seeking_playing_and_clicking_show_what_replay_gives(show, name):
    ok("run", *short_run(name), "--log", "log")
    tab, last = show("log", fragment="#step=3"), verify("log").step
    assert_shows(tab, name, 3)
    tab.locator("#seek").fill("6")
    tab.keyboard.press("ArrowLeft")
    assert_shows(tab, name, 5)

    tab.click("#show-events")
    line = tab.locator("#lines .later").nth(2)
    why = ok("why", "log", line.get_attribute("data-seq"))
    line.click()
    told = [re.sub(r"#\d+ \[step \d+\] ", "", each.strip()) for each in why.splitlines() if "[step" in each]
    assert tab.locator("#why a").evaluate_all("links => links.map((link) => link.lastChild.data)") == told
    assert_shows(tab, name, int(re.search(r"\[step (\d+)", why)[1]))

    tab.locator("#seek").fill(str(last - 2))
    tab.select_option("#speed", "20")
    tab.click("#play")
    assert_shows(tab, name, last)
    expect(tab.locator("#play")).to_have_text("Play")
    expect(tab).to_have_url(re.compile(f"#step={last}(&list=events)?$"))


def test_back_returns_from_each_kind_of_jump(show, duel):
    tab = show(duel, fragment="#step=1")
    jumps = [
        lambda: tab.keyboard.press("End"),
        lambda: tab.click("#marks .green"),
        lambda: tab.locator("#lines > div").last.click(),
        lambda: tab.locator("#seek").fill("3"),
    ]
    for jump in jumps:
        jump()
        assert_at(tab, 3)
        tab.evaluate("history.back()")
        assert_at(tab, 1)


def test_the_address_holds_the_step_the_unit_and_the_line(show, duel):
    tab = show(duel)
    tab.click(piece(1))
    tab.locator("#lines > div", has_text="Pyromancer 1 was killed").click()
    expect(tab).to_have_url(re.compile(r"#step=2&unit=1&event=\d+$"))
    why = tab.inner_text("#why")
    tab.reload()
    expect(tab.locator("#card")).to_contain_text("Pyromancer 1")
    assert tab.inner_text("#why") == why


def test_an_extract_says_which_steps_it_lacks_and_its_explanations_reach_back(show, duel, monkeypatch):
    monkeypatch.setattr("fourheroes.tools.viewer.content.MOST_STEPS", 1)
    assert "--steps 0-1" in refused("view", duel, "-o", "page.html")
    tab = show(duel, "--steps", "2-3", fragment="#step=1")
    expect(tab.locator("#notice")).to_have_text("Step 1 is not in this page, which has steps 2 to 3. This is step 2.")
    assert in_sight(tab, "#notice")
    tab.locator("#lines > div", has_text="Pyromancer 1 was killed").click()
    assert tab.locator("#notice").is_hidden()
    tab.locator("#why a", has_text="Pyromancer 1 joins at 0 1").first.click()
    expect(tab.locator("#notice")).to_contain_text("Step 0 is not in this page")


def test_an_extract_says_where_an_explanation_lacks_earlier_events(show, duel, monkeypatch):
    monkeypatch.setattr("fourheroes.tools.viewer.content.MOST_EARLIER_EVENTS", 0)
    tab = show(duel, "--steps", "2-3", fragment="#step=2")
    tab.locator("#lines > div", has_text="Pyromancer 1 was killed").click()
    expect(tab.locator("#why")).to_contain_text("Not in this extract:")


@pytest.mark.parametrize("used", ["#speed", "#lines"])
def test_the_arrows_and_space_work_after_a_list_is_used(tab, used):
    visit(tab, demo("arena")[1], "#step=5")
    tab.focus(used)
    tab.keyboard.press("ArrowDown")
    lists = "() => [...document.querySelectorAll('select')].map((list) => list.value)"
    chosen = tab.evaluate(lists)
    tab.keyboard.press("ArrowRight")
    assert_at(tab, 6)
    tab.keyboard.press("Space")
    expect(tab.locator("#play")).to_have_text("Pause")
    tab.keyboard.press("Space")
    expect(tab.locator("#play")).to_have_text("Play")
    assert tab.evaluate(lists) == chosen


def test_space_presses_a_focused_button_and_the_lines_are_a_few_tabs_away(tab):
    visit(tab, demo("arena")[1])
    stops = []
    while "why" not in stops and len(stops) < 15:
        tab.keyboard.press("Tab")
        stops.append(tab.evaluate("document.activeElement.id"))
        if stops[-1] in ("forward", "show-events"):
            tab.keyboard.press("Space")
    assert stops[-2:] == ["lines", "why"]
    assert_at(tab, 1)
    assert tab.inner_text("#play") == "Play"
    assert tab.get_attribute("#show-events", "aria-pressed") == "true"


def test_why_is_cleared_by_another_step_or_unit(show, duel):
    tab = show(duel, fragment="#step=2")
    for change in lambda: tab.keyboard.press("ArrowLeft"), lambda: tab.fill("#unit", "Knight 0"):
        tab.locator("#lines > div", has_text="Pyromancer 1 was killed").click()
        expect(tab.locator("#why")).to_contain_text("Caused by")
        change()
        expect(tab.locator("#why")).to_have_text("Choose a line to see why it happened.")


def test_the_marks_the_chart_and_the_filter(show, duel):
    tab = show(duel)
    titles = tab.locator("#marks i").evaluate_all("marks => marks.map((mark) => mark.title)")
    assert titles == ["2 deaths in round 2", "2 revivals in round 3"]
    tab.click("#forward")
    expect(tab.locator('[data-series="Knights"]')).to_have_text("Knights: 300")
    tab.click(piece(1))
    expect(tab.locator("#lines > div")).to_have_count(6)


def test_the_marks_of_a_long_match_stay_apart_and_count_every_death(show):
    ok("new", "arena", "--size", 3, "--heroes", 8, "--rounds", 150, "--angels", 6, "--seed", 1, "-o", "long.txt")
    ok("run", "arena", "long.txt", "--log", "log")
    tab = show("log", size=PHONE)
    script = "marks => marks.map((mark) => [mark.getBoundingClientRect().toJSON(), parseInt(mark.title)])"
    marks = tab.locator("#marks .red").evaluate_all(script)
    assert len(marks) > 10
    assert all(after["left"] - before["right"] >= 3 for (before, _), (after, _) in pairwise(marks))
    assert sum(deaths for _, deaths in marks) == read("log").count(b'{"type":"HeroDied"')


def test_a_click_on_a_line_counts_though_a_step_comes_between_its_press_and_its_release(tab):
    visit(tab, demo("arena")[1], "#step=5")
    line = tab.locator("#lines .now").first
    seq = line.get_attribute("data-seq")
    line.hover()
    tab.mouse.down()
    tab.keyboard.press("End")
    tab.mouse.up()
    expect(tab.locator("#why strong")).to_contain_text(f"#{seq} round 5")


def test_scrolling_reaches_the_last_line(tab):
    visit(tab, demo("arena")[1])
    tab.click("#show-events")
    tab.wait_for_function("""() => {
        const lines = document.getElementById("lines");
        lines.scrollTop = lines.scrollHeight;
        return lines.lastChild.textContent.startsWith("round 30");
    }""")
    assert_at(tab, 0)
