"""The examples in the README and the docs run, and print what the pages show."""

import pydoc
import re
import runpy
from inspect import signature

import pytest

from fourheroes.core import load_game
from fourheroes.tools.cli import COMMANDS
from tests.examples import blocks, run_examples
from tests.helpers import GAMES, ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


@pytest.mark.slow(sample="README.md")
@pytest.mark.parametrize("page", [page for page in PAGES if {"sh", "python"} & dict(blocks(text_of(page))).keys()])
def test_the_examples_run(page):
    run_examples(text_of(page))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w/.-]+)(?:#([\w-]+))?\)", text_of(page)):
        path = PAGES[page].parent / target
        assert path.exists(), target
        heading = f"# {anchor.replace('-', ' ')}\n"
        assert not anchor or heading in path.read_text(encoding="utf-8").lower().replace("'", "")


@pytest.mark.parametrize(
    ("page", "module", "most_lines"),
    [
        ("first-game.md", "tictactoe/fourheroes_tictactoe.py", 70),
        ("dice.md", "pig/fourheroes_pig/__init__.py", 149),
        ("secrets.md", "kuhn/fourheroes_kuhn.py", 149),
        ("board.md", "connect4/fourheroes_connect4.py", 105),
        ("several-seats.md", "cheat/fourheroes_cheat.py", 199),
    ],
)
def test_each_page_of_the_tutorial_is_its_example_games_code(page, module, most_lines):
    source = (ROOT / "examples" / module).read_text(encoding="utf-8")
    shown = "".join(code for language, code in blocks(text_of(page)) if language == "py")
    assert shown.split() == source.split("\n", 1)[1].split()
    assert source.count("\n") <= most_lines


@pytest.mark.parametrize("name", ["paladin.toml", "grenadier.py"])
def test_the_page_on_variants_has_the_examples_own_text(name):
    (shown,) = [code for _, code in blocks(text_of("variants.md")) if code.startswith(f"# {name}\n")]
    assert shown.split("\n", 1)[1] == (ROOT / "examples/variants" / name).read_text(encoding="utf-8").split("\n", 2)[2]


def test_the_reference_is_current_and_help_shows_every_field_of_a_game():
    reference = runpy.run_path(str(ROOT / "docs/reference_page.py"))
    assert text_of("game-parts.md") == reference["page"]()
    for part in reference["PARTS"]:
        assert set(reference["documented_fields"](part)) == set(signature(part).parameters), part
        assert all(f"{name}: " in pydoc.render_doc(part) for name in signature(part).parameters)


def test_the_page_of_events_is_current_and_explains_every_event_and_field():
    page = text_of("events.md")
    assert page == runpy.run_path(str(ROOT / "docs/event_pages.py"))["page"]()
    assert "|  |\n" not in page
    for name in GAMES:
        section = page.split(f"## {name}\n")[1].split("\n## ")[0]
        for kind in load_game(name).events:
            (row,) = [line for line in section.splitlines() if line.startswith(f"| {kind.__name__} |")]
            assert all(f"`{field.name}`" in row for field in kind.__attrs_attrs__[2:])


def test_every_command_is_in_the_docs():
    assert [name for name in COMMANDS if f"`{name}" not in text_of("commands.md")] == []
