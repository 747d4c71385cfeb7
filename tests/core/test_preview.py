"""A preview stops at whatever it cannot know."""

import attrs
import fourheroes_kuhn as kuhn
import pytest

from fourheroes.core import preview
from fourheroes.projections import Choice, Click, Fold
from fourheroes.replays import start
from fourheroes.tools.play.seat_reader import SeatReader


def facing_a_bet(game=kuhn.GAME):
    return start(game, players=["human", "human"], seed=1).play_all(["bet"])


def test_a_rule_that_fails_on_a_concealed_value_ends_the_hint_and_not_the_match():
    def clicks(state, legal, has_script):
        for command in legal:
            yield Choice(command, [Click(command)], events=preview(kuhn.decide, kuhn.fold, state, command)[1])

    match = facing_a_bet(attrs.evolve(kuhn.GAME, story=attrs.evolve(kuhn.GAME.story, clicks=clicks)))
    call, fold = (choice.clicks[0].hint for choice in SeatReader(match, 2).choices(match.legal(), False))
    assert call.startswith("Player 2 (you) calls.")
    assert "takes the pot" not in call
    assert fold == "Player 2 (you) folds."


def test_an_event_that_the_fold_fails_on_is_left_out_of_the_events_and_the_state():
    fold = Fold()
    fold.on(kuhn.moved)

    @fold.on
    def shown(state, event: kuhn.CardShown):
        state.shown.append(event.seat)
        kuhn.RANKS.index(event.card)

    after, events = preview(kuhn.decide, fold, facing_a_bet().view(2), "call")
    assert [type(event) for event in events] == [kuhn.MoveMade]
    assert after.moves == ["bet", "call"]
    assert after.shown == []


def test_a_seat_is_passed_on_as_a_keyword():
    def decide(state, command, dice, *, seat):
        yield kuhn.MoveMade(seat, command, 1)

    _, [event] = preview(decide, kuhn.fold, facing_a_bet().view(2), "fold", 2)
    assert event.seat == 2


def test_arguments_that_the_rules_do_not_take_are_an_error():
    with pytest.raises(TypeError, match="seat"):
        preview(kuhn.decide, kuhn.fold, facing_a_bet().view(2), "fold", 2)
