"""Train an agent to play cards against `random`, with NumPy alone, and save it for agent.py.

The policy gives each card a score, which is a weighted sum of the observation, and plays a legal card with a chance
that grows with its score. It learns by REINFORCE: after a match that went better than usual, the cards that it chose
become more likely, and after one that went worse, less.
"""

import argparse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourheroes.tools.rl import AGENT, env

Array = NDArray[np.float64]

LEARNING_RATE = 0.02
MATCHES_REMEMBERED = 200
"""The usual reward is an average over about this many matches."""


def chances(weights: Array, observation: dict[str, NDArray[Any]]) -> Array:
    """Return the chance of each action: the softmax of the legal actions' scores."""
    scores = np.where(observation["action_mask"], weights @ observation["observation"], -np.inf)
    odds: Array = np.exp(scores - scores.max())
    return odds / float(odds.sum())


def play(environment: Any, weights: Array, generator: np.random.Generator) -> tuple[float, Array]:
    """Play a match. Return its reward, and the change of the weights that makes the same choices more likely."""
    gradient = np.zeros_like(weights)
    environment.reset()
    while True:
        observation, reward, terminated, _, _ = environment.last()
        if terminated:
            return reward, gradient
        expected = chances(weights, observation)
        action = generator.choice(len(expected), p=expected)
        chosen = np.arange(len(expected)) == action
        gradient += np.outer(chosen - expected, observation["observation"])
        environment.step(action)


def train(matches: int, seed: int) -> Array:
    # A lot decides who begins, and the observation puts the own side first, so one seat is enough to learn both.
    environment = env("cards", players=[AGENT, "random"], seed=seed)
    generator = np.random.default_rng(seed)
    environment.reset()
    observation = environment.observe("player_1")
    assert observation is not None
    weights = np.zeros((observation["action_mask"].size, observation["observation"].size))
    usual_reward = 0.0
    for number in range(1, matches + 1):
        reward, gradient = play(environment, weights, generator)
        weights += LEARNING_RATE * (reward - usual_reward) * gradient
        usual_reward += (reward - usual_reward) / MATCHES_REMEMBERED
        if number % 1000 == 0:
            print(f"{number:,} matches: the usual reward is {usual_reward:+.2f}")
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Train an agent to play cards, and write weights.npy.")
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    np.save("weights.npy", train(arguments.matches, arguments.seed))
    print("Wrote weights.npy")


if __name__ == "__main__":
    main()
