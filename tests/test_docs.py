"""The examples in the README and the docs run, and print what the pages show."""

import re
import runpy

import pytest

from fourheroes.replays import start
from tests.examples import FILE_NAME, assert_shown_truly, blocks, run_examples
from tests.helpers import ROOT, write
from tests.tools.screens.driving import in_a_loop, seated

PAGES = {path.name: path for path in [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]}
TUTORIALS = [
    ("first-game.md", "tictactoe/fourheroes_tictactoe.py", 70),
    ("dice.md", "pig/fourheroes_pig/__init__.py", 149),
    ("secrets.md", "kuhn/fourheroes_kuhn.py", 149),
    ("board.md", "connect4/fourheroes_connect4.py", 105),
    ("several-seats.md", "cheat/fourheroes_cheat.py", 199),
]


def anchors_of(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


@pytest.mark.slow(sample="README.md")
@pytest.mark.parametrize("page", [page for page in PAGES if {"sh", "python"} & dict(blocks(text_of(page))).keys()])
def test_the_examples_run(page):
    run_examples(text_of(page))


@pytest.mark.parametrize("page", PAGES)
def test_every_code_block_is_run_or_is_compared_with_a_file_or_says_why_not(page):
    checked = {"sh", "python", "output"} | ({"py"} if page in [tutorial[0] for tutorial in TUTORIALS] else set())
    pattern = r"^(?:<!-- (from|not run): ([^\n]+) -->\n)?```(\w+)\n(.*?)^```"
    for mark, detail, language, code in re.findall(pattern, text_of(page), re.DOTALL | re.MULTILINE):
        if mark == "from":
            assert_shown_truly(code, (ROOT / detail).read_text(encoding="utf-8"))
        else:
            assert mark or language in checked or FILE_NAME.match(code), code


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w/.-]+)(?:#([\w-]+))?\)", text_of(page)):
        path = PAGES[page].parent / target
        assert path.exists(), target
        assert not anchor or anchor in anchors_of(path), f"{target}#{anchor}"


@pytest.mark.parametrize(("page", "module", "most_lines"), TUTORIALS)
def test_each_page_of_the_tutorial_is_its_example_games_code(page, module, most_lines):
    source = (ROOT / "examples" / module).read_text(encoding="utf-8")
    shown = "".join(code for language, code in blocks(text_of(page)) if language == "py")
    assert shown.split() == source.split("\n", 1)[1].split()
    assert source.count("\n") <= most_lines


@pytest.mark.parametrize("name", ["paladin.toml", "grenadier.py"])
def test_the_page_on_variants_has_the_examples_own_text(name):
    (shown,) = [code for _, code in blocks(text_of("variants.md")) if code.startswith(f"# {name}\n")]
    assert shown.split("\n", 1)[1] == (ROOT / "examples/variants" / name).read_text(encoding="utf-8").split("\n", 2)[2]


@in_a_loop
async def test_the_tutorials_screen_for_pig_shows_the_scores_and_takes_a_click():
    (code,) = [code for _, code in blocks(text_of("dice.md")) if code.startswith("# pig_screen.py\n")]
    match = start("pig", seed=1, players=["human", "human"])
    async with seated(match, table=runpy.run_path(write("pig_screen.py", code))["Table"]) as player:
        assert "Scores (0, 0), pot 0" in await player.sees()
        await player.click_on("Roll")
        assert match.last.command == "roll"
