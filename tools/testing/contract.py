"""What every game owes the engine. Each promise is a function of the game, to call from a test."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import strategies as st

from fourheroes.core import Dice, Game, IllegalCommand, Match
from fourheroes.core.players import bots
from fourheroes.projections import GreatWizard, snapshot
from fourheroes.replays import Audit, Log, load, save, verify, why
from fourheroes.replays.saving import log_bytes
from fourheroes.tools.testing.properties import assert_holds, explore
from fourheroes.tools.testing.strategies import matches

EXAMPLES = 20
LONGEST_MATCH = 100_000

CONTRACT: list[Callable[[Game], None]] = []


def _promise(claim: Callable[[Match, st.DataObject], None]) -> Callable[[Game], None]:
    """Enter a claim about one match in the contract, to be tried on many."""

    @wraps(claim, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
    def hold(game: Game) -> None:
        strategy = matches(game)
        explore(lambda data: claim(data.draw(strategy), data), EXAMPLES, seed=0)

    CONTRACT.append(hold)
    return hold


@contextmanager
def _saved(match: Match) -> Iterator[Log]:
    with TemporaryDirectory() as folder:
        save(match, Path(folder, "match.jsonl"))
        yield Log(Path(folder, "match.jsonl"), match.game)


def _restarted(match: Match) -> tuple[Match, list[str]]:
    commands = [step.command for step in match.journal.steps() if step.command is not None]
    return Match.start(match.game, match.opening, match.seed), commands


def _bytes(match: Match) -> bytes:
    return b"".join(log_bytes(match))


def the_invariants_hold(game: Game) -> None:
    assert_holds(game, examples=2 * EXAMPLES)


CONTRACT.append(the_invariants_hold)


@_promise
def the_fold_equals_the_live_state(match: Match, _: st.DataObject) -> None:
    live, _commands = _restarted(match)
    with _saved(match) as log:
        for step, folded in log.moments():
            if step.command is not None:
                live.play(step.command)
            assert folded == live.state, f"the rules changed the state without an event in step {step.number}"
            assert snapshot(folded) == snapshot(live.state)


@_promise
def the_same_seed_gives_the_same_bytes(match: Match, _: st.DataObject) -> None:
    again, commands = _restarted(match)
    assert _bytes(again.play_all(commands)) == _bytes(match)
    with _saved(match) as log:
        assert verify(log).problem is None


@_promise
def saving_and_loading_changes_nothing(match: Match, data: st.DataObject) -> None:
    start, commands = _restarted(match)
    cut = data.draw(st.integers(0, len(commands)))
    with _saved(start.play_all(commands[:cut])) as log:
        assert _bytes(load(log).play_all(commands[cut:])) == _bytes(match)


@_promise
def an_illegal_command_changes_nothing(match: Match, data: st.DataObject) -> None:
    """Old commands make good tries: they are well formed, and mostly no longer legal."""
    for text in "no such command", data.draw(st.text(max_size=12)), *_restarted(match)[1][:8]:
        state, last = match.state, match.last
        try:
            match.play(text)
        except IllegalCommand as error:
            assert str(error) and (match.state, match.last) == (state, last)
        else:
            assert text != "no such command"


@_promise
def the_match_ends(match: Match, _: st.DataObject) -> None:
    player = bots(match.game)["random"]
    while not match.outcome:
        assert match.step < LONGEST_MATCH, "the match does not end"
        match.play(match.forced or player(match.view(), Dice(match.seed, match.step)))


@_promise
def every_event_can_be_told(match: Match, data: st.DataObject) -> None:
    """Narration, explanations, a seat's screen and the viewer's scene; and one feed, live or from the log."""
    game, (live, commands), heard = match.game, _restarted(match), list[str]()
    live.subscribe(GreatWizard(game.story.feed, heard.append), catch_up=True)
    live.play_all(commands)
    assert match.outcome or match.forced or list(game.seats.show(match.view()))
    with _saved(match) as log:
        assert [line.text for line in Audit(log).lines()] == heard
        for step, state in islice(log.moments(), 40):
            assert game.story.scene is None or game.story.scene(state, step.events).pieces
            assert {type(event) for event in step.events} <= game.story.narration.keys()
        assert str(why(log, data.draw(st.integers(0, match.last.events[-1].seq))))
