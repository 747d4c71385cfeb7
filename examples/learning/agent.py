"""The agent that train.py has left in the current folder, as the bot `agent.py:move`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourheroes.core import Dice
from fourheroes.tools.rl import as_bot

WEIGHTS = np.load("weights.npy")


def policy(observation: dict[str, NDArray[Any]], dice: Dice) -> int:
    """Choose the legal card with the highest score."""
    scores = np.where(observation["action_mask"], WEIGHTS @ observation["observation"], -np.inf)
    return int(scores.argmax())


move = as_bot(policy, "cards")
