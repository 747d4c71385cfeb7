"""Arena's screen. A person steers one hero. A scenario file, or else bots and chance, decides everything else."""

from collections.abc import Iterable

from textual.geometry import Size

from fourheroes.core.games.arena.clicks import round_command
from fourheroes.events import Step
from fourheroes.projections.games.arena.state import Hero, State
from fourheroes.tools.screens.app import Line, TableApp
from fourheroes.tools.screens.arena import board, help_page, news, ranking
from fourheroes.tools.screens.canvas import Canvas


class Table(TableApp[State]):
    KEYS = "arrows move   space stay   Enter auto-move   n other hero"

    steered = 0
    """The id of the hero that the person steers."""

    @property
    def _own(self) -> Hero | None:
        return self.view.heroes[self.steered] if self.view.heroes else None

    @property
    def _has_file(self) -> bool:
        return self.local_play is not None and self.local_play.script is not None

    def draw(self, space: Size) -> Canvas:
        return board.draw(self.view, self._own, self.recent, self._has_file, space)

    def help(self) -> Iterable[Line]:
        return help_page.lines(self.view, self._has_file)

    def news(self, step: Step) -> Iterable[Line]:
        if step.number == 0:
            return [(help_page.goal(self.view), "bold"), help_page.who_moves(self.view, self._has_file)]
        return news.of_round(step, self.steered, self.units)

    def verdict(self) -> str:
        return ranking.verdict(self.view.heroes, self._own)

    def result(self) -> Iterable[Line]:
        return ranking.lines(self.view.heroes, self._own, self.match.project(ranking.KILLS).value)

    def press(self, key: str) -> None:
        if key in board.MOVES:
            self._play_round(board.MOVES[key])
        elif key == "enter":
            self._play_round(None)
        elif key == "n":
            self._steer_next_living_hero()
        elif key.startswith("hero "):
            self.steered = int(key.removeprefix("hero "))

    def _play_round(self, own_move: str | None) -> None:
        """Play one round. If `own_move` is None, the person's hero is moved in the same way as the others."""
        command = round_command(self.view, self._has_file, {} if own_move is None else {self.steered: own_move})
        if self.local_play is not None:
            command = self.local_play.complete(command)
        self.give(command)

    def _steer_next_living_hero(self) -> None:
        heroes = self.view.heroes
        for hero in heroes[self.steered + 1 :] + heroes[: self.steered]:
            if hero.alive:
                self.steered = hero.id
                return
