"""Hypothesis strategies for any game's setups, legal commands and matches."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from hypothesis import strategies as st

from fourheroes.core import AnyGame, Dice, Match
from fourheroes.core.setup import File, make_request, read_files
from fourheroes.events import Opening

seeds = st.integers(0, 2**16)


@lru_cache(maxsize=256)
def _integers_below(bound: int) -> st.SearchStrategy[int]:
    return st.integers(0, bound - 1)


class DrawnDice(Dice):
    """Dice whose rolls Hypothesis draws. A game makes its samples from dice, so they shrink without further code."""

    def __init__(self, draw: Callable[[st.SearchStrategy[int]], int]) -> None:
        self._draw = draw

    def below(self, bound: int) -> int:
        return self._draw(_integers_below(bound))


class Setups:
    """A source of opening events. Without files, it mostly draws small samples and sometimes the built-in match.

    The choices are those of `prepare`, such as `rules`.
    """

    def __init__(self, game: AnyGame, files: Sequence[File] = (), **choices: Any) -> None:
        self._game = game
        self._has_files = bool(files)
        self._draws_seats = len(game.seat_counts) > 1 and not files and choices.get("players") is None
        self._request = make_request(game, read_files(game, files) if files else (), **choices)

    def draw(self, dice: Dice) -> Opening:
        inputs, request = self._game.inputs, self._request._replace(dice=dice)
        if self._draws_seats:
            request = request._replace(players=request.players[:1] * dice.choice(self._game.seat_counts))
        if inputs.sample and not self._has_files and (inputs.default_files or dice.below(8) < 7):
            return inputs.sample(request)
        return self._game.plan(request).opening


def setups(game: AnyGame, files: Sequence[File] = (), **choices: Any) -> st.SearchStrategy[Opening]:
    """Return a Hypothesis strategy that draws opening events of a game.

    If you give `files`, every setup is made from them. Otherwise most setups are small ones from `Inputs.sample`, and
    some are the game's built-in match. Further keywords are `players`, `rules` and the game's own options, as for
    `fourheroes.core.prepare`.
    """
    source = Setups(game, files, **choices)

    @st.composite
    def setup(draw: st.DrawFn) -> Opening:
        return source.draw(DrawnDice(draw))

    return setup()


@st.composite
def legal_commands(draw: st.DrawFn, match: Match) -> str:
    """Return a Hypothesis strategy that draws a command which the seat `match.to_move` can give now."""
    return match.forced or match.game.seats.random_command(match.view(), DrawnDice(draw), match.to_move)


def matches(game: AnyGame, most_steps: int = 40, **choices: Any) -> st.SearchStrategy[Match]:
    """Return a Hypothesis strategy that draws matches, each played with random commands and kept in memory.

    A match has up to `most_steps` steps after its setup, and may be unfinished. Further keywords are the same as for
    `setups`.
    """
    openings = setups(game, **choices)

    @st.composite
    def played(draw: st.DrawFn) -> Match:
        match = Match.start(game, draw(openings), draw(seeds))
        for _ in range(draw(st.integers(0, most_steps))):
            if not match.outcome:
                match.play(draw(legal_commands(match)))
        return match

    return played()
