"""The Gymnasium environment for one agent against bots."""

import pytest
from gymnasium.utils.env_checker import check_env

from fourheroes.core import IllegalCommand, InputError
from fourheroes.replays import verify
from fourheroes.tools.rl import AGENT, gym_env


def first_free(view, dice):
    return view.free[0]


@pytest.mark.filterwarnings("ignore:.*An illegal action forfeits")
@pytest.mark.parametrize("game", ["cards", "skirmish", "tictactoe", "kuhn"])
def test_it_passes_the_checks_of_gymnasium(game):
    check_env(gym_env(game), skip_render_check=True)


def test_the_bots_move_between_the_steps_and_the_score_is_the_reward():
    """The bot takes 1, 2 and 4, and the agent the diagonal 3, 5, 7."""
    environment = gym_env("tictactoe", players=[first_free, AGENT])
    environment.reset(seed=1)
    assert list(environment.action_masks()) == [False] + [True] * 8
    results = [environment.step(action)[1:4] for action in (4, 2, 6)]
    assert results == [(0, False, False), (0, False, False), (1, True, False)]


def test_an_action_that_the_mask_rules_out_forfeits_and_says_so():
    environment = gym_env("tictactoe", players=[first_free, AGENT], log="m.jsonl")
    environment.reset(seed=1)
    with pytest.raises(IllegalCommand):
        environment.step(9)
    with pytest.warns(UserWarning, match="action_masks"):
        _, reward, is_over, _, info = environment.step(0)
    assert (reward, is_over) == (-1, True)
    assert "is not legal now" in info["illegal"]
    assert verify("m.jsonl").finished


def test_it_takes_exactly_one_agent():
    with pytest.raises(InputError, match="2 agents, expected one"):
        gym_env("cards", players=[AGENT, AGENT])
