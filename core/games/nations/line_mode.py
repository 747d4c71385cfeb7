"""The view of a war, as lines of text."""

from collections.abc import Iterator

from fourheroes.core.games.nations.view import View
from fourheroes.events.nations import title
from fourheroes.projections import counted
from fourheroes.projections.games.nations.state import SIDES, Warrior

HELP = "Press Enter, or type assault, for the next assault."
MOST_SHOWN = 8


def show(view: View) -> Iterator[str]:
    for side in SIDES:
        for queue in (view.attackers[side], view.defenders[side]):
            yield f"{queue.nation} ({queue.side}), {counted(queue.length, queue.role.removesuffix('s'))}:"
            for warrior in queue.front[:MOST_SHOWN]:
                yield f"  {warrior.energy:>4}  {in_words(warrior)}"
            if queue.length > MOST_SHOWN:
                yield f"  and {queue.length - MOST_SHOWN:,} more"
    yield f"Assault {view.assault + 1} is side {view.next_side}'s. {HELP}"


def in_words(warrior: Warrior) -> str:
    """Return a warrior's kind and full name, with its age, weight and shield if it has them."""
    line = f"{title(warrior.kind)} {warrior.name}"
    if warrior.age is not None:
        line += f", age {warrior.age}, weight {warrior.weight}"
    if warrior.shield:
        line += ", gold shield"
    return line
