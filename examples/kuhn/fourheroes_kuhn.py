"""Kuhn poker for 2 to 4 players: one card each, one round of betting, and the highest card left takes the pot."""

import attrs

from fourheroes.core import Dice, Flow, Game, Rules, Seats
from fourheroes.events import Ending, Event, Seat, seat_name
from fourheroes.projections import Fold, Phrases, Piece, Scene, Story, copy_state

RANKS, UNKNOWN = ("10", "J", "Q", "K", "A"), "?"
VERBS = {"pass": "passes", "bet": "bets 1", "call": "calls", "fold": "folds"}


class CardDealt(Event):
    seat: Seat
    card: str


class MoveMade(Event):
    seat: Seat
    move: str
    stake: int


class CardShown(Event):
    seat: Seat
    card: str


class PotTaken(Event):
    seat: Seat
    pot: int


@attrs.define
class State:
    players: tuple[str, ...] = attrs.field(repr=False)
    stakes: dict[int, int]
    cards: dict[int, str] = attrs.Factory(dict)
    moves: list[str] = attrs.Factory(list)
    shown: list[int] = attrs.Factory(list)
    taken: dict[int, int] = attrs.Factory(dict)


fold = Fold[State]()


@fold.on
def got_card(state: State, event: CardDealt | CardShown) -> None:
    state.cards[event.seat] = event.card
    if isinstance(event, CardShown):
        state.shown.append(event.seat)


@fold.on
def moved(state: State, event: MoveMade) -> None:
    state.moves.append(event.move)
    state.stakes[event.seat] = event.stake


@fold.on
def took_pot(state: State, event: PotTaken) -> None:
    state.taken[event.seat] = event.pot


def deck(state: State) -> tuple[str, ...]:
    return RANKS[-len(state.stakes) - 1 :]


def to_move(state: State) -> int:
    return len(state.moves) % len(state.stakes) + 1


def legal(state: State) -> list[str]:
    return ["call", "fold"] if "bet" in state.moves else ["pass", "bet"]


def begin(state: State, dice: Dice) -> Flow:
    for seat, card in zip(state.stakes, dice.shuffled(deck(state)), strict=False):
        yield CardDealt(seat, card, cause=0)


def decide(state: State, command: str, dice: Dice) -> Flow:
    move = yield MoveMade(to_move(state), command, stake=2 if command in ("bet", "call") else 1)
    since_the_bet = state.moves[state.moves.index("bet") :] if "bet" in state.moves else state.moves
    if len(since_the_bet) < len(state.stakes):
        return
    left = [seat for seat, stake in state.stakes.items() if stake == max(state.stakes.values())]
    if len(left) > 1:
        yield from (CardShown(seat, state.cards[seat], cause=move) for seat in left)
    winner = max(left, key=lambda seat: RANKS.index(state.cards[seat]))
    taken = yield PotTaken(winner, sum(state.stakes.values()), cause=move)
    yield Ending(winner, "the highest card" if len(left) > 1 else "nobody called", cause=taken)


def scores(state: State) -> list[int]:
    return [state.taken.get(seat, 0) - stake for seat, stake in state.stakes.items()]


def no_chip_is_made_or_lost(state: State, events: object) -> bool:
    return not state.taken or sum(scores(state)) == 0


def conceal(state: State, event: Event, seat: int) -> Event:
    return event.replace(card=UNKNOWN) if isinstance(event, CardDealt) and event.seat != seat else event


def view(state: State, seat: int) -> State:
    cards = {owner: card if owner in (seat, *state.shown) else UNKNOWN for owner, card in state.cards.items()}
    return attrs.evolve(copy_state(state), cards=cards)


def imagine(view: State, dice: Dice) -> State:
    unseen = dice.shuffled(card for card in deck(view) if card not in view.cards.values())
    return attrs.evolve(view, cards={s: unseen.pop() if card == UNKNOWN else card for s, card in view.cards.items()})


def scene(state: State, events: object) -> Scene:
    texts = [f"{seat_name(state.players, s)}\nCard {card}\nStake {state.stakes[s]}" for s, card in state.cards.items()]
    cards = [Piece("card", 3 * place, 0, "blue", text, width=2.8, height=3.5) for place, text in enumerate(texts)]
    return Scene(3 * len(cards), 3.5, f"The pot is {sum(state.stakes.values())}. Deck: {' '.join(deck(state))}", cards)


FEED: Phrases = {
    CardDealt: "Player {seat} antes 1 and gets a card",
    MoveMade: lambda event, names: f"Player {event.seat} {VERBS[event.move]}",
    CardShown: "Player {seat} shows {card}",
    PotTaken: "Player {seat} takes the pot of {pot}",
    Ending: "Player {winner} wins: {reason}",
}
NARRATION = {**FEED, CardDealt: lambda e, _: f"Player {e.seat} antes 1 and gets {e.card}".replace("?", "a card")}

GAME = Game[State](
    name="kuhn",
    summary="Poker with one card each. Pass, or bet 1; after a bet, call or fold. The highest card left takes the pot.",
    events=[CardDealt, MoveMade, CardShown, PotTaken],
    initial=lambda opening: State(opening.players, stakes=dict.fromkeys(range(1, len(opening.players) + 1), 1)),
    fold=fold,
    rules=Rules(begin=begin, decide=decide, invariants=(no_chip_is_made_or_lost,)),
    seats=Seats(
        count=range(2, 5),
        to_move=to_move,
        legal=legal,
        scores=scores,
        conceal=conceal,
        view=view,
        imagine=imagine,
    ),
    story=Story(feed=lambda opening: FEED, narration=NARRATION, scene=scene),
)
