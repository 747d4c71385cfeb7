"""What every game owes the engine. Each promise is a function of the game, to call from a test."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import SkipTest

from hypothesis import strategies as st

from fourheroes.core import AnyGame, Dice, IllegalCommand, Match
from fourheroes.core.failures import name_of
from fourheroes.core.rules import looks_back
from fourheroes.events.bus import raise_failure
from fourheroes.projections import GreatWizard, UnitNames, snapshot
from fourheroes.projections.phrases import narrate
from fourheroes.replays import Audit, Log, load, save, verify, why
from fourheroes.replays.saving import log_bytes
from fourheroes.tools.testing import leaks
from fourheroes.tools.testing.properties import assert_holds, explore, require
from fourheroes.tools.testing.referee import Referee, random_command
from fourheroes.tools.testing.seat_checks import (
    Bots,
    SeatCheck,
    UnlistedCommands,
    check_clicks,
    check_imagined_states,
    check_listed_commands,
    check_views,
)
from fourheroes.tools.testing.strategies import Setups, matches

EXAMPLES = 20
LONGEST_MATCH = 100_000

CONTRACT: list[Callable[[AnyGame], None]] = []


def contract_tests(game: AnyGame) -> type:
    """Return a class with a test for each promise. For pytest, write `TestContract = contract_tests(GAME)`."""

    def as_test(promise: Callable[[AnyGame], None]) -> Callable[[object], None]:
        def test(self: object) -> None:
            if promise in _ABOUT_SECRETS and game.has_secrets and not leaks.conceals(game):
                raise SkipTest(f"{game.name} has a view of its own and no Seats.conceal, so no leak can be looked for")
            promise(game)

        return test

    return type("TestContract", (), {f"test_{promise.__name__}": as_test(promise) for promise in CONTRACT})


def _in_the_contract(promise: Callable[[AnyGame], None]) -> Callable[[AnyGame], None]:
    CONTRACT.append(promise)
    return promise


def _promise(claim: Callable[[Match, st.DataObject], None]) -> Callable[[AnyGame], None]:
    """Enter a claim about one match in the contract, to be tried on many."""

    @wraps(claim, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
    def hold(game: AnyGame) -> None:
        strategy = matches(game)
        explore(lambda data: claim(data.draw(strategy), data), EXAMPLES, seed=0)

    return _in_the_contract(hold)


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


def _same(state: object, other: object) -> bool:
    """Compare two states. A class that does not define equality is compared by its fields."""
    has_equality = type(state).__eq__ is not object.__eq__
    return snapshot(state) == snapshot(other) and (state == other or not has_equality)


@_in_the_contract
def the_invariants_hold(game: AnyGame) -> None:
    assert_holds(game, examples=2 * EXAMPLES)


@_promise
def the_invariants_leave_the_state_alone(match: Match, _: st.DataObject) -> None:
    """`verify` gives a game's own invariants the live state."""
    earlier = match.branch(max(0, match.step - 1))
    for invariant in match.game.rules.invariants:
        if looks_back(invariant) and match.step == 0:
            continue
        moments = [earlier, match] if looks_back(invariant) else [match]
        states = [moment.state for moment in moments]
        function: Callable[..., object] = invariant
        function(*states, match.last.events)
        for state, moment in zip(states, moments, strict=True):
            require(_same(state, moment.state), f"{name_of(invariant)} changes the state")


def _hold_in_every_position(game: AnyGame, check: SeatCheck) -> None:
    referee, setups = Referee(game), Setups(game)
    for number in range(EXAMPLES):
        dice = Dice("contract", number)
        opening, choose = setups.draw(dice), partial(random_command, dice=dice)
        played = referee.play(opening, str(number), choose, seat_checks=[check])
        require(played.fault is None, f"{played.fault}; the seed is {played.seed}, the commands {played.commands}")


@_in_the_contract
def a_view_shares_nothing_with_the_state(game: AnyGame) -> None:
    _hold_in_every_position(game, check_views)


@_in_the_contract
def an_imagined_state_fits_the_view(game: AnyGame) -> None:
    _hold_in_every_position(game, check_imagined_states)


@_in_the_contract
def every_listed_command_is_accepted(game: AnyGame) -> None:
    _hold_in_every_position(game, check_listed_commands)


@_in_the_contract
def every_accepted_command_is_listed(game: AnyGame) -> None:
    _hold_in_every_position(game, UnlistedCommands())


@_in_the_contract
def the_clicks_give_the_legal_commands(game: AnyGame) -> None:
    _hold_in_every_position(game, check_clicks)


@_in_the_contract
def the_bots_give_legal_commands(game: AnyGame) -> None:
    _hold_in_every_position(game, Bots())


@_promise
def the_fold_equals_the_live_state(match: Match, _: st.DataObject) -> None:
    live, _commands = _restarted(match)
    with _saved(match) as log:
        for step, folded in log.moments():
            if step.command is not None:
                live.play(step.command)
            require(_same(folded, live.state), f"the rules changed the state without an event in step {step.number}")


@_promise
def the_same_seed_gives_the_same_bytes(match: Match, _: st.DataObject) -> None:
    again, commands = _restarted(match)
    require(_bytes(again.play_all(commands)) == _bytes(match), "the same seed and commands give another log")
    with _saved(match) as log:
        problem = verify(log).problem
        require(problem is None, f"the log does not verify: {problem}")


@_promise
def saving_and_loading_changes_nothing(match: Match, data: st.DataObject) -> None:
    start, commands = _restarted(match)
    cut = data.draw(st.integers(0, len(commands)))
    with _saved(start.play_all(commands[:cut])) as log:
        resumed = load(log).play_all(commands[cut:])
        require(_bytes(resumed) == _bytes(match), f"saving and loading after step {cut} gives another log")


@_promise
def an_illegal_command_changes_nothing(match: Match, data: st.DataObject) -> None:
    """Old commands make good tries: they are well formed, and mostly no longer legal."""
    for text in "no such command", data.draw(st.text(max_size=12)), *_restarted(match)[1][:8]:
        state, last = match.state, match.last
        try:
            match.play(text)
        except IllegalCommand as error:
            require(str(error), f"{text!r} is refused without a reason")
            require(_same(match.state, state) and match.last == last, f"{text!r} is refused, but changes the match")
        else:
            require(text != "no such command", "the rules accept any text as a command")


@_promise
def all_that_a_seat_is_told_follows_from_its_own_events(match: Match, _: st.DataObject) -> None:
    """A game that has a view of its own and no `conceal` gives out no events, and so promises nothing here."""
    if leaks.conceals(match.game) or not match.game.has_secrets:
        leaks.follows_from_own_events(match)


@_in_the_contract
def the_events_of_a_seat_tell_no_more_than_its_view(game: AnyGame) -> None:
    if not leaks.conceals(game):
        return
    setups = Setups(game)
    for number in range(EXAMPLES):
        dice = Dice("contract", number)
        opening = setups.draw(dice)
        leaks.events_tell_no_more(game, opening, dice.between(1, len(opening.players)), dice)


_ABOUT_SECRETS = (all_that_a_seat_is_told_follows_from_its_own_events, the_events_of_a_seat_tell_no_more_than_its_view)


@_promise
def the_match_ends(match: Match, _: st.DataObject) -> None:
    while not match.outcome:
        require(match.step < LONGEST_MATCH, "the match does not end")
        match.play(match.forced or match.game.seats.random_command(match.view(), Dice(match.seed, match.step)))
    require(match.scores is not None, "the finished match has no scores")


@_promise
def every_event_can_be_told(match: Match, data: st.DataObject) -> None:
    """This covers narration, explanations, a seat's screen and the viewer's scene, and the feed, live and replayed."""
    story, (live, commands) = match.game.story, _restarted(match)
    heard: list[str] = []
    live.subscribe(GreatWizard(story.feed, heard.append), catch_up=True, on_error=raise_failure)
    live.subscribe(GreatWizard(story.output, lambda line: None), catch_up=True, on_error=raise_failure)
    live.play_all(commands)
    require(match.outcome or match.forced or match.game.seats.lines(match.view()), "line mode shows nothing")
    names = UnitNames()
    with _saved(match) as log:
        require([line.text for line in Audit(log).lines()] == heard, "the log gives another feed than the live one")
        for step, state in islice(log.moments(), 40):
            names.learn(step.events)
            require(story.scene is None or story.scene(state, step.events).pieces, "the scene is empty")
            for event in step.events:
                require(narrate(story.narration, event, names), f"{type(event).__name__} is narrated as nothing")
        require(str(why(log, data.draw(st.integers(0, match.last.events[-1].seq)))), "an explanation is empty")
