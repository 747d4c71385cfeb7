"""Plays a scenario while it is generated, so that the generator can see the state and avoid open points."""

from collections.abc import Sequence
from itertools import takewhile

from fourheroes.core import Dice, Request
from fourheroes.core.engine.steps import run_rules
from fourheroes.core.games.arena import rules
from fourheroes.core.games.arena.command import Round, Spawn
from fourheroes.core.games.arena.exercise.open_points import OpenPointFinder
from fourheroes.core.games.arena.scenario import Scenario
from fourheroes.events import Step
from fourheroes.events.arena import MOST, AngelSpawned, LevelGained, MatchStarted, Placement
from fourheroes.projections import copy_state
from fourheroes.projections.games.arena.state import State, fold, initial

_NO_DICE = Dice("")
"""A round of arena is deterministic, so these dice are never used."""


class Draft:
    """A scenario under construction, which grows by one round at a time."""

    def __init__(self, request: Request, terrain: tuple[str, ...], heroes: Sequence[Placement]) -> None:
        self.has_angels = not request.options["first_edition"]
        opening = MatchStarted((), not self.has_angels, MOST, terrain, tuple(heroes), request.numbers)
        self.state = initial(opening, request.behaviours)
        self.rounds: list[Round] = []
        self.has_a_level_from_a_fight = False
        self._finder = OpenPointFinder(initial(opening))
        self._finder.see(Step(0, None, run_rules(rules.begin(self.state, _NO_DICE), fold, self.state)))
        self._before_last_round = self.state, self._finder

    def after_fights(self, moves: str) -> State:
        """Return the state after these moves and their fights, before any angel appears."""
        state = copy_state(self.state)
        run_rules(rules.decide(state, Round(moves, ()), _NO_DICE), fold, state)
        return state

    def add(self, command: Round) -> bool:
        """Play a round, and return True. If it has an open point, change nothing and return False."""
        start = self.state, self._finder
        if not self._play(command, *start):
            return False
        self._before_last_round = start
        self.rounds.append(command)
        return True

    def extend(self, spawns: Sequence[Spawn]) -> bool:
        """Add angels to the last round, and return True. On an open point, change nothing and return False."""
        if not self.has_angels or not spawns:
            return True
        command = Round(self.rounds[-1].moves, (*self.rounds[-1].spawns, *spawns))
        if not self._play(command, *self._before_last_round):
            return False
        self.rounds[-1] = command
        return True

    def _play(self, command: Round, state: State, finder: OpenPointFinder) -> bool:
        state, finder = copy_state(state), copy_state(finder)
        events = run_rules(rules.decide(state, command, _NO_DICE), fold, state)
        if finder.see(Step(state.round, command.moves, events)):
            return False
        self.state, self._finder = state, finder
        before_angels = takewhile(lambda event: not isinstance(event, AngelSpawned), events)
        self.has_a_level_from_a_fight |= any(isinstance(event, LevelGained) for event in before_angels)
        return True

    def scenario(self) -> Scenario:
        return Scenario(self.state.terrain, self.state.opening.heroes, self.rounds, self.has_angels)
