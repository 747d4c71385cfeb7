"""Writing the lines of a seat's copy of a log."""

from collections import deque
from collections.abc import Callable

import orjson

from fourheroes.core.definition.game import AnyGame
from fourheroes.core.dice import is_hard_to_guess
from fourheroes.core.engine.log_format import COPY_VERSION, CopyHeader, hash_in, header_line, seal
from fourheroes.core.engine.secrets import Concealer
from fourheroes.events import Step


class Copier:
    """An encoder for a seat's copy. It takes a match's steps in order, and returns the lines that follow `header`."""

    def __init__(self, game: AnyGame, seat: int, seed: str) -> None:
        self._concealer = Concealer(game, seat)
        self._is_seed_safe = is_hard_to_guess(seed)
        self._gives_hashes = True
        # The events are written as they are read: in the current form, after any upgrades.
        header = CopyHeader(COPY_VERSION, game.name, game.rules.version, seat)
        self._previous = orjson.dumps({"type": "Log", **vars(header)})
        self.header = self._previous + b"\n"

    def add(self, step: Step, full_hash: str) -> tuple[Step, bytes]:
        """Return a step as the seat sees it, and its lines."""
        seen = self._concealer.step(step)
        # Whoever knows a step's hash and the one before it can try each value of that step's secrets until the hash
        # fits. So the hashes stop at the first step that may have a secret, except for step 0, whose hash covers the
        # unknown seed. A seed that can be guessed protects nothing, so then only choices made at the same time count.
        if self._gives_hashes and step.number > 0 and (self._is_seed_safe or step.seat is not None):
            # Where hands are hidden, the events alone must not decide this: a secret may equal its placeholder.
            self._gives_hashes = not self._concealer.are_views_secret and seen.events == step.events
        lines, self._previous = seal(seen, self._previous, full=full_hash if self._gives_hashes else "")
        return seen, lines


def copy_pieces(game: AnyGame, seat: int, seed: str, waiting: deque[Step]) -> Callable[[], list[bytes]]:
    """Return a function that takes the waiting steps, and returns their lines in a seat's copy, after the header."""
    copier, previous = Copier(game, seat, seed), header_line(game.name, game.rules.version, seed)
    pieces = [copier.header]

    def take() -> list[bytes]:
        nonlocal previous, pieces
        while waiting:
            step = waiting.popleft()
            _, previous = seal(step, previous)
            pieces.append(copier.add(step, hash_in(previous))[1])
        new, pieces = pieces, []
        return new

    return take
