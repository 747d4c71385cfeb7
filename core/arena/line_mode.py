"""Arena for a person who gives the rounds' commands. Nothing in it is secret."""

from collections.abc import Iterator

from fourheroes.projections import counted
from fourheroes.projections.arena.state import Hero, State

HELP = """\
Type one round a line: a move letter for each hero, in order of id, then any angels.
  U up, D down, L left, R right, _ stay, ? let a bot move this hero
  An angel is Kind,row,column; a lone ? is an angel drawn at random.
For two heroes:  R_   or   R? LifeGiver,0,1   or   ?? ? ?"""

MOST_SHOWN = 30


def describe(hero: Hero) -> str:
    if not hero.alive:
        return f"{hero.name} lies dead at {hero.row} {hero.col}"
    effect = f", {hero.effect.name} for {hero.effect.rounds}" if hero.effect else ""
    return f"{hero.name} at {hero.row} {hero.col}: {hero.hp}/{hero.max_hp} HP, level {hero.level}{effect}"


def show(view: State) -> Iterator[str]:
    if max(len(view.terrain), len(view.terrain[0])) <= MOST_SHOWN:
        marks = {(hero.row, hero.col): f"{hero.kind[0]}{hero.id}" for hero in view.heroes if hero.alive}
        width = max(map(len, marks.values()), default=1) + 1
        for row, cells in enumerate(view.terrain):
            line = (marks.get((row, col), cell.lower()).ljust(width) for col, cell in enumerate(cells))
            yield f"{row:>3}  {''.join(line)}".rstrip()
    yield from map(describe, view.heroes[:MOST_SHOWN])
    if len(view.heroes) > MOST_SHOWN:
        yield f"and {len(view.heroes) - MOST_SHOWN} more heroes"
    yield f"Round {view.round + 1} of {view.rounds}: {counted(len(view.heroes), 'move letter')}, then any angels."
