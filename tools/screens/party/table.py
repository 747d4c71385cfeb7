"""Party's screen: its own board, with the members' cards, above the usual menu."""

from collections.abc import Iterator, Sequence

from textual.geometry import Size

from fourheroes.core.games.party.tables import tables_for
from fourheroes.projections.games.party.state import State
from fourheroes.tools.screens import scene_table
from fourheroes.tools.screens.app import Line
from fourheroes.tools.screens.canvas import Canvas
from fourheroes.tools.screens.click_path import Entry
from fourheroes.tools.screens.party.stage import Stage


class Table(scene_table.Table[State]):
    MOST_MENU_ROWS = 6

    def help(self) -> Iterator[Line]:
        yield from scene_table.KEYS.splitlines()[:2]
        yield "► marks who acts. [12] is a shield, and -12 the change in HP since your last move."
        for unit in self.view.party if self.view.turn is None else self.view.party + self.view.monsters:
            yield ""
            yield unit.name, "bold"
            yield from (f"  {fact}" for fact in self.figures(unit.id))

    def points_on_the_board(self, entries: Sequence[Entry]) -> bool:
        return False

    def title_of_menu(self) -> str:
        if self.over or self.view.turn is None:
            return "The campaign is over" if self.over else "In camp"
        return f"{self.units[self.view.turn]} acts"

    def draw_board(self, canvas: Canvas, space: Size) -> None:
        Stage(canvas, space, tables_for(self.view.opening.numbers), self.view).draw(self.recent)
