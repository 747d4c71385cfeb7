"""Reproducible random numbers: SplitMix64, seeded with the SHA-256 of the seed and a stream's name."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")
_MASK = 2**64 - 1
_INCREMENT = 0x9E3779B97F4A7C15

SHORTEST_SAFE_SEED = 24
"""A seed with fewer characters counts as one that can be found by brute force. A fresh seed has about 38 digits."""


def is_hard_to_guess(seed: str) -> bool:
    return len(seed) >= SHORTEST_SAFE_SEED


class Dice:
    """A seeded random number generator. Rules and bots must take all their random numbers from the dice they receive.

    The arguments after the seed name an independent stream of numbers, as in `Dice(seed, "rules", step)`. The same seed
    and stream always give the same numbers, and no stream reveals the seed or another stream. The algorithm is part of
    the log format, because a change to it would change every match.
    """

    def __init__(self, seed: str, *stream: str | int) -> None:
        self._seed = seed
        self._stream = stream
        self._state: int | None = None

    def forget_seed(self) -> None:
        """Keep only the stream's own state, before these dice go to code that must not know the seed.

        :meta private:
        """
        if self._state is None:
            self._state = self._first_state()
        self._seed = ""

    def below(self, bound: int) -> int:
        """Return a random integer from 0 to `bound - 1`. A bound below 1 raises a `ValueError`.

        The bias is less than `bound / 2**64`.
        """
        if bound < 1:
            raise ValueError(f"the bound of a roll is {bound}, expected at least 1")
        if self._state is None:
            # Most steps roll no dice, so the hash is not computed until the first roll.
            self._state = self._first_state()
        self._state = (self._state + _INCREMENT) & _MASK
        bits = ((self._state ^ self._state >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _MASK
        return (bits ^ bits >> 31) * bound >> 64

    def between(self, lowest: int, highest: int) -> int:
        """Return a random integer from `lowest` to `highest`, both included. An empty range raises a `ValueError`."""
        if highest < lowest:
            raise ValueError(f"there is no number from {lowest} to {highest}, expected the lowest first")
        return lowest + self.below(highest - lowest + 1)

    def choice(self, items: Sequence[T]) -> T:
        """Return a random item of a sequence. An empty sequence raises an `IndexError`."""
        if len(items) == 0:
            raise IndexError("there is nothing to choose from, expected at least one item")
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Return a new list with the items in a random order. This is a Fisher-Yates shuffle from the front."""
        result = list(items)
        last = len(result) - 1
        for place in range(last):
            other = self.between(place, last)
            result[place], result[other] = result[other], result[place]
        return result

    def _first_state(self) -> int:
        name = str(self._seed)
        for part in self._stream:
            name = f"{name}/{part}"
        return int.from_bytes(sha256(name.encode()).digest()[:8])


class NoDice(Dice):
    """Dice that raise a LookupError when they are used. They are for code that cannot know the match's dice."""

    def below(self, bound: int) -> int:
        raise LookupError("only the match itself has its dice")
