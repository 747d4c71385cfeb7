"""Moving in the board, finding a unit, and following steps."""

import json
from functools import cache
from math import dist

import pytest
from playwright.sync_api import expect

from fourheroes.events import Death
from fourheroes.replays import Log
from tests.helpers import ok, read, write
from tests.tools.viewer.browsing import (
    IS_FIREFOX,
    LAPTOP,
    PHONE,
    PHONE_ON_ITS_SIDE,
    at_rest,
    box,
    demo,
    in_sight,
    middle,
    page_of,
    piece,
    visit,
)

ROGUE, PYROMANCER = 2, 1


@cache
def large_map():
    """A Knight kills a Pyromancer at 100 91 in round 2. A Rogue stands at 60 60, and a Wizard at 5 5."""
    heroes = ["4", "K 100 90", "P 100 91", "R 60 60", "W 5 5"]
    lines = ["120 120", *["L" * 120] * 120, *heroes, "3", "R___", "____", "____", "0", "0", "0"]
    ok("run", "arena", write("large.txt", "\n".join(lines)), "--log", "large.jsonl")
    return page_of("large.jsonl")


def number_nearest(tab, ruler, axis, place):
    script = """(spans, [axis, place]) => {
        const away = (span) => { const { x, y, width, height } = span.getBoundingClientRect();
            return Math.abs([x + width / 2, y + height / 2][axis] - place); };
        return Number(spans.sort((one, other) => away(one) - away(other))[0].textContent);
    }"""
    return tab.locator(f"#{ruler}-numbers span").evaluate_all(script, [axis, place])


def zoom_past_the_least_size(tab):
    """On the whole large map, pieces are drawn larger than their cells. Zoom in on the Rogue until they are not."""
    tab.mouse.move(*middle(tab, piece(ROGUE)))
    for _ in range(3):
        tab.keyboard.press("+")


@pytest.mark.slow
def test_the_wheel_zooms_about_the_pointer_and_a_drag_or_the_keys_pan(tab):
    visit(tab, large_map())
    rogue = piece(ROGUE)
    least = box(tab, rogue)["width"]
    zoom_past_the_least_size(tab)
    (x, y), small = middle(tab, rogue), box(tab, rogue)["width"]
    tab.mouse.move(round(x), round(y))
    for turns in 1, 2:
        tab.mouse.wheel(0, -250)
        tab.wait_for_function(
            "([rogue, least]) => document.querySelector(rogue)?.offsetWidth > least",
            arg=[rogue, 0.8 * small * 2**turns],
        )
    assert middle(tab, rogue) == pytest.approx((x, y), abs=4)

    x, y = middle(tab, rogue)
    tab.mouse.down()
    tab.mouse.move(round(x) + 70, round(y) - 40, steps=2)
    tab.mouse.up()
    assert middle(tab, rogue) == pytest.approx((x + 70, y - 40), abs=4)
    assert tab.locator("#card").is_hidden()

    x, y = middle(tab, rogue)
    tab.keyboard.press("Shift+ArrowRight")
    tab.keyboard.press("Shift+ArrowUp")
    assert middle(tab, rogue) == pytest.approx((x - 60, y + 60), abs=1)
    tab.keyboard.press("0")
    assert box(tab, rogue)["width"] == pytest.approx(least, abs=0.1)


@pytest.mark.slow
@pytest.mark.skipif(IS_FIREFOX, reason="Playwright has no fingers in Firefox")
def test_two_fingers_zoom_one_pans_and_a_tap_chooses(tab):
    visit(tab, large_map(), size=PHONE)
    zoom_past_the_least_size(tab)
    session, rogue = tab.context.new_cdp_session(tab), piece(ROGUE)

    def touch(*moments):
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, []], strict=True):
            points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    (x, y), small = middle(tab, rogue), box(tab, rogue)["width"]
    touch(*[[(x - apart, y), (x + apart, y)] for apart in (30, 60, 120)])
    assert box(tab, rogue)["width"] == pytest.approx(4 * small, rel=0.05)
    assert middle(tab, rogue) == pytest.approx((x, y), abs=3)
    touch([(x, y)], [(x, y + 25)], [(x, y + 50)])
    assert middle(tab, rogue) == pytest.approx((x, y + 50), abs=3)
    assert tab.evaluate("[scrollY, visualViewport.scale]") == [0, 1]
    touch([(x + 9, y + 50)])
    expect(tab.locator("#card")).to_contain_text("Rogue 2")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["large map", "cards", "party"])
def test_three_presses_of_plus_leave_a_larger_piece_in_sight(tab, name):
    tab.mouse.move(0, 0)
    visit(tab, large_map() if name == "large map" else demo(name)[1], "#step=2")
    if name == "large map":
        zoom_past_the_least_size(tab)
    widest_in_sight = """() => {
        const board = document.getElementById("board").getBoundingClientRect();
        const boxes = [...document.querySelectorAll("#pieces :is(.token, .card)")]
            .map((node) => node.getBoundingClientRect());
        return Math.max(0, ...boxes.filter(({ left, right, top, bottom }) =>
            right > board.left && left < board.right && bottom > board.top && top < board.bottom)
            .map(({ width }) => width));
    }"""
    before = tab.evaluate(widest_in_sight)
    for _ in range(3):
        tab.keyboard.press("+")
    assert tab.evaluate(widest_in_sight) > 2.5 * before > 0


def test_a_chosen_unit_is_brought_into_view_marked_and_described_dead_or_alive(tab):
    visit(tab, large_map(), "#step=1", PHONE)
    card, hero = tab.locator("#card"), piece(PYROMANCER)
    tab.fill("#unit", "Pyromancer 1")
    # On land the Knight deals 200 × 1.15 × 1.1 = 253, and 100 × 1.15 × 0.9 = 104.
    expect(card).to_contain_text("HP 143 of 500")
    tab.fill("#unit", "Wizard 3")
    tab.keyboard.press("Enter")
    assert in_sight(tab, piece(3))
    tab.keyboard.press("End")
    tab.fill("#unit", "Pyromancer 1")
    expect(card).to_contain_text("Dead")
    assert in_sight(tab, hero)
    assert in_sight(tab, "#marker")
    assert in_sight(tab, "#card")
    assert box(tab, hero)["width"] >= 30
    assert middle(tab, "#marker") == pytest.approx(middle(tab, hero), abs=1)
    x, y = middle(tab, hero)
    assert (number_nearest(tab, "row", 1, y), number_nearest(tab, "column", 0, x)) == (100, 91)
    expect(tab.locator("#lines > div", has_text="was killed").first).to_contain_text("round 2")

    tab.keyboard.press("+")
    assert middle(tab, hero) == pytest.approx((x, y), abs=1)
    tab.keyboard.press("Escape")
    assert card.is_hidden()
    assert tab.locator("#marker").is_hidden()


def events_by_step(log, kind):
    step = 0
    for line in map(json.loads, read(log).splitlines()):
        if line["type"] == kind:
            yield step, line
        step += line["type"] == "Commit"


def test_a_soldier_who_has_left_the_board_is_marked_where_he_fell(tab):
    log, page = demo("skirmish")
    step, death = next(events_by_step(log, "SoldierDied"))
    shot = [shot for _, shot in events_by_step(log, "ShotFired") if shot["target"] == death["soldier"]][-1]
    visit(tab, page, f"#step={step + 3}&unit={death['soldier']}")
    expect(tab.locator("#card")).to_contain_text("Dead")
    assert in_sight(tab, "#marker")
    x, y = middle(tab, "#marker")
    assert (number_nearest(tab, "row", 1, y), number_nearest(tab, "column", 0, x)) == (shot["row"], shot["col"])


# Presses the button, and returns where the Knight is at the start, in the middle and at the end of his move.
MOVE = """() => {
    const knight = document.querySelector('#pieces [data-unit="0"]'), places = [knight.getBoundingClientRect().x];
    document.getElementById("forward").click();
    for (const each of knight.getAnimations()) each.currentTime = each.effect.getTiming().duration / 2;
    places.push(knight.getBoundingClientRect().x);
    for (const each of document.getAnimations()) each.finish();
    return [...places, knight.getBoundingClientRect().x];
}"""

BRIGHTNESS = """() => {
    const brightness = (red, green, blue) => (red + green + blue) / 3;
    const of = (id, property) =>
        brightness(...getComputedStyle(document.getElementById(id))[property].match(/\\d+/g).map(Number));
    const ground = document.getElementById("ground");
    const tile = ground.getContext("2d").getImageData(ground.width * 0.4, ground.height / 2, 1, 1).data;
    return { panel: of("stage", "backgroundColor"), tile: brightness(...tile), text: of("deed", "color") };
}"""


def test_pieces_glide_and_hits_show_their_damage(show, duel):
    tab = show(duel)
    start, halfway, end = tab.evaluate(MOVE)
    assert start + 10 < halfway < end - 10
    # The Knight takes 600.
    assert "600" in " ".join(tab.locator("#figures span").all_inner_texts())
    assert in_sight(tab, "#figures span")
    seen = tab.evaluate(BRIGHTNESS)
    assert min(seen["panel"], seen["tile"]) > 200 > 60 > seen["text"]


def test_a_user_who_prefers_dark_and_no_motion_gets_them(new_tab, duel):
    tab = visit(new_tab(dark_and_still=True), page_of(duel))
    start, halfway, end = tab.evaluate(MOVE)
    assert start < halfway == end
    seen = tab.evaluate(BRIGHTNESS)
    assert seen["text"] > 200 > 60 > max(seen["panel"], seen["tile"]) > 0
    tab.close()


ARROWS = """() => {
    document.getAnimations().forEach((each) => each.finish());
    const layer = document.getElementById("arrows"), origin = layer.getBoundingClientRect();
    const boxes = (selector) => [...document.querySelectorAll(selector)].map((node) => node.getBoundingClientRect());
    const lettering = boxes("#pieces span, #figures span");
    let crossings = 0;
    for (const shaft of layer.querySelectorAll(".shaft")) {
        for (let along = 0; along < shaft.getTotalLength(); along += 4) {
            const point = shaft.getPointAtLength(along), x = origin.x + point.x, y = origin.y + point.y;
            crossings += lettering.some((box) => x > box.left && x < box.right && y > box.top && y < box.bottom);
        }
    }
    const tips = [...layer.querySelectorAll(".arrow .head")]
        .map((head) => head.getScreenCTM()).map(({ e, f }) => [e, f]);
    const soldiers = [...document.querySelectorAll("#pieces :is(.token, .cross)")].map((node) => {
        const { x, y, width, height } = node.getBoundingClientRect();
        const unit = node.matches(".cross") ? "fallen" : Number(node.dataset.unit);
        return { unit, place: [x + width / 2, y + height / 2] };
    });
    return { crossings, tips, soldiers };
}"""


@pytest.mark.slow
@pytest.mark.parametrize("size", [LAPTOP, PHONE_ON_ITS_SIDE], ids=["laptop", "phone"])
def test_each_shot_of_the_demo_ends_at_its_target_and_crosses_no_text(tab, size):
    log, page = demo("skirmish")
    visit(tab, page, size=size)
    shots = list(events_by_step(log, "ShotFired"))
    assert len(shots) > 50
    for step in range(1, shots[-1][0] + 1):
        tab.keyboard.press("ArrowRight")
        if fired := [shot for at, shot in shots if at == step]:
            seen = tab.evaluate(ARROWS)
            hit = [min(seen["soldiers"], key=lambda each: dist(each["place"], tip))["unit"] for tip in seen["tips"]]
            killed = {shot["target"] for shot in fired if shot["health"] <= 0}
            assert hit == ["fallen" if shot["target"] in killed else shot["target"] for shot in fired], step
            assert seen["crossings"] == 0, step


def test_a_click_on_a_piece_counts_though_a_step_has_moved_it(show, duel):
    tab = show(duel)
    tab.mouse.move(*middle(tab, piece(0)))
    tab.mouse.down()
    tab.keyboard.press("ArrowRight")
    tab.mouse.up()
    expect(tab.locator("#card")).to_contain_text("Knight 0")


def test_an_angels_star_leaves_the_click_to_the_hero_under_it(show):
    ok("run", "arena", write("angel.txt", "1 2\nLL\n1\nK 0 1\n1\n_\n1 DamageAngel,0,1\n"), "--log", "log")
    tab = show("log", fragment="#step=1")
    at_rest(tab)
    tab.mouse.click(*middle(tab, "#pieces .star"))
    expect(tab.locator("#card")).to_contain_text("Knight 0")


def test_a_warrior_that_is_no_longer_drawn_can_be_found_where_it_fell(tab):
    log, page = demo("nations")
    step, death = next(
        (step.number, each) for step in Log(log).steps() for each in step.events if isinstance(each, Death)
    )
    visit(tab, page, f"#step={step + 1}&unit={death.warrior}")
    expect(tab.locator("#card")).to_contain_text("Dead")
    tab.click(f"text=Last on the board in step {step}")
    expect(tab.locator("#marker")).to_be_visible()
