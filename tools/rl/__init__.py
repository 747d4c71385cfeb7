"""Tools for reinforcement learning: a game as a PettingZoo or Gymnasium environment, and a trained policy as a bot.

The functions need the extra `rl`. Its libraries are imported only when a function is called, so you can define an
`Encoding` without them.
"""

from typing import TYPE_CHECKING, Any

from fourheroes.core import HUMAN, AnyGame
from fourheroes.core.definition.registry import as_game
from fourheroes.core.definition.seats import Bot
from fourheroes.core.extras import needing_extra
from fourheroes.core.setup import File
from fourheroes.replays.storage.files import FilePath
from fourheroes.tools.rl.encoding import Encoding

if TYPE_CHECKING:
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from fourheroes.tools.rl.setup import Observation, Policy
    from fourheroes.tools.rl.single_agent import SingleAgentEnvironment

__all__ = ["AGENT", "Encoding", "as_bot", "env", "gym_env"]

AGENT = HUMAN
"""The kind of player for a seat whose actions you pass to the environment's `step`.

The match and its log treat such a seat as a person.
"""


def env(
    game: str | AnyGame,
    *files: File,
    seed: str | int | None = None,
    render_mode: str | None = None,
    log: FilePath | None = None,
    force: bool = False,
    sync: bool = True,
    **choices: Any,
) -> "OrderEnforcingWrapper[str, Observation, Any]":
    """Return a PettingZoo AEC environment, in which each episode is one match.

    It takes the arguments of `fourheroes.replays.start`. In `players`, write `AGENT` for each seat that you control::

        environment = env("cards", players=[AGENT, "greedy"], hidden=True)

    By default all seats are agents, and the keyword `seats` says how many there are. The keyword `encoding` takes an
    `Encoding` to use in place of the game's own. `render_mode` is "ansi", "human" or None.

    This raises an `InputError` if the game has no seats or no encoding.
    """
    with needing_extra("rl", "learning"):
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper

        from fourheroes.tools.rl.environment import Environment
        from fourheroes.tools.rl.setup import Setup

    return OrderEnforcingWrapper(Environment(Setup(game, *files, **choices), seed, render_mode, log, force, sync))


def gym_env(
    game: str | AnyGame,
    *files: File,
    seed: str | int | None = None,
    render_mode: str | None = None,
    log: FilePath | None = None,
    force: bool = False,
    sync: bool = True,
    **choices: Any,
) -> "SingleAgentEnvironment":
    """Return a Gymnasium environment, in which one agent plays against bots.

    It takes the same arguments as `env`. By default the agent has seat 1, and the bot `random` has the other seats. For
    example::

        environment = gym_env("cards", players=[AGENT, "greedy"])
    """
    with needing_extra("rl", "learning"):
        from fourheroes.tools.rl.environment import Environment
        from fourheroes.tools.rl.setup import Setup
        from fourheroes.tools.rl.single_agent import SingleAgentEnvironment

    game = as_game(game)
    if choices.get("players") is None:
        choices["players"] = [AGENT, *["random"] * ((choices.get("seats") or game.seat_count) - 1)]
    return SingleAgentEnvironment(Environment(Setup(game, *files, **choices), seed, render_mode, log, force, sync))


def as_bot(policy: "Policy", game: str | AnyGame, *files: File, **choices: Any) -> Bot[Any]:
    """Turn a policy into a bot, which you can use as a player in any match, study or tournament.

    The policy is a function `policy(observation, dice)` that returns the number of an action. The observation is a dict
    of two NumPy arrays: "observation" has the numbers from the `Encoding`, and "action_mask" has a 1 for each legal
    action.

    Pass the same game, files and keywords as for the environment in which the policy was trained.
    """
    with needing_extra("rl", "learning"):
        from fourheroes.tools.rl.setup import PolicyBot, Setup

    return PolicyBot(policy, Setup(game, *files, **choices))
