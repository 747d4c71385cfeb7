"""Conformance tests for a game. Each part of this contract is a function that takes the game, to call from a test."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest import SkipTest

from hypothesis import strategies as st

from fourheroes.core import AnyGame, Dice, IllegalCommand, Match
from fourheroes.core.definition.rules import looks_back
from fourheroes.core.engine.moves import FORFEIT, OUT_OF_TIME, Move
from fourheroes.core.engine.secrets import why_secrets_are_unknown
from fourheroes.core.failures import name_of
from fourheroes.events import Opening
from fourheroes.events.bus import raise_failure
from fourheroes.events.errors import brief
from fourheroes.projections import GreatWizard, UnitNames
from fourheroes.projections.states.snapshot import state_differences
from fourheroes.projections.text.phrases import narrate
from fourheroes.replays import Audit, Log, load, save, verify, why
from fourheroes.replays.saving import log_bytes
from fourheroes.tools.testing import applies, leaks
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


class Sampling(NamedTuple):
    """The choice of matches to test a part of the contract on. `choices` has `files` and the arguments of `prepare`."""

    examples: int = EXAMPLES
    seed: int | str = 0
    choices: Mapping[str, Any] = {}

    def setups(self, game: AnyGame) -> Iterator[tuple[Opening, Dice]]:
        """Yield opening events, each with the dice that it was drawn with."""
        setups = Setups(game, **self.choices)
        for number in range(self.examples):
            dice = Dice("contract", self.seed, number)
            yield setups.draw(dice), dice


Test = Callable[[AnyGame, Sampling], None]
WhyNot = Callable[[AnyGame], str | None]


class Promise:
    """One of the conformance tests in `CONTRACT`. Call it with a game to run it.

    The call raises an `AssertionError` if the game fails the test, and does nothing if the test does not apply to the
    game. The attribute `__name__` is the name of the test.
    """

    def __init__(self, name: str, test: Test, why_not: WhyNot) -> None:
        self.__name__ = name
        self.why_not = why_not
        """A function `why_not(game)` that returns the reason why this test does not apply, or None if it applies."""

        self._test = test

    def __repr__(self) -> str:
        return f"<Promise {self.__name__}>"

    def __call__(self, game: AnyGame, sampling: Sampling | None = None) -> None:
        if self.why_not(game) is None:
            self._test(game, sampling or Sampling())


CONTRACT: list[Promise] = []
"""The conformance tests that every game must pass, as a list of `Promise` objects."""


def contract_tests(game: AnyGame) -> type:
    """Return a class of tests for pytest, with one test for each item of `CONTRACT`.

    In a test file, write `TestContract = contract_tests(GAME)`. A test that does not apply to the game is reported as
    skipped, with the reason.
    """

    def as_test(promise: Promise) -> Callable[[object], None]:
        def test(self: object) -> None:
            if reason := promise.why_not(game):
                raise SkipTest(reason)
            promise(game)

        return test

    return type("TestContract", (), {f"test_{promise.__name__}": as_test(promise) for promise in CONTRACT})


def _in_the_contract(why_not: WhyNot = lambda game: None) -> Callable[[Test], Promise]:
    def enter(test: Test) -> Promise:
        CONTRACT.append(Promise(test.__name__, test, why_not))
        return CONTRACT[-1]

    return enter


def _for_each_match(claim: Callable[[Match, st.DataObject], None]) -> Test:
    """Turn a claim about one match into a test that tries it on many."""

    def test(game: AnyGame, sampling: Sampling) -> None:
        strategy = matches(game, **sampling.choices)
        explore(lambda data: claim(data.draw(strategy), data), sampling.examples, sampling.seed)

    test.__name__ = claim.__name__
    return test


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
    return not any(state_differences(state, other))


@_in_the_contract()
def the_invariants_hold(game: AnyGame, sampling: Sampling) -> None:
    """Check the invariants. This runs for a game without any too, as the steered matches also find failing rules."""
    assert_holds(game, examples=2 * sampling.examples, seed=sampling.seed, **sampling.choices)


@_in_the_contract(applies.without_invariants)
@_for_each_match
def the_invariants_leave_the_state_alone(match: Match, _: st.DataObject) -> None:
    """Check that no invariant changes the state, because `verify` passes the live state to a game's own invariants."""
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


def _hold_in_every_position(game: AnyGame, sampling: Sampling, check: SeatCheck) -> None:
    referee = Referee(game)
    for number, (opening, dice) in enumerate(sampling.setups(game)):
        played = referee.play(opening, str(number), partial(random_command, dice=dice), seat_checks=[check])
        require(played.fault is None, f"{played.fault}; the seed is {played.seed}, the commands {played.commands}")


@_in_the_contract()
def a_view_shares_nothing_with_the_state(game: AnyGame, sampling: Sampling) -> None:
    _hold_in_every_position(game, sampling, check_views)


@_in_the_contract(applies.without_imagine)
def an_imagined_state_fits_the_view(game: AnyGame, sampling: Sampling) -> None:
    _hold_in_every_position(game, sampling, check_imagined_states)


@_in_the_contract(applies.without_seats)
def every_listed_command_is_accepted(game: AnyGame, sampling: Sampling) -> None:
    _hold_in_every_position(game, sampling, check_listed_commands)


@_in_the_contract(applies.without_a_full_list)
def every_accepted_command_is_listed(game: AnyGame, sampling: Sampling) -> None:
    _hold_in_every_position(game, sampling, UnlistedCommands())


@_in_the_contract(applies.without_clicks)
def the_clicks_give_the_legal_commands(game: AnyGame, sampling: Sampling) -> None:
    _hold_in_every_position(game, sampling, check_clicks)


@_in_the_contract(applies.without_bots)
def the_bots_give_legal_commands(game: AnyGame, sampling: Sampling) -> None:
    _hold_in_every_position(game, sampling, Bots())


@_in_the_contract()
@_for_each_match
def the_fold_equals_the_live_state(match: Match, _: st.DataObject) -> None:
    live, _commands = _restarted(match)
    with _saved(match) as log:
        for step, folded in log.moments():
            if step.command is not None:
                live.play(step.command)
            for field, by_events, played in state_differences(folded, live.state):
                change = f"{field} is {brief(played)}, but the events give {brief(by_events)}"
                raise AssertionError(f"the rules changed the state without an event in step {step.number}: {change}")


@_in_the_contract()
@_for_each_match
def the_same_seed_gives_the_same_bytes(match: Match, _: st.DataObject) -> None:
    again, commands = _restarted(match)
    require(_bytes(again.play_all(commands)) == _bytes(match), "the same seed and commands give another log")
    with _saved(match) as log:
        problem = verify(log).problem
        require(problem is None, f"the log does not verify: {problem}")


@_in_the_contract()
@_for_each_match
def saving_and_loading_changes_nothing(match: Match, data: st.DataObject) -> None:
    start, commands = _restarted(match)
    cut = data.draw(st.integers(0, len(commands)))
    with _saved(start.play_all(commands[:cut])) as log:
        resumed = load(log).play_all(commands[cut:])
        require(_bytes(resumed) == _bytes(match), f"saving and loading after step {cut} gives another log")


@_in_the_contract()
@_for_each_match
def an_illegal_command_changes_nothing(match: Match, data: st.DataObject) -> None:
    """Try illegal commands. Earlier commands are good candidates: they are well formed, and mostly no longer legal."""
    for text in "no such command", data.draw(st.text(max_size=12)), *_restarted(match)[1][:8]:
        state, last = match.state, match.last
        try:
            match.play(text)
        except IllegalCommand as error:
            require(str(error), f"{text!r} is refused without a reason")
            require(_same(match.state, state) and match.last == last, f"{text!r} is refused, but changes the match")
        else:
            require(text != "no such command", "the rules accept any text as a command")


@_in_the_contract(why_secrets_are_unknown)
@_for_each_match
def all_that_a_seat_is_told_follows_from_its_own_events(match: Match, _: st.DataObject) -> None:
    leaks.follows_from_own_events(match)


@_in_the_contract(applies.without_conceal)
def the_events_of_a_seat_tell_no_more_than_its_view(game: AnyGame, sampling: Sampling) -> None:
    for opening, dice in sampling.setups(game):
        leaks.events_tell_no_more(game, opening, dice.between(1, len(opening.players)), dice)


@_in_the_contract()
@_for_each_match
def the_match_ends(match: Match, _: st.DataObject) -> None:
    while not match.outcome:
        require(match.step < LONGEST_MATCH, "the match does not end")
        dice = Dice(match.seed, match.step)
        match.play(match.forced or match.game.seats.random_command(match.view(), dice, match.to_move))
    require(match.scores is not None, "the finished match has no scores")


@_in_the_contract()
@_for_each_match
def every_event_can_be_told(match: Match, data: st.DataObject) -> None:
    """Check the narration, explanations, a seat's screen, the viewer's scene, and the feed, live and replayed."""
    if match.game.seat_count and not match.outcome and data.draw(st.booleans()):
        # Any match may end with a forfeit, which is not among the game's own events.
        match.play_move(Move(FORFEIT, match.to_move, OUT_OF_TIME))
    story, live = match.game.story, _restarted(match)[0]
    heard: list[str] = []
    live.subscribe(GreatWizard(story.feed, heard.append), catch_up=True, on_error=raise_failure)
    live.subscribe(GreatWizard(story.output, lambda line: None), catch_up=True, on_error=raise_failure)
    for step in islice(match.journal.steps(), 1, None):
        live.play_move(Move.of(step))
    if not match.outcome and not match.forced:
        require(match.game.seats.lines(match.view(), match.to_move), "line mode shows nothing")
    names, scenes = UnitNames(), []
    with _saved(match) as log:
        require([line.text for line in Audit(log).lines()] == heard, "the log gives another feed than the live one")
        for step, state in islice(log.moments(), 40):
            names.learn(step.events)
            if story.scene is not None:
                scenes.append(story.scene(state, step.events))
            for event in step.events:
                require(narrate(story.narration, event, names), f"{type(event).__name__} is narrated as nothing")
        # A board may well be empty at the start or at the end, but not throughout.
        require(len(scenes) < 3 or any(scene.pieces or scene.ground for scene in scenes), "every scene is empty")
        require(str(why(log, data.draw(st.integers(0, match.last.events[-1].seq)))), "an explanation is empty")
