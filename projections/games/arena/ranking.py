"""The ranking of the heroes. The rules name no winner, so it is only for the screen and the viewer."""

from collections.abc import Sequence

from fourheroes.projections.games.arena.state import Hero


def _rank_key(hero: Hero) -> tuple[bool, int, int]:
    return hero.alive, hero.xp, hero.hp if hero.alive else 0


def ranked(heroes: Sequence[Hero]) -> list[tuple[int, Hero]]:
    """Return each hero with its place: the living first, then by XP, then by HP. Equal heroes share a place."""
    places: dict[tuple[bool, int, int], int] = {}
    in_order = sorted(heroes, key=_rank_key, reverse=True)
    return [(places.setdefault(_rank_key(hero), place), hero) for place, hero in enumerate(in_order, 1)]


def leaders(heroes: Sequence[Hero]) -> list[Hero]:
    """Return the living heroes in first place."""
    return [hero for place, hero in ranked(heroes) if place == 1 and hero.alive]
