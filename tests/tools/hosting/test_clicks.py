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
