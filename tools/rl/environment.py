"""A match as a PettingZoo environment."""

import os
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv

from fourheroes.core import HUMAN, Dice, InputError, Match
from fourheroes.core.setup import check_seed, fresh_seed
from fourheroes.events.errors import brief
from fourheroes.projections import printable
from fourheroes.projections.text.phrases import result_in_words
from fourheroes.replays import save, start
from fourheroes.replays.storage.files import FilePath
from fourheroes.tools.play.seat_reader import SeatReader
from fourheroes.tools.rl.setup import Observation, Setup

RENDER_MODES = ("ansi", "human")


class Environment(AECEnv[str, Observation, Any]):
    """A PettingZoo AEC environment in which each episode is a match.

    The agent `player_N` has seat N. Forced commands and bots' moves are played between the agents' steps.
    """

    def __init__(
        self,
        setup: Setup,
        seed: str | int | None,
        render_mode: str | None,
        log: FilePath | None,
        force: bool,
        sync: bool,
    ) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise InputError(f"the render mode is {brief(render_mode)}, expected {' or '.join(RENDER_MODES)}")
        self.render_mode = render_mode
        self.metadata = {"name": setup.game.name, "render_modes": list(RENDER_MODES), "is_parallelizable": False}
        self.actions = setup.actions
        """The command that each action stands for."""

        self._seat_of = {_agent_in(seat): seat for seat, player in enumerate(setup.players, 1) if player.kind == HUMAN}
        if not self._seat_of:
            raise InputError("bots have all the seats, expected AGENT among the players")
        self.possible_agents = list(self._seat_of)
        self.action_spaces = {agent: spaces.Discrete(len(setup.actions)) for agent in self.possible_agents}
        self.observation_spaces = {agent: _observation_space(setup) for agent in self.possible_agents}

        self._setup = setup
        self._logging: dict[str, Any] = {"log": log, "force": force, "sync": sync}
        self._seed = None if seed is None else check_seed(seed)
        """With no seed, the first reset chooses one, so that copies of a new environment play different matches."""

        self._episodes = 0
        self._match: Match[Any, Any] | None = None

    @property
    def match(self) -> Match[Any, Any]:
        """The episode's match. It contains every secret, so agents must not read it."""
        if self._match is None:
            raise InputError("there is no episode yet, expected a call of reset first")
        return self._match

    def seat_of(self, agent: str) -> int:
        return self._seat_of[agent]

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: str | int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the match with this seed. With no seed, start the next match derived from the last seed."""
        log = self._logging["log"]
        if self._match is not None and log is not None and os.path.exists(log) and not self._logging["force"]:
            # Check this before changing anything, so that the current episode can continue.
            raise InputError("this log holds the last episode, expected force=True to replace it at each reset", log)
        if seed is not None:
            self._seed, self._episodes = check_seed(seed), 0
        self.close()
        setup = self._setup
        self._match = start(setup.game, *setup.sources, seed=self._match_seed(), **self._logging, **setup.choices)
        self._episodes += 1

        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._advance()

    def _match_seed(self) -> str:
        """Return the next match's seed. Later seeds are derived with dice, so one log reveals no other seed."""
        if self._seed is None:
            self._seed = fresh_seed()
        if self._episodes == 0:
            return self._seed
        dice = Dice(self._seed, "episode", self._episodes)
        return f"{dice.below(2**64):016x}{dice.below(2**64):016x}"

    def observe(self, agent: str) -> Observation:
        seat = self._seat_of[agent]
        return self._setup.observation(self.match.view(seat), seat, self.match.legal(seat))

    def step(self, action: Any) -> None:
        """Play the selected agent's action. An illegal one raises IllegalCommand, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        seat = self._seat_of[agent]
        if seat not in self.match.seats_to_move:
            raise InputError("an earlier error has stopped this episode in another seat's turn, expected a reset")
        self.match.play(self._setup.command(action, self.match.legal(seat)), seat)
        self._advance()

    def _advance(self) -> None:
        """Play until an agent must choose. At the end of the match, give out the scores, the only rewards."""
        scores = self.match.play_out().scores
        if scores is None:
            agents = map(_agent_in, self.match.seats_to_move)
            self.agent_selection = next(agent for agent in agents if agent in self._seat_of)
        else:
            self.rewards = {agent: scores[self._seat_of[agent] - 1] for agent in self.agents}
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
            self.agent_selection = self.agents[0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Show what line mode shows the seat to move, or how the match has ended."""
        if self.render_mode is None:
            logger.warn("render() shows nothing, as the environment was made with no render_mode")
            return None
        ending = self.match.outcome
        if ending is None:
            reader = SeatReader(self.match, self._seat_of[self.agent_selection])
            reader.subscription.leave()
            lines = reader.position_lines()
        elif ending.winner is None:
            lines = [f"Nobody wins: {ending.reason}"]
        else:
            lines = [result_in_words(ending, self.match.opening.players)]
        text = "\n".join(printable(line) for line in lines)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def save(self, path: FilePath, force: bool = False) -> None:
        """Write the episode so far to a log. `force` replaces a file that exists."""
        save(self.match, path, force)

    def close(self) -> None:
        if self._match is not None:
            self._match.close()


def _agent_in(seat: int) -> str:
    return f"player_{seat}"


def _observation_space(setup: Setup) -> spaces.Space[Any]:
    lowest, highest = setup.encoding.bounds
    return spaces.Dict(
        observation=spaces.Box(lowest, highest, setup.shape, np.float32),
        action_mask=spaces.Box(0, 1, (len(setup.actions),), np.int8),
    )
