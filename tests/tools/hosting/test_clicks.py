"""The contract's check of `Story.clicks` finds each kind of fault."""

import attrs
import pytest

from fourheroes.core import load_game
from fourheroes.projections.clicks import Choice, Click
from fourheroes.tools.testing.contract import the_clicks_give_the_legal_commands

ROLL = Choice("roll", [Click("Roll")])


@pytest.mark.parametrize(
    ("choices", "problem"),
    [
        ([ROLL, Choice("hold", [Click("Hold")])], "offers 'hold', which the rules refuse"),
        ([ROLL], "no way to click 'hold'"),
        ([ROLL._replace(is_legal=False)], "calls 'roll' illegal"),
        ([ROLL, ROLL._replace(command="hold")], "gives 'hold' no clicks of its own"),
    ],
)
def test_faulty_clicks_break_the_contract(choices, problem):
    pig = load_game("pig")
    game = attrs.evolve(pig, story=attrs.evolve(pig.story, clicks=lambda state, legal, has_script: choices))
    with pytest.raises(AssertionError, match=problem):
        the_clicks_give_the_legal_commands(game)


@pytest.mark.parametrize("box", [(7, 0, 1, 1), (0, 6, 1, 1), (-1, 0, 1, 1), (0, -2, 1, 2)])
def test_a_box_outside_the_board_of_seven_by_six_breaks_the_contract(box):
    def clicks(state, legal, has_script):
        return [Choice(command, [Click(command, box=box)]) for command in legal]

    connect4 = load_game("connect4")
    game = attrs.evolve(connect4, story=attrs.evolve(connect4.story, clicks=clicks))
    with pytest.raises(AssertionError, match="a box that is outside the scene"):
        the_clicks_give_the_legal_commands(game)
