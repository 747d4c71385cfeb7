"""What a game supplies so that agents can learn it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import attrs

from fourheroes.core import AnyGame, InputError
from fourheroes.events.errors import brief
from fourheroes.tools.extensions import find_extension

View = TypeVar("View")

GROUP = "fourheroes.encodings"


@attrs.frozen(kw_only=True)
class Encoding(Generic[View]):
    """The functions that turn a game's commands and views into numbers for reinforcement learning.

    Fields:
        actions: Required. A function `actions(opening)` that returns every command that a seat may ever choose, spelled
            as `Seats.legal` spells it. An action is an index into this list. Forced commands need no action.
        shape: Required. A function `shape(opening)` that returns the shape of an observation.
        observe: Required. A function `observe(view, seat)` that returns the numbers of an observation as one flat list.
            It is also called for a seat that is not to move, and when the match is over.
        bounds: The lowest and the highest number that an observation may hold. By default these are 0 and 1.
        to_move: A function `to_move(view)` that returns the seat to move. It is needed only if a bot from `as_bot` is
            called without a seat. By default `Seats.to_move` is called with the view.
    """

    actions: Callable[[Any], Sequence[str]]
    shape: Callable[[Any], tuple[int, ...]]
    observe: Callable[[View, int], Sequence[float]]
    bounds: tuple[float, float] = (0, 1)
    to_move: Callable[[View], int] | None = None


def encoding_of(game: AnyGame) -> Encoding[Any]:
    found = find_extension(game.name, __package__, "ENCODING", GROUP)
    if found is None:
        expected = f"encoding=Encoding(actions=..., shape=..., observe=...), or an entry point {game.name} in {GROUP}"
        raise InputError(f"{game.name} has no encoding, expected {expected}")
    if not isinstance(found, Encoding):
        raise InputError(f"the entry point {game.name} in {GROUP} is {brief(found)}, expected an Encoding")
    return found
