"""Finding a unit, a death or a line's place; and what must stay in sight on a small screen."""

from itertools import chain, islice

import pytest
from playwright.sync_api import expect

from fourheroes.events.arena import AngelSpawned, HeroDied
from fourheroes.replays import Log
from tests.helpers import cli, ok, write
from tests.tools.viewer.browsing import (
    PHONE,
    at_rest,
    box,
    demo,
    in_sight,
    middle,
    piece,
    pieces_outside_the_board,
    visit,
)


def seed_seven():
    ok("new", "arena", "--seed", 7, "-o", "seven.txt")
    ok("run", "arena", "seven.txt", "--log", "log")
    return Log("log")


def contains(area, point):
    return area["left"] <= point[0] <= area["right"] and area["top"] <= point[1] <= area["bottom"]


@pytest.mark.parametrize("step", [6, 7, 10])
def test_each_figure_is_on_the_hero_who_took_it(show, step):
    seed_seven()
    tab = show("log", fragment=f"#step={step}")
    at_rest(tab)
    units = tab.evaluate("[...document.querySelectorAll('#figures .figure')].map((node) => node.dataset.unit)")
    assert len(units) > 1
    for unit in units:
        assert contains(box(tab, piece(unit)), middle(tab, f'#figures [data-unit="{unit}"] span'))


FIGURES = """() => {
    const found = (selector) => [...document.querySelectorAll(selector)]
        .map((node) => ({ unit: node.closest("[data-unit]").dataset.unit, ...node.getBoundingClientRect().toJSON() }));
    return [found("#figures span"), found("#pieces :is(.token, .cross)[data-unit]")];
}"""
SMALL_SCREENS = [{"width": 1280, "height": 720}, {"width": 390, "height": 720}, {"width": 375, "height": 667}]


def shared(one, other):
    """Return the width and the height that two boxes have in common."""
    edges = ("left", "right"), ("top", "bottom")
    return [max(0, min(one[end], other[end]) - max(one[start], other[start])) for start, end in edges]


def assert_that_all_figures_are_readable_and_on_their_units(tab, log, step):
    at_rest(tab)
    figures, units = tab.evaluate(FIGURES)
    events = [each.events for each in islice(log.steps(), step + 1)]
    scene = log.game.story.scene(log.game.state_after(None, [*chain(*events)]), events[-1])
    assert {int(each["unit"]) for each in figures} == {each.unit for each in scene.pieces if each.shape == "figure"}
    for figure in figures:
        [own] = [unit for unit in units if unit["unit"] == figure["unit"]]
        assert [unit for unit in units if unit is not own and min(shared(figure, unit)) > 1.5] == []
        assert shared(figure, own)[0] >= min(figure["width"], own["width"]) - 1.5
        assert own["top"] - 1.5 <= figure["bottom"] <= own["bottom"] + figure["height"] + 1.5
        assert shared(figure, own)[1] <= 0.55 * own["height"]
        assert [other for other in figures if min(shared(figure, other)) > 0.5] == [figure]
    assert pieces_outside_the_board(tab) == []


@pytest.mark.parametrize("size", SMALL_SCREENS, ids=lambda size: str(size["width"]))
def test_the_figures_of_a_crowd_cover_no_other_hero_and_no_other_figure(show, size):
    log = seed_seven()
    for step in 6, 7, 10:
        tab = show("log", fragment=f"#step={step}", size=size)
        assert_that_all_figures_are_readable_and_on_their_units(tab, log, step)


@pytest.mark.parametrize("size", SMALL_SCREENS, ids=lambda size: str(size["width"]))
def test_the_figures_of_a_row_of_soldiers_stay_in_that_row(show, size):
    ok("new", "skirmish", "--seed", 7, "-o", "board.toml")
    players = "--players", "human,random"
    cli("play", "skirmish", "board.toml", "--seed", 4, *players, "--log", "log", stdin="0 0 up\n")
    tab = show("log", fragment="#step=2", size=size)
    assert tab.locator("#figures span").count() == 6
    assert_that_all_figures_are_readable_and_on_their_units(tab, Log("log"), 2)


@pytest.mark.parametrize("size", SMALL_SCREENS, ids=lambda size: str(size["width"]))
def test_each_warrior_of_a_queue_keeps_its_figure(tab, size):
    log, page = demo("nations")
    assert_that_all_figures_are_readable_and_on_their_units(visit(tab, page, "#step=2", size), Log(log), 2)


def test_a_units_card_links_to_its_death_and_a_line_shows_its_place(show):
    events = [(step.number, event) for step in seed_seven().steps() for event in step.events]
    step, death = next((step, each) for step, each in events if isinstance(each, HeroDied) and each.by == "effect")
    tab = show("log", fragment=f"#step={step + 1}&unit={death.hero}")
    expect(tab.locator("#death")).to_contain_text("is killed by a lingering effect")
    tab.click("#death")
    expect(tab.locator("#why")).to_contain_text("a killing blow")
    at_rest(tab)
    assert contains(box(tab, "#places div"), middle(tab, piece(death.hero)))

    step, angel = next((step, each) for step, each in events if isinstance(each, AngelSpawned))
    tab = show("log", fragment=f"#step={step}")
    tab.click(f'#lines [data-seq="{angel.seq}"]')
    assert contains(box(tab, "#places div"), middle(tab, f'#pieces .star[title="{angel.angel}"]'))


@pytest.mark.slow
def test_a_name_is_found_among_2000_and_typing_it_starts_no_playback(show):
    heroes = [f"K {place // 50} {place % 50}" for place in range(2000)]
    ok(
        "run",
        "arena",
        write("s", "\n".join(["40 50", *["L" * 50] * 40, "2000", *heroes, "1", "_" * 2000])),
        "--log",
        "log",
    )
    tab = show("log")
    for typed, name in ("Knight 6", "Knight 6"), ("1987", "Knight 1987"):
        tab.fill("#unit", "")
        tab.locator("#unit").press_sequentially(typed)
        tab.keyboard.press("Enter")
        expect(tab.locator("#card strong")).to_have_text(name)
    assert tab.inner_text("#play") == "Play"


@pytest.mark.slow
def test_pieces_on_a_huge_map_have_a_least_size(show):
    ok("new", "arena", "--size", 600, "--heroes", 20, "--rounds", 1, "--seed", 1, "-o", "s")
    ok("run", "arena", "s", "--log", "log")
    assert box(show("log"), piece(0))["width"] >= 7


def test_a_reload_keeps_the_list_of_every_event(tab):
    visit(tab, demo("arena")[1])
    tab.click("#show-events")
    tab.wait_for_url("**list=events")
    tab.reload()
    expect(tab.locator("#show-events")).to_have_attribute("aria-pressed", "true")


def test_why_can_take_the_whole_screen_of_a_phone(tab):
    visit(tab, demo("arena")[1], "#step=3", PHONE)
    tab.locator("#lines .now").last.click()
    tab.click("#enlarge")
    assert box(tab, "#why")["height"] == PHONE["height"]
    tab.click("#enlarge")
    assert in_sight(tab, "#board")


def test_a_long_name_in_the_last_move_leaves_the_result_in_sight_and_the_totals_open(show):
    name = "W" * 60
    deck = write("d", f'cards.{name} = {{ type = "attack", cost = 0, effects = ["attack 30"] }}\ndeck.{name} = 20')
    ok("run", "cards", deck, "--log", "log")
    tab = show("log", fragment="#step=1", size=PHONE)
    assert in_sight(tab, "#caption")
    assert "has no health left" in tab.inner_text("#caption")
    tab.click("#show-totals")
    assert tab.locator("#dialog tr").count() == 3


@pytest.mark.parametrize("size", [{"width": 390, "height": 720}, {"width": 375, "height": 667}], ids=["390", "375"])
def test_both_players_and_their_hands_fit_on_a_phone(tab, size):
    visit(tab, demo("cards")[1], "#step=3", size)
    at_rest(tab)
    assert tab.locator("#pieces .card").count() > 8
    assert pieces_outside_the_board(tab) == []
