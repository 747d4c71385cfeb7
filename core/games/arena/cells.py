"""An index of the heroes by cell, built after they have moved."""

from collections.abc import Iterable

from fourheroes.projections.games.arena.state import Hero


class Cells:
    """The heroes on each cell, in order of id: the living heroes, and any that are passed to `add` later.

    Cells are numbered row by row here, because a number is faster to look up than a pair.
    """

    def __init__(self, heroes: Iterable[Hero], cols: int) -> None:
        # Most heroes stand alone, so a cell gets a list only when it needs one.
        firsts: dict[int, Hero] = {}
        lists: dict[int, list[Hero]] = {}
        for hero in heroes:
            if hero.alive:
                cell = hero.row * cols + hero.col
                first = firsts.setdefault(cell, hero)
                if first is not hero:
                    lists.setdefault(cell, [first]).append(hero)
        self._firsts, self._lists, self._cols = firsts, lists, cols

        pairs = [pair for crowd in lists.values() for pair in zip(crowd[0::2], crowd[1::2], strict=False)]
        self.pairs = sorted(pairs, key=lambda pair: pair[0].id)
        """The living heroes of each cell, paired by id. The pairs fight in the order of their lower id."""

    def at(self, row: int, col: int) -> list[Hero]:
        cell = row * self._cols + col
        if cell in self._lists:
            return self._lists[cell]
        return [self._firsts[cell]] if cell in self._firsts else []

    def add(self, row: int, col: int, heroes: Iterable[Hero]) -> None:
        """Place further heroes on a cell, unless they are there already."""
        by_id = {hero.id: hero for hero in [*self.at(row, col), *heroes]}
        self._lists[row * self._cols + col] = [by_id[hero] for hero in sorted(by_id)]
