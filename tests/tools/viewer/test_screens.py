"""What can be read: at three sizes, with long names, and in each game's own words."""

import re
from pathlib import Path

import attrs
import pytest
from playwright.sync_api import expect

from fourheroes.core import load_game
from fourheroes.projections import Story
from fourheroes.replays import Log, save, start
from fourheroes.tools.viewer import page
from tests.helpers import GAMES, ok, short_run, state_of, write
from tests.tools.viewer.browsing import PHONE, SIZES, box, demo, in_sight, middle, small_text, visit

# Goes through the steps, and returns the sizes that the board had and each caption that was cut off.
WALK = """(every) => {
    const [seek, board, words] = ["seek", "board", "words"].map((id) => document.getElementById(id));
    const sizes = new Set(), cut = [];
    for (let step = Number(seek.max); step >= 0; step -= every) {
        seek.value = step;
        seek.dispatchEvent(new Event("input"));
        sizes.add(`${board.offsetWidth} by ${board.offsetHeight}`);
        if (words.scrollHeight > words.clientHeight + 2) cut.push(words.innerText);
    }
    return { sizes: [...sizes], cut };
}"""


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_at_each_size_text_can_be_read_why_is_in_sight_and_the_board_keeps_its_size(tab, name):
    for size in SIZES:
        visit(tab, demo(name)[1], "#step=9", size)
        assert tab.evaluate("document.documentElement.scrollWidth") <= size["width"]
        tab.fill("#unit", tab.get_attribute("#units option", "value"))
        # Unlike `click`, the mouse scrolls nothing into view.
        tab.mouse.click(*middle(tab, "#show-events"))
        place = box(tab, "#lines")
        tab.mouse.click(place["x"] + 50, place["y"] + 10)
        for part in "#why", "#why strong", "#lines [aria-selected=true]", "#board", "#play":
            assert in_sight(tab, part), (part, size)
        assert small_text(tab) == [], size
        lines = tab.locator("#lines > div")
        assert lines.evaluate_all("lines => lines.filter((line) => line.scrollWidth > line.clientWidth).length") == 0

        tab.keyboard.press("Escape")
        tab.keyboard.press("0")
        seen = tab.evaluate(WALK, 1 + int(tab.get_attribute("#seek", "max")) // 12)
        assert (len(seen["sizes"]), seen["cut"]) == (1, []), size
        assert small_text(tab) == [], size


def texts_of(tab, selector):
    """Return the text of each piece, none of which may be wider than its piece."""
    script = """pieces => pieces.map((piece) => [piece.innerText, [...piece.querySelectorAll("span")].every(
        (span) => span.scrollWidth <= piece.offsetWidth + 1)])"""
    found = tab.locator(selector).evaluate_all(script)
    assert all(fits for _, fits in found), found
    return [text for text, _ in found]


def nation(name, attackers):
    return write(name, "\n".join(["Japão", "Ofensores:", *attackers, "Defensores:", "1 Gate 47 88"]))


def test_long_names_stay_distinct_and_can_be_read_in_full(show):
    east_and_west = nation("one", ["1 Guardian of the East 34 72", "1 Guardian of the West 34 72"])
    ok("run", "nations", east_and_west, nation("two", ["1 Pine 41 80"]), "--seed", 1, "--log", "log")
    tab = show("log", size=PHONE)
    names = '#pieces :not(.token)[title*="Guardian"]'
    east, west = texts_of(tab, names)
    assert "East" in east
    assert "West" in west
    tab.locator(f"{names} span").last.click()
    expect(tab.locator("#card")).to_contain_text("Guardian of the West")
    assert in_sight(tab, "#card strong")


def test_a_card_with_a_long_name_keeps_readable_text(show):
    names = ["Unstoppableavalancheofdooms", "Unstoppableavalancheofjewel"]
    cards = [
        f'cards.{name} = {{ type = "attack", cost = 2, effects = ["attack 9"] }}\ndeck.{name} = 9' for name in names
    ]
    ok("run", "cards", write("deck", "\n".join(cards)), "--seed", 1, "--log", "log")
    tab = show("log", size=PHONE)
    assert small_text(tab) == []
    shown = set(texts_of(tab, "#pieces .card"))
    assert len(shown) == 2
    assert all("2 mana" in text for text in shown)
    tab.locator(f'#pieces .card[title^="{names[1]}"]').first.click()
    expect(tab.locator("#card strong")).to_have_text(names[1])


def test_a_caption_says_who_just_moved_and_the_last_names_the_winner(show):
    ok("run", *short_run("skirmish"), "--players", "Red=greedy,Blue=greedy", "--log", "log")
    tab = show("log")
    for mover, other in ("Red", "Blue"), ("Blue", "Red"):
        tab.keyboard.press("ArrowRight")
        expect(tab.locator("#deed")).to_contain_text(mover)
        assert not tab.inner_text("#deed").startswith(other)
    expect(tab.locator("#legend")).to_contain_text("Blue")
    tab.keyboard.press("End")
    [winner] = {soldier["player"] for soldier in state_of("log")["soldiers"]}
    expect(tab.locator("#caption")).to_contain_text(f"{['Red', 'Blue'][winner - 1]} wins")


def test_nations_accounts_for_the_whole_of_a_long_queue(show):
    many = nation("one", [f"1 Pine{number} 41 80" for number in range(19)])
    ok("run", "nations", many, nation("two", ["1 Crane 34 72"]), "--seed", 1, "--log", "log")
    tab = show("log")
    drawn = tab.locator('#pieces .token[title*="Pine"]').count()
    expect(tab.get_by_text(f"and {19 - drawn} more")).to_be_visible()


def test_party_opens_in_camp_and_names_a_monster_that_acts(tab):
    log, page = demo("party")
    visit(tab, page)
    assert not re.search(r"Fight 0|0 won|Party: 0\b", tab.inner_text("main"))
    commands = re.findall(r'"type":"Command".*?"text":"(.*?)"', log.read_text(encoding="utf-8"))
    step = commands.index("monster") + 1
    visit(tab, page, f"#step={step}")
    monsters = [monster["name"] for monster in state_of(log, "--step", step)["monsters"]]
    assert tab.inner_text("#deed").startswith(tuple(monsters))


def test_a_game_that_draws_nothing_gets_plain_text_that_can_be_zoomed_and_no_prompt_at_the_end(tab):
    game = load_game("tictactoe")
    seats = attrs.evolve(game.seats, show=lambda state: [f"{len(state.free)} cells are free.", "Type a number."])
    bare = attrs.evolve(game, story=Story(), seats=seats)
    save(start(bare, players=["human", "human"]).play_all("14253"), "log")
    path = Path(write("page.html", page(Log("log", bare)))).resolve()
    visit(tab, path, "#step=2", PHONE)
    assert tab.inner_text("#pieces") == "7 cells are free.\nType a number."
    assert "Cell marked: seat 2, cell 4" in tab.inner_text("#lines")
    assert "death" not in tab.inner_text("main")
    assert small_text(tab) == []
    before = box(tab, "#pieces span")["height"]
    tab.click("#zoom-in")
    assert in_sight(tab, "#pieces span")
    assert box(tab, "#pieces span")["height"] > 1.4 * before
    tab.keyboard.press("End")
    assert tab.inner_text("#pieces") == "marks: 1 X, 4 O, 2 X, 5 O, 3 X\nfree: 6, 7, 8, 9\nturn: 2"


def test_names_stay_text(show):
    name = "</script><img src=x onerror=alert(1)>\\u001b"
    deck = write("d", f'cards."{name}" = {{ type = "attack", cost = 0, effects = ["attack 9"] }}\ndeck."{name}" = 10')
    ok("run", "cards", deck, "--log", "<b>{{DATA}}")
    tab = show("<b>{{DATA}}", fragment="#step=1")
    tab.locator("#pieces .card").first.click()
    expect(tab.locator("#card")).to_contain_text("</script><img src=x onerror=alert(1)>\\x1b")
    tab.locator("#lines .now").first.click()
    for part in "#lines", "#why", "#deed":
        expect(tab.locator(part)).to_contain_text("</script><img src=x onerror=alert(1)>\\x1b")
    expect(tab.locator("h1")).to_have_text("cards: <b>{{DATA}}")
    assert tab.locator("img").count() == 0


@pytest.mark.parametrize("name", ["<b>&[bold]x[/]", "赤" * 20, "7"])
def test_players_names_are_everywhere_and_stay_on_the_board(show, name):
    ok("run", "cards", "--seed", 1, "--players", f"Blue=greedy,{name}=greedy", "--log", "log")
    tab = show("log", fragment="#step=2")
    expect(tab.locator("#units option").last).to_have_attribute("value", name)
    for part in "#pieces", "#series", "#lines":
        expect(tab.locator(part)).to_contain_text(name)
    expect(tab.locator("#series span").first).to_contain_text("Blue: ")
    edges = tab.locator("#pieces span").evaluate_all("spans => spans.map((span) => span.getBoundingClientRect().right)")
    assert max(edges) <= box(tab, "#board")["right"]
    tab.keyboard.press("End")
    assert not re.search(r"[Pp]layer \d", tab.locator("main").text_content())


def test_players_names_are_in_the_scores(show):
    ok("run", "kuhn", "--seed", 1, "--players", "Red=random,Blue=random", "--log", "log")
    ok("redact", "log", "--seat", 1, "-o", "copy")
    tab = show("copy")
    tab.keyboard.press("End")
    expect(tab.locator("#caption")).to_contain_text(re.compile(r"Scores: Red [+-]\d+, Blue [+-]\d+"))
