"""Nations on the full screen: step through the war."""

from fourheroes.core.nations.rules import ASSAULT
from fourheroes.core.nations.view import Queue, View
from fourheroes.events.nations import AttackMade, CounterBlowDealt, title
from fourheroes.projections import counted
from fourheroes.tools.screens.app import TableApp
from fourheroes.tools.screens.canvas import Canvas, bar

WARRIORS_SHOWN = 6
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
        view = self.view
        canvas = Canvas(2 * WARRIORS_SHOWN + 4)
        heading = f"After {counted(view.assault, 'assault')}"
        if not self.over:
            heading += f". [ Next: {view.attackers[view.next_side].nation} attacks ]"
        canvas.put(1, 0, heading, "bold", key="space")
        self._draw_pair(canvas, 1, left=view.attackers[1], arrow="►", right=view.defenders[2])
        self._draw_pair(canvas, WARRIORS_SHOWN + 3, left=view.defenders[1], arrow="◄", right=view.attackers[2])
        return canvas

    def _draw_pair(self, canvas: Canvas, y: int, left: Queue, arrow: str, right: Queue) -> None:
        self._draw_queue(canvas, 1, y, left)
        canvas.put(39, y + 1, arrow, "bold yellow")
        self._draw_queue(canvas, 42, y, right)

    def _draw_queue(self, canvas: Canvas, x: int, y: int, queue: Queue) -> None:
        colour = COLOURS[queue.side]
        canvas.put(x, y, f" {queue.nation}: {queue.length} {queue.role}", f"bold reverse {colour}", width=37)
        for row, warrior in enumerate(queue.front[:WARRIORS_SHOWN], y + 1):
            name = f"{title(warrior.kind)} {warrior.name}"
            if warrior.shield:
                name = f"◆ {name}"
            canvas.put(x, row, name, colour, width=23)
            bar_text, bar_style = bar(warrior.energy, warrior.born_with, 5)
            canvas.put(x + 24, row, bar_text, bar_style)
            canvas.put(x + 29, row, f"{warrior.energy:>4}")
            lost = self._energy_lost(warrior.id)
            if lost > 0:
                canvas.put(x + 34, row, f"-{lost}", "bold red")

    def _energy_lost(self, warrior: int) -> int:
        """Return the energy that a warrior lost in the last assault."""
        lost = 0
        for event in self.recent:
            if isinstance(event, AttackMade) and event.defender == warrior:
                lost += event.damage
            if isinstance(event, CounterBlowDealt) and event.attacker == warrior:
                lost += event.damage
        return lost
