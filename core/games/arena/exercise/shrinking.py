"""Making a scenario smaller while a program still fails on it: fewer rounds, heroes and angels, and a smaller map."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import TypeVar

from fourheroes.core import Dice, Request
from fourheroes.core.definition.exercise import StillFails
from fourheroes.core.engine.steps import run_rules
from fourheroes.core.games.arena import rules
from fourheroes.core.games.arena.command import DIRECTIONS, STAY, Round
from fourheroes.core.games.arena.exercise.open_points import open_points
from fourheroes.core.games.arena.scenario import Scenario, scenario_of
from fourheroes.events import Event, Step
from fourheroes.events.arena import (
    CLASSES,
    TERRAINS,
    AngelSpawned,
    FightStarted,
    HeroMoved,
    MatchStarted,
    MoveBlocked,
    Placement,
)
from fourheroes.projections.games.arena.state import fold, initial

T = TypeVar("T")

MOST_HEROES_VARIED = 4


def shrink(request: Request, suspects: list[int], still_fails: StillFails) -> None:
    shrinker = _Shrinker(request, suspects, still_fails)
    before = None
    while shrinker.best != before:
        before = shrinker.best
        shrinker.cut_last_rounds()
        shrinker.drop_heroes()
        shrinker.cut_last_rounds()
        shrinker.drop_angels()
        shrinker.drop_rounds()
        shrinker.simplify_map()
        shrinker.avoid_open_points()


class _Shrinker:
    def __init__(self, request: Request, suspects: list[int], still_fails: StillFails) -> None:
        self._request = request
        self._suspects = suspects
        self._still_fails = still_fails
        self.best = scenario_of(request)

    def cut_last_rounds(self) -> None:
        """Bisect for an earlier last round that still fails. Later rounds can hide a mistake in HP."""
        passing = 0
        while len(self.best.rounds) - passing > 1:
            middle = (passing + len(self.best.rounds)) // 2
            if not self._try(self.best._replace(rounds=self.best.rounds[:middle])):
                passing = middle

    def drop_heroes(self) -> None:
        """Try to keep only a suspect hero and its opponents. Then remove each hero that the failure does not need."""
        for heroes in self._likely_groups():
            if len(heroes) < len(self.best.heroes) and self._try(_with_heroes(self.best, heroes)):
                break
        start = self.best
        _drop_items(range(len(start.heroes)), lambda kept: bool(kept) and self._try(_with_heroes(start, kept)))

    def drop_angels(self) -> None:
        start = self.best
        angels = [(number, place) for number, each in enumerate(start.rounds) for place in range(len(each.spawns))]
        visiting = []
        for number, played in enumerate(self._play(start)):
            causes = {event.cause for event in played}
            spawns = [event for event in played if isinstance(event, AngelSpawned)]
            visiting += [(number, place) for place, spawn in enumerate(spawns) if spawn.seq in causes]
        if len(visiting) < len(angels) and self._try(_with_angels(start, visiting)):
            angels = visiting
        _drop_items(angels, lambda kept: self._try(_with_angels(start, kept)))

    def drop_rounds(self) -> None:
        """Remove each round that the failure does not need. Its angels move to the previous round, if there is one."""
        number = len(self.best.rounds) - 1
        while number >= 0 and len(self.best.rounds) > 1:
            for candidate in self._without_round(number):
                if self._try(candidate):
                    break
            number -= 1

    def simplify_map(self) -> None:
        """Put everything on one cell if that still fails. Otherwise remove unneeded moves, and crop the map."""
        best = self.best
        fights = [event for played in self._play(best) for event in played if isinstance(event, FightStarted)]
        cell = fights[-1] if fights else best.heroes[0]
        if self._try(_on_one_cell(best, best.terrain[cell.row][cell.col])):
            return
        _drop_items(_moves(best), lambda kept: self._try(_with_moves(best, kept)))
        self._try(_cropped(self.best, self._cells_used()))

    def avoid_open_points(self) -> None:
        """If a small scenario still has open points, try another terrain, another class, or healing after fights."""
        best = self.best
        if len(best.heroes) > MOST_HEROES_VARIED or not (count := self._count_open_points(best)):
            return
        candidates = [best._replace(terrain=tuple(letter * len(row) for row in best.terrain)) for letter in TERRAINS]
        for place, kind in product(range(len(best.heroes)), CLASSES.values()):
            heroes = (*best.heroes[:place], best.heroes[place].replace(kind=kind), *best.heroes[place + 1 :])
            candidates.append(best._replace(heroes=heroes))
        if best.has_angel_lines:
            candidates += [self._with_healing(best, angels) for angels in (1, 2, 4)]
        for candidate in sorted(candidates, key=self._count_open_points):
            if self._count_open_points(candidate) >= count or self._try(candidate):
                return

    def _with_healing(self, scenario: Scenario, count: int) -> Scenario:
        """Send LifeGivers to each fight. They keep its heroes from the strategies, whose rounding is often open."""
        rounds = []
        for each, played in zip(scenario.rounds, self._play(scenario), strict=True):
            healers = [("LifeGiver", event.row, event.col) for event in played if isinstance(event, FightStarted)]
            rounds.append(Round(each.moves, (*each.spawns, *healers * count)))
        return scenario._replace(rounds=rounds)

    def _count_open_points(self, scenario: Scenario) -> int:
        opening = self._opening(scenario)
        setup = Step(0, None, (opening, *run_rules(rules.begin(state := initial(opening), Dice("")), fold, state)))
        rounds = enumerate(zip(scenario.rounds, self._play(scenario), strict=True), 1)
        return len(list(open_points([setup, *(Step(number, str(each), events) for number, (each, events) in rounds)])))

    def _opening(self, scenario: Scenario) -> MatchStarted:
        first_edition, numbers = self._request.options["first_edition"], self._request.numbers
        return MatchStarted((), first_edition, len(scenario.rounds), scenario.terrain, scenario.heroes, numbers)

    def _try(self, candidate: Scenario) -> bool:
        """Keep a candidate if the program still fails on it. A move that would now leave the map is taken out first."""
        blocked = {
            (number, event.hero)
            for number, played in enumerate(self._play(candidate))
            for event in played
            if isinstance(event, MoveBlocked)
        }
        candidate = _with_moves(candidate, [move for move in _moves(candidate) if move not in blocked])
        if candidate == self.best:
            return False
        suspects = self._still_fails(candidate.text(self._request.numbers))
        if suspects is None:
            return False
        self.best, self._suspects = candidate, suspects
        return True

    def _play(self, scenario: Scenario) -> list[tuple[Event, ...]]:
        """Return the events of each round. Their sequence numbers start at 0 in each round."""
        state, dice = initial(self._opening(scenario), self._request.behaviours), Dice("")
        run_rules(rules.begin(state, dice), fold, state)
        return [run_rules(rules.decide(state, each, dice), fold, state) for each in scenario.rounds]

    def _likely_groups(self) -> Iterator[list[int]]:
        """Yield growing groups of heroes: the first suspect, then with its opponents from the last fight backwards."""
        events = [event for played in self._play(self.best) for event in played]
        fights = [{event.first, event.second} for event in events if isinstance(event, FightStarted)]
        group = set(self._suspects[:1])
        if not group:
            return
        yield sorted(group)
        for pair in reversed(fights):
            if len(group & pair) == 1:
                group |= pair
                if len(group) <= 4:
                    yield sorted(group)
        yield sorted(group)

    def _without_round(self, number: int) -> Iterator[Scenario]:
        best, dropped = self.best, self.best.rounds[number]
        before, after = list(best.rounds[:number]), list(best.rounds[number + 1 :])
        moved = [event.hero for event in self._play(best)[number] if isinstance(event, HeroMoved)]
        heroes = list(best.heroes)
        for hero in moved:
            # The hero starts that one step further on, and so gets to the same cells later.
            down, right = DIRECTIONS[dropped.moves[hero]]
            heroes[hero] = heroes[hero].replace(row=heroes[hero].row + down, col=heroes[hero].col + right)
        if dropped.spawns and before:
            before[-1] = Round(before[-1].moves, before[-1].spawns + dropped.spawns)
        yield best._replace(rounds=before + after)
        on_map = all(0 <= hero.row < len(best.terrain) and 0 <= hero.col < len(best.terrain[0]) for hero in heroes)
        if moved and on_map:
            yield best._replace(heroes=tuple(heroes), rounds=before + after)

    def _cells_used(self) -> list[tuple[int, int]]:
        cells = [(hero.row, hero.col) for hero in self.best.heroes]
        for played in self._play(self.best):
            cells += [(event.row, event.col) for event in played if isinstance(event, HeroMoved | AngelSpawned)]
        return cells


def _drop_items(items: Sequence[T], fails_with: Callable[[list[T]], bool]) -> None:
    """Drop items while the failure stays: all at once, then by halves, by quarters and so on down to single ones."""
    kept, size = list(items), len(items)
    while size >= 1 and kept:
        start = 0
        while start < len(kept):
            fewer = kept[:start] + kept[start + size :]
            if fails_with(fewer):
                kept = fewer
            else:
                start += size
        size = min(size // 2, len(kept))


def _moves(scenario: Scenario) -> list[tuple[int, int]]:
    """Return the round and the hero of each move, except STAY."""
    rounds = enumerate(scenario.rounds)
    return [(number, hero) for number, each in rounds for hero, move in enumerate(each.moves) if move != STAY]


def _with_heroes(scenario: Scenario, kept: Sequence[int]) -> Scenario:
    rounds = [Round("".join(each.moves[hero] for hero in kept), each.spawns) for each in scenario.rounds]
    return scenario._replace(heroes=tuple(scenario.heroes[hero] for hero in kept), rounds=rounds)


def _with_angels(scenario: Scenario, kept: Sequence[tuple[int, int]]) -> Scenario:
    """Keep only some angels, each given by its round and its place in that round."""
    wanted, rounds = set(kept), []
    for number, each in enumerate(scenario.rounds):
        spawns = tuple(spawn for place, spawn in enumerate(each.spawns) if (number, place) in wanted)
        rounds.append(Round(each.moves, spawns))
    return scenario._replace(rounds=rounds)


def _with_moves(scenario: Scenario, kept: Sequence[tuple[int, int]]) -> Scenario:
    """Keep only some moves, each given by its round and its hero."""
    wanted, rounds = set(kept), []
    for number, each in enumerate(scenario.rounds):
        moves = "".join(move if (number, hero) in wanted else STAY for hero, move in enumerate(each.moves))
        rounds.append(Round(moves, each.spawns))
    return scenario._replace(rounds=rounds)


def _on_one_cell(scenario: Scenario, terrain: str) -> Scenario:
    heroes = tuple(Placement(hero.kind, 0, 0) for hero in scenario.heroes)
    rounds = [Round(STAY * len(heroes), tuple((name, 0, 0) for name, _, _ in each.spawns)) for each in scenario.rounds]
    return scenario._replace(terrain=(terrain,), heroes=heroes, rounds=rounds)


def _cropped(scenario: Scenario, cells: Sequence[tuple[int, int]]) -> Scenario:
    """Crop the map to the smallest rectangle that contains these cells."""
    top, bottom = min(row for row, _ in cells), max(row for row, _ in cells)
    left, right = min(col for _, col in cells), max(col for _, col in cells)
    terrain = tuple(line[left : right + 1] for line in scenario.terrain[top : bottom + 1])
    heroes = tuple(Placement(hero.kind, hero.row - top, hero.col - left) for hero in scenario.heroes)
    rounds = [
        Round(each.moves, tuple((name, row - top, col - left) for name, row, col in each.spawns))
        for each in scenario.rounds
    ]
    return scenario._replace(terrain=terrain, heroes=heroes, rounds=rounds)
