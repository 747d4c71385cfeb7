"""The view of a war, as lines of text."""

from collections.abc import Iterator

from fourheroes.core.nations.view import View
from fourheroes.events.nations import title
from fourheroes.projections.nations.state import SIDES, Warrior

HELP = "Press Enter, or type assault, for the next assault."


def show(view: View) -> Iterator[str]:
    for side in SIDES:
        for queue in (view.attackers[side], view.defenders[side]):
            yield f"{queue.nation} ({queue.side}), {queue.length} {queue.role}:"
            for warrior in queue.front:
                yield _describe_warrior(warrior)
    yield f"Assault {view.assault + 1} is side {view.next_side}'s. {HELP}"


def _describe_warrior(warrior: Warrior) -> str:
    line = f"  {warrior.energy:>4}  {title(warrior.kind)} {warrior.name}"
    if warrior.age is not None:
        line += f", age {warrior.age}, weight {warrior.weight}"
    if warrior.shield:
        line += ", gold shield"
    return line
