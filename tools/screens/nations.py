"""Nations on the full screen: step through the war."""

from fourheroes.core.nations.rules import ASSAULT
from fourheroes.core.nations.seats import Queue, View
from fourheroes.events.nations import AttackMade, CounterBlowDealt, title
from fourheroes.tools.screens.app import TableApp
from fourheroes.tools.screens.canvas import Canvas, bar

SHOWN = 6
COLOURS = {1: "#9cc4ff", 2: "#ffb09c"}


class Table(TableApp):
    KEYS = "space next assault"
    HELP = """\
Space, Enter or a click on the top line plays the next assault.

Each attacker strikes the enemy's front defender once, then goes to the back.
A nation with an empty queue loses. The front of each queue is at its top;
a red figure is the energy lost in the last assault, and ◆ a gold shield."""

    view: View

    def press(self, key: str) -> None:
        if key in ("space", "enter"):
            self.give(ASSAULT)

    def draw(self) -> Canvas:
        view, canvas = self.view, Canvas(2 * SHOWN + 4)
        attackers_1, defenders_1, attackers_2, defenders_2 = view.queues
        nation = view.queues[2 * view.next_side - 1].nation
        heading = f"After {view.assault} assault(s)" + f". [ Next: {nation} attacks ]" * (not self.over)
        canvas.put(1, 0, heading, "bold", key="space")
        for y, left, arrow, right in (1, attackers_1, "►", defenders_2), (SHOWN + 3, defenders_1, "◄", attackers_2):
            self._queue(canvas, 1, y, left)
            canvas.put(39, y + 1, arrow, "bold yellow")
            self._queue(canvas, 42, y, right)
        return canvas

    def _queue(self, canvas: Canvas, x: int, y: int, queue: Queue) -> None:
        blows = [(e.defender, e.damage) for e in self.recent if isinstance(e, AttackMade)]
        blows += [(e.attacker, e.damage) for e in self.recent if isinstance(e, CounterBlowDealt)]
        canvas.put(x, y, f" {queue.nation}: {queue.length} {queue.role}", f"bold reverse {COLOURS[queue.side]}", 37)
        for row, warrior in enumerate(queue.front[:SHOWN], y + 1):
            name = f"{'◆ ' * warrior.shield}{title(warrior.kind)} {warrior.name}"
            canvas.put(x, row, name, COLOURS[queue.side], 23)
            canvas.put(x + 24, row, *bar(warrior.energy, warrior.born_with, 5))
            canvas.put(x + 29, row, f"{warrior.energy:>4}")
            if lost := sum(damage for unit, damage in blows if unit == warrior.id):
                canvas.put(x + 34, row, f"-{lost}", "bold red")
