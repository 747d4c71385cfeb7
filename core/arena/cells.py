"""Who stands where, once the heroes have moved."""

from collections.abc import Iterable

from fourheroes.projections.arena.state import Hero


class Cells:
    """The heroes on each cell, in order of id.

    Cells go by their number here, row by row, as numbers are faster to look up than pairs. Most heroes stand alone,
    so only a cell with several has a list.
    """

    def __init__(self, heroes: Iterable[Hero], cols: int) -> None:
        """Place those of the heroes who are alive."""
        firsts: dict[int, Hero] = {}
        crowds: dict[int, list[Hero]] = {}
        for hero in heroes:
            if hero.alive:
                cell = hero.row * cols + hero.col
                first = firsts.setdefault(cell, hero)
                if first is not hero:
                    crowds.setdefault(cell, [first]).append(hero)
        self._firsts, self._crowds, self._cols = firsts, crowds, cols

    def pairs(self) -> list[tuple[Hero, Hero]]:
        """Pair off the heroes of each cell by id. The pairs fight in the order of their lower id."""
        found = [pair for crowd in self._crowds.values() for pair in zip(crowd[0::2], crowd[1::2], strict=False)]
        return sorted(found, key=lambda pair: pair[0].id)

    def at(self, row: int, col: int) -> list[Hero]:
        cell = row * self._cols + col
        if cell in self._crowds:
            return self._crowds[cell]
        return [self._firsts[cell]] if cell in self._firsts else []

    def add(self, row: int, col: int, heroes: Iterable[Hero]) -> None:
        """Place further heroes on a cell, unless they are there already."""
        by_id = {hero.id: hero for hero in [*self.at(row, col), *heroes]}
        self._crowds[row * self._cols + col] = [by_id[hero] for hero in sorted(by_id)]
