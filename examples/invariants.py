"""Invariants of your own, for `fourheroes check arena --invariants` and `fourheroes verify --invariants`."""

from fourheroes.events.arena import AbilityHit

GAME = "arena"


def no_hit_is_negative(state, events):
    for event in events:
        if isinstance(event, AbilityHit):
            assert event.damage >= 0


def nobody_passes_level_three(state, events):
    """This one is false, to show a failure."""
    return all(hero.level <= 3 for hero in state.heroes)
