"""A match as a Gymnasium environment, for one agent against bots."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from fourheroes.core import IllegalCommand, InputError
from fourheroes.core.engine.moves import BOT_FAILED, FORFEIT, Move
from fourheroes.tools.rl.environment import RENDER_MODES, Environment

MOST_MATCHES_WITHOUT_A_MOVE = 100

Numbers = NDArray[np.float32]


class SingleAgentEnvironment(gymnasium.Env[Numbers, Any]):
    """A Gymnasium environment in which each episode is a match. `action_masks` says which actions are legal."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(self, table: Environment) -> None:
        if len(table.possible_agents) != 1:
            raise InputError(f"the players have {len(table.possible_agents)} agents, expected one; for more, use env")
        self._table = table
        self._agent = table.possible_agents[0]
        self._mask = np.zeros(len(table.actions), dtype=bool)
        self.actions = table.actions
        self.save = table.save
        self.render_mode = table.render_mode
        self.action_space = table.action_space(self._agent)
        self.observation_space = table.observation_space(self._agent)["observation"]  # type: ignore[index]

    @property
    def match(self) -> Any:
        """The episode's match. It contains every secret, so the agent must not read it."""
        return self._table.match

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        """Start the next match in which the agent has a move. Gymnasium has no episode that is over at once."""
        super().reset(seed=seed)
        for _ in range(MOST_MATCHES_WITHOUT_A_MOVE):
            self._table.reset(seed)
            if self.match.outcome is None:
                return self._observe(), {}
            seed = None
        raise InputError(f"{MOST_MATCHES_WITHOUT_A_MOVE} matches in a row have ended before the agent's first move")

    def step(self, action: Any) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        """Play an action, and then the bots' moves. An action that the mask rules out forfeits the match."""
        match, info = self.match, {}
        if match.outcome is not None:
            raise InputError("the episode is over, expected a call of reset")
        seat = self._table.seat_of(self._agent)
        try:
            self._table.step(action)
        except IllegalCommand as error:
            if action not in self.action_space:
                raise
            gymnasium.logger.warn("An illegal action forfeits the match. Choose one that action_masks() allows.")
            match.play_move(Move(FORFEIT, seat, BOT_FAILED))
            info["illegal"] = str(error)
        scores = match.scores
        return self._observe(), float(0 if scores is None else scores[seat - 1]), scores is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return True for each action that is legal now."""
        return self._mask

    def _observe(self) -> Numbers:
        observation = self._table.observe(self._agent)
        self._mask = observation["action_mask"].astype(bool)
        return observation["observation"]

    def render(self) -> Any:
        return self._table.render()

    def close(self) -> None:
        self._table.close()
