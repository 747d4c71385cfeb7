"""`replay`: print a match, using only its log."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

import click

from fourheroes.core import AnyGame, InputError
from fourheroes.core.engine.moves import Move
from fourheroes.core.engine.scores import scores_of
from fourheroes.core.engine.secrets import Concealer
from fourheroes.events import Arrival, Bus, Event, Opening, Step, units
from fourheroes.events.bus import Kind, raise_failure
from fourheroes.projections import GreatWizard, UnitNames, printable, snapshot
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays import Log
from fourheroes.replays.log import as_row
from fourheroes.tools.cli import console, options
from fourheroes.tools.cli.reading import reading, wait_for_log


@click.command()
@click.argument("path", metavar="LOG")
@click.option("--step", "until", type=click.IntRange(0), metavar="N", help="Stop after this step.")
@click.option("--follow", is_flag=True, help="Keep printing new steps until the match ends.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print the state as JSON, or with --events, --type or --unit those events."
)
@click.option("--events", is_flag=True, help="Describe every event, with its number.")
@click.option("--type", "kinds", multiple=True, metavar="NAME", help="Describe only the events of this type.")
@click.option(
    "--unit", "chosen", multiple=True, metavar="ID", help="Describe only the events of this unit, given by id or name."
)
@click.option("--commands", is_flag=True, help="Print the commands, one on each line.")
@click.option("--feed", is_flag=True, help="Print the Great Wizard's feed.")
@options.seat("Tell only what this seat may know.")
@options.game_file
def replay(
    path: str,
    until: int | None,
    follow: bool,
    as_json: bool,
    events: bool,
    kinds: tuple[str, ...],
    chosen: tuple[str, ...],
    commands: bool,
    feed: bool,
    seat: int | None,
    game: AnyGame | None,
) -> None:
    """Print a match's output, events or state from its log."""
    events = events or bool(kinds or chosen)
    if [as_json or events, commands, feed].count(True) > 1:
        raise click.UsageError("Choose one of --json, --events, --commands and --feed. Only --events goes with --json.")
    if follow:
        wait_for_log(path, game)
    with reading(path, game) as log:
        if until is not None and not follow:
            log.reader.require_step(until)
        lines: list[str] = []
        printer, bus = _EventPrinter(log, kinds, chosen, as_json, lines.append), Bus(raise_failure)
        steps = _steps(log, until, follow, seat, printer.wanted if events else [Step])
        if commands and seat in (None, log.seat):
            steps = (log.reader.with_command(frame, step) for frame, step in log.reader.read(until, follow, kinds=()))
        if as_json and not events:
            step, state = log.at(until, follow) if seat is None else deque(log.moments(steps), maxlen=1)[0]
            outcome = step.ending and {"winner": step.ending.winner, "reason": step.ending.reason}
            result = {"outcome": outcome, "scores": scores_of(log.game, log.opening, state, step.ending)}
            console.out_json({"game": log.game.name, "step": step.number, **result, "state": snapshot(state)})
        else:
            if events:
                bus.subscribe(printer.hear_step, Step)
            elif commands:
                bus.subscribe(lambda step: lines.extend(_command_of(step)), Step)
            else:
                wizard = GreatWizard(log.game.story.feed if feed else log.game.story.output, lines.append)
                bus.subscribe(wizard.hear_step, Step)
            for step in steps:
                bus.publish(step)
                if not console.write(console.joined(lines)):
                    return
                lines.clear()
    if until is None and not step.ending:
        console.note(f"{path}: the match is unfinished after step {step.number}")
    if printer.unmet:
        name = printer.unmet[0]
        raise InputError(f"no unit is called {name!r}, expected an id or a name as --events prints it", path)


def _steps(log: Log, until: int | None, follow: bool, seat: int | None, kinds: Iterable[Kind]) -> Iterable[Step]:
    if seat is None or seat == log.seat:
        return (step for _, step in log.reader.read(until, follow, kinds=kinds))
    log.require_full()
    return map(Concealer(log.game, seat).step, log.steps(until, follow))


def _command_of(step: Step) -> list[str]:
    return [] if step.command is None else [printable(str(Move.of(step)))]


class _EventPrinter:
    """A subscriber that writes a line for each event that passes the filters: its narration, or its JSON."""

    def __init__(
        self, log: Log, kinds: Sequence[str], chosen: Sequence[str], as_json: bool, write: Callable[[str], object]
    ) -> None:
        known = {kind.__name__.lower(): kind for kind in log.game.logged_events}
        names = [name.strip() for text in kinds for name in text.split(",")]
        for name in names:
            if name.lower() not in known:
                expected = ", ".join(kind.__name__ for kind in log.game.logged_events)
                raise InputError(f"{log.game.name} has no event {name!r}, expected one of {expected}")
        self.kinds = tuple(known[name.lower()] for name in names) or (Event,)
        self.wanted = [Opening, Arrival, *self.kinds]
        """The kinds that it must hear. The opening and the arrivals give the names."""

        self._as_json = as_json
        self._chosen = {text.strip().casefold() for text in chosen}
        self._narration = log.game.story.narration
        self._write = write
        self._names = UnitNames()
        self._units: set[int] = set()
        self.unmet = sorted(self._chosen)

    def hear_step(self, step: Step) -> None:
        for event in step.events:
            self._hear(event, step.number)

    def _hear(self, event: Event, step: int) -> None:
        self._names.learn([event])
        if isinstance(event, Arrival):
            unit, name = event.newcomer()
            if called := self._chosen & {str(unit), name.casefold(), self._names[unit].casefold()}:
                self._units.add(unit)
                self.unmet = [each for each in self.unmet if each not in called]
        if isinstance(event, self.kinds) and (not self._chosen or not self._units.isdisjoint(units(event))):
            if self._as_json:
                self._write(console.as_json(as_row(event, step)))
            else:
                self._write(f"#{event.seq} {type(event).__name__}: {narrate(self._narration, event, self._names)}")
