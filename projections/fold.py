"""A fold, as a table from each kind of event to the function that applies it."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_type_hints

from fourheroes.events import Event

Apply = TypeVar("Apply", bound=Callable[[Any, Any], None])


class Fold(dict[type[Event], Callable[[Any, Any], None]]):
    """An event with no entry changes nothing. An entry only copies an event's results into the state.

    @fold.on
    def moved(state: State, event: HeroMoved) -> None: ...
    """

    def on(self, apply: Apply) -> Apply:
        """Enter a function under the annotation of its `event`, which may be a union."""
        hint = get_type_hints(apply)["event"]
        self.update(dict.fromkeys(get_args(hint) or [hint], apply))
        return apply
