"""The contract, held to leaks that are planted in cards."""

import attrs
import pytest

from fourheroes.core import CodeError, IllegalCommand, load_game
from fourheroes.events.cards import CardDrawn, DeckShuffled, TurnStarted
from fourheroes.tools.testing import CONTRACT

CARDS = load_game("cards")
PROMISES = {promise.__name__: promise for promise in CONTRACT}
FOLLOWS = PROMISES["all_that_a_seat_is_told_follows_from_its_own_events"]
TELLS_NO_MORE = PROMISES["the_events_of_a_seat_tell_no_more_than_its_view"]


def changed(part, **changes):
    return attrs.evolve(CARDS, **{part: attrs.evolve(getattr(CARDS, part), **changes)})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("forgets", "kind"),
    [
        (lambda state, event: isinstance(event, DeckShuffled), "DeckShuffled"),
        (lambda state, event: isinstance(event, CardDrawn), "CardDrawn"),
        (lambda state, event: isinstance(event, CardDrawn) and state.turn > 2, "CardDrawn"),
    ],
    ids=["the shuffle", "every draw", "only later draws"],
)
def test_a_leak_in_an_event(forgets, kind):
    def conceal(state, event, seat):
        return event if forgets(state, event) else CARDS.seats.conceal(state, event, seat)

    with pytest.raises(AssertionError, match=f"the same view after step .* but it sees {kind}"):
        TELLS_NO_MORE(changed("seats", conceal=conceal))


@pytest.mark.parametrize("words", ["feed", "output"])
def test_a_leak_in_a_line_that_everyone_reads(words):
    with pytest.raises(AssertionError, match=r"tells everyone 'Player . draws"):
        FOLLOWS(changed("story", **{words: lambda opening: {CardDrawn: "{player} draws {card}"}}))


def test_a_leak_in_the_reason_for_a_refusal():
    def parse(state, text, dice):
        try:
            return CARDS.rules.parse(state, text, dice)
        except IllegalCommand as error:
            raise IllegalCommand(f"{error}; wait for {state.deck[:1]}") from None

    with pytest.raises(AssertionError, match=r"is answered .*wait for"):
        FOLLOWS(changed("rules", parse=parse))


def test_a_leak_in_the_view():
    def view(state, seat):
        return CARDS.seats.view(state, seat)._replace(discard=tuple(state.deck))

    with pytest.raises(AssertionError, match="the view of seat 1 has"):
        FOLLOWS(changed("seats", view=view))


def test_a_concealed_event_must_be_the_same_event():
    with pytest.raises(CodeError, match="expected a MatchStarted with the same seq and cause"):
        FOLLOWS(changed("seats", conceal=lambda state, event, seat: TurnStarted(0, 1)))


def test_a_leak_to_spectators_alone():
    def conceal(state, event, seat):
        return CARDS.seats.conceal(state, event, seat) if seat else event

    with pytest.raises(AssertionError, match="but a spectator sees DeckShuffled"):
        TELLS_NO_MORE(changed("seats", conceal=conceal))


def test_a_leak_in_the_refusal_of_a_command_that_is_never_legal():
    def parse(state, text, dice):
        if text == "peek":
            raise IllegalCommand(f"you may not see {state.deck}")
        return CARDS.rules.parse(state, text, dice)

    game = attrs.evolve(changed("rules", parse=parse), seats=attrs.evolve(CARDS.seats, help="Do not type peek."))
    with pytest.raises(AssertionError, match="you may not see"):
        FOLLOWS(game)
