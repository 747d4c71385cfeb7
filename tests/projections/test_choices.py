"""A `Click` and a `Choice` are checked where they are made, and are still named tuples."""

import pickle
import re
from pathlib import Path

import fourheroes_connect4
import pytest

from fourheroes.core.definition.registry import load_game_file
from fourheroes.core.errors import CodeError
from fourheroes.events import DefinitionError
from fourheroes.projections import Choice, Click, Piece
from fourheroes.replays import start
from tests.helpers import line_of, write
from tests.tools.screens.driving import in_a_loop, seated

GO = Click("Go")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Click(3), "a click's label is 3, expected a str"),
        (lambda: Click("Go", hint=None), "a click's hint is None, expected a str"),
        (lambda: Click("Go", (0, 0)), "expected (x, y, width, height)"),
        (lambda: Click("Go", (0, 0, 0, 1)), "a width and a height above 0"),
        (lambda: Click("Go", ("a", 0, 1, 1)), "a click's box is"),
        (lambda: Click("Go", (float("nan"), 0, 1, 1)), "a click's box is"),
        (lambda: GO._replace(box=Piece("circle")), "a click's box is"),
        (lambda: Choice(3, [GO]), "a choice's command is 3, expected a str"),
        (lambda: Choice("go", GO), "expected a list of at least one Click"),
        (lambda: Choice("go", []), "expected a list of at least one Click"),
        (lambda: Choice("go", ["Go"]), "expected a list of at least one Click"),
        (lambda: Choice("go", [GO], events=(object(), ())), "`preview` returns (state, events)"),
        (lambda: Choice("go", [GO], pieces=Piece("circle")), "expected a list of pieces"),
        (lambda: Choice("go", [GO], True, [GO]), "expected a Steering or None"),
    ],
)
def test_a_mistake_is_an_error_where_the_value_is_made(make, message):
    with pytest.raises(DefinitionError, match=re.escape(message)):
        make()


def test_clicks_and_choices_are_named_tuples():
    click = Click("Go", (0, 0, 1, 1), True)._replace(hint="Far")
    assert click == ("Go", (0, 0, 1, 1), True, "Far")
    choice = Choice("go", [click], False)
    assert pickle.loads(pickle.dumps(choice)) == choice


@in_a_loop
async def test_the_terminal_names_the_file_and_line_of_a_bad_click():
    source = Path(fourheroes_connect4.__file__).read_text().replace(", 0, 1, ROWS)", ", 0)")
    game = load_game_file(write("bad_box.py", source))
    with pytest.raises(CodeError, match=f"bad_box.py:{line_of('yield Choice', source)}: .*a click's box"):
        async with seated(start(game, players=["human", "human"])):
            pass
