"""Explains why a line in another program's feed is impossible, or which of its values is wrong."""

import re
from collections.abc import Callable

from fourheroes.core.games.arena.tables import tables_for
from fourheroes.core.games.arena.working import rounds_without_strategy
from fourheroes.events import Event
from fourheroes.events.arena import (
    AngelSpawned,
    AngelVisited,
    FightStarted,
    HeroDied,
    HeroFinished,
    LevelGained,
    XpGained,
)
from fourheroes.projections import History
from fourheroes.projections.games.arena.evidence import (
    death_of,
    hp_history,
    in_order,
    last_move,
    place_history,
    wounds,
    xp_history,
)
from fourheroes.projections.history import Diagnosis, Dispute

HERO = r"(?P<name>\w+ (?P<hero>[0-9]{1,9}))"
RESULT = re.compile(
    r"([A-Za-z]) ?(?:dead|(-?[0-9]{1,30}) (-?[0-9]{1,30}) (-?[0-9]{1,30}) (-?[0-9]{1,30} -?[0-9]{1,30}))"
)
AFTER_A_MUTUAL_KILL = (
    "After a mutual kill, both heroes gain their XP and levels. An earlier revision of the course's tests prints no "
    "level lines there, so this is no bug if your course uses that revision."
)


def diagnose(dispute: Dispute, history: History) -> Diagnosis | None:
    if isinstance(dispute.expected, LevelGained) and death_of(dispute.expected.hero, dispute.expected, history):
        return Diagnosis([AFTER_A_MUTUAL_KILL], dispute.expected)
    if dispute.found is None:
        return None
    line = " ".join(dispute.found.split())
    result = RESULT.fullmatch(line)
    if result and isinstance(dispute.expected, HeroFinished):
        return _wrong_result(dispute.expected, result, history)
    if result:
        return Diagnosis(["The results come after the last round, and have one line for each hero."], dispute.expected)
    for pattern, explain in _LINES:
        found = re.fullmatch(pattern, line)
        if found is None:
            continue
        if "hero" in found.groupdict() and history.names.get(int(found["hero"])) != found["name"]:
            right = history.names.get(int(found["hero"]))
            hint = f"that hero is {right}" if right else "ids count from 0, in the order of the scenario"
            return Diagnosis([f"There is no {found['name']}: {hint}."], dispute.expected)
        return explain(_Round(dispute, history), found)
    return Diagnosis(["The feed has no line of this form."], dispute.expected)


def _wrong_result(end: HeroFinished, theirs: re.Match[str], history: History) -> Diagnosis:
    """Name the values that differ in a result line, and give the history of only those values."""
    name, (letter, level, xp, hp, place) = history.names[end.hero], theirs.groups()
    if letter != name[0]:
        return Diagnosis([f"This line is for {name}: the results are in the order of the heroes' ids."])
    if hp is None or not end.alive:
        differing = {"state": ("dead" if hp is None else "alive", "alive" if end.alive else "dead")}
    else:
        figures = {
            "level": (level, str(end.level)),
            "XP": (xp, str(end.xp)),
            "HP": (hp, str(end.hp)),
            "position": (place, f"{end.row} {end.col}"),
        }
        differing = {figure: pair for figure, pair in figures.items() if pair[0] != pair[1]}
    reason = [
        f"{name}'s {figure} is {yours} in yours, and {ours} by the rules."
        for figure, (yours, ours) in differing.items()
    ]
    events: list[Event] = []
    absent: list[str] = []
    if "position" in differing:
        events += place_history(end.hero, end, history)
    if differing.keys() - {"position"}:
        # XP brings levels, and a level sets the HP.
        events += xp_history(end.hero, end, history)
    if "HP" in differing or "state" in differing:
        events += hp_history(end.hero, end, history)
        absent += rounds_without_strategy(end.hero, end, history)
    return Diagnosis(reason, end, in_order(events), absent)


class _Round:
    """The first round in which a feed differs from ours, with the events that the rules give for it."""

    def __init__(self, dispute: Dispute, history: History) -> None:
        self.number = dispute.step
        self.at = dispute.at
        self.expected = dispute.expected
        self.history = history
        self.events = history.events_of(dispute.step)
        self.end = self.events[-1]

    def when(self, event: Event) -> str:
        step = self.history.step_of(event.seq)
        return "earlier in that round" if step == self.number else f"in round {step}"

    def cell_of(self, hero: int) -> str:
        move = vars(last_move(hero, self.end, self.history))
        return f"{move['row']} {move['col']}"

    def angel(self, name: str) -> AngelSpawned | None:
        """Return this round's latest angel of this name before the disputed line, or else the first one after it."""
        spawns = [event for event in self.events if isinstance(event, AngelSpawned) and event.angel == name]
        earlier = [spawn for spawn in spawns if spawn.seq < self.at.seq]
        if earlier:
            return earlier[-1]
        return spawns[0] if spawns else None

    def with_places(self, reason: str, *heroes: int) -> Diagnosis:
        events = in_order(*(place_history(hero, self.end, self.history) for hero in heroes))
        return Diagnosis([reason], events[-1], events[:-1])

    def out_of_place(self, event: Event) -> Diagnosis:
        """Diagnose a line that belongs to this round, but is in the wrong position."""
        place = "has come already" if event.seq < self.at.seq else "comes later in the round"
        return Diagnosis([f"That line {place}, for #{event.seq}."], self.expected or event)


def _visit(round_: _Round, line: re.Match[str]) -> Diagnosis:
    hero, name = int(line["hero"]), line["name"]
    angel = line.groupdict().get("angel", "Spawner")
    spawn = round_.angel(angel)
    if spawn is None:
        return Diagnosis([f"No {angel} comes in round {round_.number}."], round_.expected)
    death = death_of(hero, spawn, round_.history)
    if death is not None and angel != "Spawner":
        return Diagnosis([f"{name} died {round_.when(death)}, and only a Spawner visits the dead."], death)
    if round_.cell_of(hero) != f"{spawn.row} {spawn.col}":
        return round_.with_places(
            f"{name} is at {round_.cell_of(hero)}, and the {angel} lands at {spawn.row} {spawn.col}.", hero
        )
    if death is None and angel == "Spawner":
        return _still_alive(round_, hero, spawn, f"{name} is alive, and a Spawner visits only the dead.")
    for event in round_.events:
        if isinstance(event, AngelVisited) and event.cause == spawn.seq and event.hero == hero:
            verb = "helped" if event.helped else "hit"
            if line.groupdict().get("verb", verb) != verb:
                return Diagnosis([f'For a {angel}, the feed says "{verb}".'])
            return round_.out_of_place(event)
    return Diagnosis([], round_.expected)


def _kill(round_: _Round, line: re.Match[str]) -> Diagnosis:
    hero, name, names = int(line["hero"]), line["name"], round_.history.names
    deaths = [event for event in round_.events if isinstance(event, HeroDied) and event.hero == hero]
    killers = {death: "an angel" if death.killer is None else names[death.killer] for death in deaths}
    for death in reversed(deaths):
        if death.by != "effect" and killers[death] == line["killer"]:
            return round_.out_of_place(death)
    if deaths and deaths[0].by == "effect":
        return Diagnosis(
            [f"{name} died of a lingering effect before the fights, for which the feed has no line."], deaths[0]
        )
    if deaths:
        return Diagnosis([f"{name} is killed by {killers[deaths[0]]} in that round."], deaths[0])
    if earlier := death_of(hero, round_.events[0], round_.history):
        return Diagnosis([f"{name} died {round_.when(earlier)}."], earlier)
    killer = next((unit for unit, called in names.items() if called == line["killer"]), None)
    fights = [{event.first, event.second} for event in round_.events if isinstance(event, FightStarted)]
    if killer is not None and {hero, killer} not in fights:
        return _no_fight(round_, hero, killer)
    return _still_alive(round_, hero, round_.end, f"{name} survives round {round_.number}.")


def _no_fight(round_: _Round, hero: int, other: int) -> Diagnosis:
    names = round_.history.names
    start = f"{names[hero]} and {names[other]} do not fight in round {round_.number}"
    death = death_of(other, round_.at, round_.history)
    if death is not None:
        return Diagnosis([f"{start}: {names[other]} died {round_.when(death)}."], death)
    return round_.with_places(f"{start}. They are at {round_.cell_of(hero)} and {round_.cell_of(other)}.", hero, other)


def _still_alive(round_: _Round, hero: int, before: Event, reason: str) -> Diagnosis:
    *earlier, last = wounds(hero, before, round_.history)
    absent = list(rounds_without_strategy(hero, before, round_.history))
    return Diagnosis([f"{reason} It has {vars(last)['hp']} HP."], last, earlier, absent)


def _level(round_: _Round, line: re.Match[str]) -> Diagnosis:
    hero, name, level, history = int(line["hero"]), line["name"], int(line["level"]), round_.history
    for gained in history.about(hero, round_.end, LevelGained):
        if gained.level == level and history.step_of(gained.seq) == round_.number:
            return round_.out_of_place(gained)
        if gained.level == level:
            return Diagnosis([f"{name} reached level {level} {round_.when(gained)}."], gained)
    gains = history.about(hero, round_.end, XpGained)
    xp, needed = gains[-1].xp if gains else 0, tables_for(history.opening.numbers).xp_to_leave(level - 1)
    *earlier, last = xp_history(hero, round_.end, history)
    return Diagnosis(
        [f"{name} has {xp} XP after round {round_.number}, and level {level} takes {needed}."], last, earlier
    )


def _spawn(round_: _Round, _: re.Match[str]) -> Diagnosis:
    spawns = [f"{event.angel} at {event.row} {event.col}" for event in round_.events if isinstance(event, AngelSpawned)]
    listed = ", ".join(spawns[:10]) + (", and more" if len(spawns) > 10 else "")
    return Diagnosis([f"The angels of round {round_.number} are, in order: {listed or 'none'}."], round_.expected)


def _heading(round_: _Round, _: re.Match[str]) -> Diagnosis:
    if round_.history.opening.first_edition:
        return Diagnosis(["The first edition prints only the result lines."])
    return Diagnosis(
        [f"Rounds count from 1 to {round_.history.opening.rounds}, and the results follow."], round_.expected
    )


_LINES: list[tuple[str, Callable[[_Round, re.Match[str]], Diagnosis]]] = [
    (rf"(?P<angel>\w+) (?P<verb>helped|hit) {HERO}", _visit),
    (rf"Player {HERO} was brought to life by an angel", _visit),
    (rf"Player {HERO} was killed by (?P<killer>an angel|\w+ [0-9]+)", _kill),
    (rf"{HERO} reached level (?P<level>[0-9]{{1,9}})", _level),
    (r"Angel \w+ was spawned at -?[0-9]+ -?[0-9]+", _spawn),
    (r"~~ (?:Round [0-9]+|Results) ~~", _heading),
]
