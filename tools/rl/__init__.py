"""Reinforcement learning: a game as a PettingZoo or a Gymnasium environment, and a trained policy as a bot.

These need the extra `rl`. Its libraries are imported only when they are used, so an `Encoding` needs none of them.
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
"""The player kind of a seat whose actions come through `step`. The match and its log treat it as a person."""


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
    """Return a PettingZoo AEC environment, each of whose episodes is a match.

        environment = env("cards", players=[AGENT, "greedy"], hidden=True)

    It takes the arguments of `replays.start`. By default all seats are agents, and `seats` says how many there are.
    `encoding` replaces the game's own encoding. `render_mode` is "ansi" or "human".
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
    """Return a Gymnasium environment for one agent against bots. It takes the same arguments as `env`.

        environment = gym_env("cards", players=[AGENT, "greedy"])

    By default the agent has seat 1, and `random` has the others.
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
    """Return a bot that plays by a policy: a function that takes an observation and dice, and returns an action.

    Pass the same game, files and choices as for the environment in which the policy was trained.
    """
    with needing_extra("rl", "learning"):
        from fourheroes.tools.rl.setup import PolicyBot, Setup

    return PolicyBot(policy, Setup(game, *files, **choices))
