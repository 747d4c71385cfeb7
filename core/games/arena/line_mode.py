"""Arena in line mode, where a person types each round's command. Nothing is secret."""

from collections.abc import Iterator, Sequence

from fourheroes.core.games.arena.command import Round, spell_spawns, words
from fourheroes.projections import counted
from fourheroes.projections.games.arena.scene import crowds
from fourheroes.projections.games.arena.state import Hero, State

HELP = """\
Type one round a line: a move letter for each hero, in order of id, then any angels.
  U up, D down, L left, R right, _ stay, ? let a bot move this hero
  An angel is Kind,row,column; a lone ? is an angel drawn at random.
For two heroes:  R_   or   R? LifeGiver,0,1   or   ?? ? ?
With a scenario file, the file gives whatever you leave out:
  A dot is the file's move: . plays its round, R moves hero 0, and ..R hero 2.
  Its angels come, unless you type angels of your own, or the word none.
On the map, K0+2 is Knight 0 and 2 more heroes on one cell."""

MOST_SHOWN = 30
AS_IN_FILE = "."
NO_ANGELS = "none"


class FileRounds:
    """A scenario file's rounds. They serve as a script, and fill in what a person leaves out of a command."""

    def __init__(self, rounds: Sequence[Round]) -> None:
        self._rounds = rounds

    def __iter__(self) -> Iterator[str]:
        return map(str, self._rounds)

    def prompt(self, step: int) -> str:
        planned = self._rounds[step - 1]
        return f"The file has: {planned}. A dot plays that. Letters replace its first moves, and angels its angels."

    def complete(self, step: int, text: str) -> str:
        planned = self._rounds[step - 1]
        rest, letters = words(text), ""
        while rest and len(letters) < len(planned.moves) and "," not in rest[0] and rest[0].lower() != NO_ANGELS:
            letters += rest.pop(0)
        moves = list(letters.ljust(len(planned.moves), AS_IN_FILE))
        for hero, move in enumerate(planned.moves):
            if moves[hero] == AS_IN_FILE:
                moves[hero] = move
        angels = rest or spell_spawns(planned.spawns)
        if [word.lower() for word in angels] == [NO_ANGELS]:
            angels = []
        return " ".join(["".join(moves), *angels])


def describe(hero: Hero) -> str:
    if not hero.alive:
        return f"{hero.name} lies dead at {hero.row} {hero.col}"
    effect = f", {hero.effect.name} for {hero.effect.rounds}" if hero.effect else ""
    return f"{hero.name} at {hero.row} {hero.col}: {hero.hp}/{hero.max_hp} HP, level {hero.level}{effect}"


def mark(heroes: list[Hero]) -> str:
    """Return a cell's label on the map: its first hero, and how many more are there."""
    first = heroes[0].label
    return f"{first}+{len(heroes) - 1}" if len(heroes) > 1 else first


def show(view: State) -> Iterator[str]:
    living = {cell: [hero for hero in heroes if hero.alive] for cell, heroes in crowds(view).items()}
    if max(len(view.terrain), len(view.terrain[0])) <= MOST_SHOWN:
        marks = {cell: mark(heroes) for cell, heroes in living.items() if heroes}
        width = max(map(len, marks.values()), default=1) + 1
        for row, cells in enumerate(view.terrain):
            line = (marks.get((row, col), cell.lower()).ljust(width) for col, cell in enumerate(cells))
            yield f"{row:>3}  {''.join(line)}".rstrip()
    yield from map(describe, view.heroes[:MOST_SHOWN])
    if len(view.heroes) > MOST_SHOWN:
        yield f"and {counted(len(view.heroes) - MOST_SHOWN, 'more hero', 'more heroes')}"
    yield f"Round {view.round + 1} of {view.rounds}: {counted(len(view.heroes), 'move letter')}, then any angels."
