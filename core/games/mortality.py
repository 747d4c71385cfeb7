"""The invariant that most games share: the dead do not act."""

from collections.abc import Callable, Mapping, Sequence

from fourheroes.events import Death, Event, Revival, units

Actors = Mapping[type[Event], tuple[str, ...]]
"""For each kind of event, the fields whose units must be alive when it happens."""


def dead_actor(events: Sequence[Event], actors: Actors, alive_after: Callable[[int], bool]) -> str | None:
    """Return a complaint, if a unit was dead when it acted. It walks the step backwards from its end."""
    turning = {kind for kind in set(map(type, events)) if issubclass(kind, Death | Revival)}
    alive: dict[int, bool] = {}
    for event in reversed(events):
        kind = type(event)
        if kind in turning:
            alive[units(event)[0]] = isinstance(event, Death)
        for field in actors.get(kind, ()):
            unit = getattr(event, field)
            if not (alive[unit] if unit in alive else alive_after(unit)):
                return f"unit {unit} is dead at {kind.__name__} {event.seq}"
    return None
