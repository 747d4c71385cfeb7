"""Arena's screen. A person steers one hero. A scenario file, or else bots and chance, decides everything else."""

from collections.abc import Iterator

from textual.geometry import Size

from fourheroes.core import Dice
from fourheroes.core.games.arena.command import Round
from fourheroes.core.games.arena.rules import parse
from fourheroes.events import Event, Step, units
from fourheroes.events.arena import EffectApplied, EffectTicked, HeroHeld, MoveBlocked, StrategyChosen
from fourheroes.projections.games.arena.state import Hero, State
from fourheroes.tools.screens.app import Line, TableApp
from fourheroes.tools.screens.arena import board
from fourheroes.tools.screens.canvas import Canvas

KEYS = """\
You steer the highlighted hero. {others} the other heroes.
  arrows, or a click next to your hero: move
  space, or a click on your hero: stay
  Enter: let the file or a bot move you
  s: skip the rounds in which your hero is held or dead
  n, or a click in the list: steer another hero
The ground is · land, ▲ volcanic, ∴ desert or ♣ woods. K0 is Knight 0.
On the map, ! is a fight, + a crowd and † a body.
* is where an angel will land after your move: red if it can kill, purple if it harms, and green if it helps."""

OF_OWN_HERO = EffectApplied | EffectTicked | HeroHeld | MoveBlocked | StrategyChosen
"""These are not news, unless they concern the person's hero."""


class Table(TableApp[State]):
    KEYS = "arrows move  space stay  Enter auto  n other hero"

    steered = 0
    """The id of the hero that the person steers."""

    _is_skipping = False

    @property
    def _own(self) -> Hero | None:
        return self.view.heroes[self.steered] if self.view.heroes else None

    @property
    def _planned(self) -> Round | None:
        """The next round, as it goes if the person changes nothing."""
        return parse(self.view, self.choices[0].command, Dice("")) if self.choices else None

    @property
    def _cannot_move(self) -> bool:
        own = self._own
        return own is not None and (not own.alive or (own.effect is not None and own.effect.holds))

    def draw(self, space: Size) -> Canvas:
        angels = self._planned.spawns if self._planned else ()
        return board.draw(self.view, self._own, self.recent, angels, space)

    def help(self) -> list[Line]:
        return [*KEYS.format(others="The file moves" if self.game_play.script else "Bots move").splitlines()]

    def news(self, step: Step) -> Iterator[Line]:
        """Put the lines about the person's hero last, so that a short feed still shows them."""

        def is_own(event: Event) -> bool:
            return self.steered in units(event)

        chosen = {event.seq for event in self.match.game.story.news(step.events)}
        told = [each for each in step.events if each.seq in chosen or (isinstance(each, OF_OWN_HERO) and is_own(each))]
        # An opponent's lines stay with the person's own, so that each hero's events stay in order.
        near = {unit for event in told if is_own(event) for unit in units(event)}
        told.sort(key=lambda event: event is step.ending or not near.isdisjoint(units(event)))
        for event, line in self.narrator.sentences(told):
            yield line, "bold yellow" if is_own(event) else ""

    def result(self) -> Iterator[Line]:
        for line in super().result():
            is_own = self._own is not None and str(line).startswith(f"{self._own.name} ")
            yield (f"{line}  (you)", "bold reverse") if is_own else line

    def press(self, key: str) -> None:
        if key in board.MOVES:
            self._play_round(board.MOVES[key])
        elif key == "enter":
            self._play_round(None)
        elif key == "s" and self._cannot_move:
            self._is_skipping = True
            self._play_round(None)
        elif key == "n":
            heroes = self.view.heroes
            others = heroes[self.steered + 1 :] + heroes[: self.steered]
            self.steered = next((hero.id for hero in others if hero.alive), self.steered)
        elif key.startswith("hero "):
            self.steered = int(key.removeprefix("hero "))

    def begin_turn(self) -> None:
        self._is_skipping = self._is_skipping and self._cannot_move
        if self._is_skipping:
            self._play_round(None)

    def _play_round(self, own_move: str | None) -> None:
        """Play the planned round, with the person's move in place of the one that was planned for the hero."""
        if (planned := self._planned) is not None:
            moves = planned.moves
            if own_move is not None and self._own is not None:
                moves = moves[: self.steered] + own_move + moves[self.steered + 1 :]
            self.give(str(planned._replace(moves=moves)))
