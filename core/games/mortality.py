"""The invariant that most games share: the dead do not act."""

from collections.abc import Callable, Mapping, Sequence

from fourheroes.events import Death, Event, Revival, units

Actors = Mapping[type[Event], tuple[str, ...]]
"""For each kind of event, the fields whose units must be alive when it happens."""


def dead_actor(events: Sequence[Event], actors: Actors, alive_after: Callable[[int], bool]) -> str | None:
    """Return an error message if a unit was dead when it acted. The step's events are read backwards."""
    deaths_and_revivals = {kind for kind in set(map(type, events)) if issubclass(kind, Death | Revival)}
    alive: dict[int, bool] = {}
    for event in reversed(events):
        kind = type(event)
        if kind in deaths_and_revivals:
            unit, is_death = units(event)[0], isinstance(event, Death)
            if is_death and alive.get(unit):
                return f"unit {unit} dies at {kind.__name__} {event.seq}, and again later without a revival"
            alive[unit] = is_death
        for field in actors.get(kind, ()):
            unit = getattr(event, field)
            if not (alive[unit] if unit in alive else alive_after(unit)):
                return f"unit {unit} is dead at {kind.__name__} {event.seq}"
    return None
