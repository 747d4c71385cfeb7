"""`check` runs the whole contract, and the contract passes games that keep it."""

import attrs
import pytest

from fourheroes.core import Game, Rules, Seats, load_game
from fourheroes.events import Ending, Event
from fourheroes.projections import Fold, Story
from fourheroes.projections.scene import Scene
from fourheroes.tools.testing import CONTRACT
from tests.helpers import cli
from tests.tools.test_leaks import TELLS_NO_MORE
from tests.unlisted import unlisted


def check(game):
    with unlisted(game):
        return cli("check", game.name, "--examples", 10, "--seed", 1)


def test_check_fails_a_game_whose_rule_changes_the_state():
    tictactoe = load_game("tictactoe")

    def decide(state, command, dice):
        yield from tictactoe.rules.decide(state, command, dice)
        state.free.reverse()

    code, out, _ = check(attrs.evolve(tictactoe, rules=Rules(decide=decide)))
    assert code == 1
    assert "the rules changed the state without an event in step 1: free.0 is" in out
    assert "To repeat it: fourheroes check tictactoe" in out


def test_check_fails_a_game_whose_conceal_hides_nothing():
    kuhn = load_game("kuhn")
    code, out, _ = check(attrs.evolve(kuhn, seats=attrs.evolve(kuhn.seats, conceal=lambda state, event, seat: event)))
    assert code == 1
    assert 'broken: "the events of a seat tell no more than its view"' in out


def test_check_lists_the_parts_of_the_contract_that_do_not_apply():
    code, out, _ = check(load_game("tictactoe"))
    assert code == 0
    assert '  skipped: "the events of a seat tell no more than its view", as tictactoe hides nothing\n' in out
    assert out.count("  skipped: ") == 5


class CardDealt(Event):
    seat: int
    card: int


class HandDealt(Event):
    seat: int
    cards: tuple[int, ...]


def game_with_sorted_hands(deals_at_once, fold_sorts, conceals=True):
    """Each of two seats gets two of the cards 1 to 4, and seat 1 ends the match. A view shows a hand in order."""
    fold = Fold()

    @fold.on
    def dealt(hands, event: CardDealt | HandDealt):
        hands[event.seat] += event.cards if deals_at_once else [event.card]
        if fold_sorts:
            hands[event.seat].sort()

    def begin(hands, dice):
        cards = dice.shuffled([1, 2, 3, 4])
        for seat, hand in (1, cards[:2]), (2, cards[2:]):
            if deals_at_once:
                yield HandDealt(seat, tuple(hand))
            else:
                yield from (CardDealt(seat, card) for card in hand)

    def decide(hands, command, dice):
        yield Ending(None, "nobody plays")

    def conceal(hands, event, seat):
        if not conceals or not isinstance(event, CardDealt | HandDealt) or event.seat == seat:
            return event
        return event.replace(cards=(0, 0)) if deals_at_once else event.replace(card=0)

    seats = Seats(
        count=2,
        to_move=lambda hands: 1,
        legal=lambda view: ["stop"],
        view=lambda hands, seat: sorted(hands[seat])[: 2 if conceals else 1],
        conceal=conceal,
    )
    rules = Rules(begin=begin, decide=decide)
    events = [CardDealt, HandDealt]
    return Game(name="hands", events=events, initial=lambda _: {1: [], 2: []}, fold=fold, rules=rules, seats=seats)


def run_the_contract(game):
    for promise in CONTRACT:
        promise(game)


@pytest.mark.slow
@pytest.mark.parametrize("deals_at_once", [False, True])
@pytest.mark.parametrize("fold_sorts", [False, True])
def test_the_order_in_which_a_sorted_hand_was_dealt_is_no_leak(deals_at_once, fold_sorts):
    run_the_contract(game_with_sorted_hands(deals_at_once, fold_sorts))


@pytest.mark.parametrize("deals_at_once", [False, True])
def test_a_leak_is_still_found_in_a_game_with_sorted_hands(deals_at_once):
    with pytest.raises(AssertionError, match="the same view after step 0"):
        run_the_contract(game_with_sorted_hands(deals_at_once, fold_sorts=True, conceals=False))


def test_a_deal_in_the_order_of_the_concealed_cards_is_a_leak():
    kuhn = load_game("kuhn")

    def begin(state, dice):
        dealt = list(zip(state.stakes, dice.shuffled("JQKA"), strict=False))
        for seat, card in sorted(dealt, key=lambda pair: "JQKA".index(pair[1])):
            yield next(kind for kind in kuhn.events if kind.__name__ == "CardDealt")(seat, card)

    def view(state, seat):
        return state.cards[seat], tuple(state.moves)

    seats = attrs.evolve(kuhn.seats, count=3, view=view, legal=lambda view: ["pass"], imagine=None, show=None)
    with pytest.raises(AssertionError, match="the same view after step 0"):
        TELLS_NO_MORE(attrs.evolve(kuhn, rules=attrs.evolve(kuhn.rules, begin=begin), seats=seats))


def test_a_deck_whose_order_every_seat_sees_is_a_leak_even_if_spectators_do_not():
    cards = load_game("cards")

    def conceal(state, event, seat):
        return event if seat and type(event).__name__ == "DeckShuffled" else cards.seats.conceal(state, event, seat)

    with pytest.raises(AssertionError, match="but it sees DeckShuffled"):
        TELLS_NO_MORE(attrs.evolve(cards, seats=attrs.evolve(cards.seats, conceal=conceal)))


def with_scene(scene):
    return attrs.evolve(load_game("tictactoe"), story=Story(scene=lambda state, events: scene))


def test_a_board_of_ground_without_pieces_is_not_an_empty_scene():
    run_the_contract(with_scene(Scene(3, 3, "", [], {}, ground=("...",) * 3, tiles={".": ("", "grey", "")})))


def test_a_scene_that_never_shows_anything_breaks_the_contract():
    with pytest.raises(AssertionError, match="scene is empty"):
        run_the_contract(with_scene(Scene(3, 3, "", [], {})))
