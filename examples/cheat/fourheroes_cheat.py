"""Cheat for 3 to 6 players: lay cards face down, claim that they are of the next rank, and doubt the others' claims."""

import attrs

from fourheroes.core import Dice, Flow, Game, IllegalCommand, Inputs, Option, Phase, Phases, Rules, Seats
from fourheroes.events import Ending, Event, Opening, Seat, seat_name
from fourheroes.projections import Fold, Phrases, Piece, Scene, Story, counted

RANKS, UNKNOWN = "A23456789TJQK", "?"
"""Suits do not matter, so a card is one character, and several cards are a string. T is the ten."""


class MatchStarted(Opening):
    turns: int


class HandDealt(Event):
    seat: Seat
    cards: str


class CardsLaid(Event):
    seat: Seat
    cards: str
    rank: str


class Passed(Event):
    seat: Seat


class Doubted(Event):
    seat: Seat
    cards: str


class PileTaken(Event):
    seat: Seat
    cards: str


@attrs.define
class State:
    opening: MatchStarted = attrs.field(repr=False)
    hands: dict[int, str] = attrs.Factory(dict)
    pile: list[tuple[int, str]] = attrs.Factory(list)  # The seat and cards of each claim, oldest first.
    turn: int = 0  # The number of claims so far.
    undecided: tuple[int, ...] = ()  # The seats that may still doubt the last claim.
    last_answer: Passed | Doubted | None = None


def in_order(cards: str) -> str:
    return "".join(sorted(cards, key=(RANKS + UNKNOWN).index))


fold = Fold[State]()


@fold.on
def got_cards(state: State, event: HandDealt | PileTaken) -> None:
    state.hands[event.seat] = in_order(state.hands.get(event.seat, "") + event.cards)
    state.pile = []


@fold.on
def laid(state: State, event: CardsLaid) -> None:
    for card in event.cards:
        state.hands[event.seat] = state.hands[event.seat].replace(card, "", 1)
    state.pile.append((event.seat, event.cards))
    state.turn, state.undecided = state.turn + 1, tuple(seat for seat in state.hands if seat != event.seat)


@fold.on
def answered(state: State, event: Passed | Doubted) -> None:
    state.last_answer = event
    state.undecided = () if isinstance(event, Doubted) else tuple(s for s in state.undecided if s != event.seat)


def deal(state: State, dice: Dice) -> Flow:
    deck, count = dice.shuffled(RANKS * 4), len(state.opening.players)
    for place in range(count):
        yield HandDealt(place + 1, in_order("".join(deck[place::count])), cause=0)


def lays(view: State, seat: int) -> list[str]:
    """List the usual claims: cards that all have one rank, or all cards of the claimed rank plus one other card."""
    hand, rank = view.hands[seat], RANKS[view.turn % 13]
    usual = [card * count for card in rank + RANKS for count in range(hand.count(card), 0, -1)]
    usual += [(rank * hand.count(rank) + card)[:4] for card in hand if card != rank]
    return list(dict.fromkeys(f"lay {in_order(cards)}" for cards in usual))


def parse_lay(state: State, text: str, dice: Dice, seat: int) -> str:
    cards = "".join(text.upper().split()).removeprefix("LAY").replace("10", "T")
    if not 1 <= len(cards) <= 4 or any(cards.count(card) > state.hands[seat].count(card) for card in cards):
        raise IllegalCommand(f"expected lay and one to four of your cards {state.hands[seat]}")
    return f"lay {in_order(cards)}"


def lay(state: State, command: str, dice: Dice, seat: int) -> Flow:
    yield CardsLaid(seat, command.removeprefix("lay "), RANKS[state.turn % 13])


def answer(state: State, command: str, dice: Dice, seat: int) -> Flow:
    claimant, cards = state.pile[-1]
    cause = yield Doubted(seat, cards) if command == "doubt" else Passed(seat)
    if command == "doubt":
        was_wrong = seat if set(cards) == {RANKS[(state.turn - 1) % 13]} else claimant
        cause = yield PileTaken(was_wrong, in_order("".join(cards for _, cards in state.pile)), cause=cause)
    if not state.undecided and not state.hands[claimant]:
        yield Ending(claimant, "no cards left", cause=cause)
    elif not state.undecided and state.turn == state.opening.turns:
        fewest = [each for each, hand in state.hands.items() if len(hand) == min(map(len, state.hands.values()))]
        yield Ending(fewest[0] if len(fewest) == 1 else None, "the fewest cards after the last turn", cause=cause)


LAY = Phase[State](to_move=lambda state: state.turn % len(state.hands) + 1, legal=lays, parse=parse_lay, decide=lay)
ANSWER = Phase[State](to_move=lambda state: state.undecided, legal=lambda view: ["pass", "doubt"], decide=answer)
PHASES = Phases[State](lambda state: "answer" if state.undecided else "lay", {"lay": LAY, "answer": ANSWER})


def no_card_is_lost(state: State, events: object) -> bool:
    return in_order("".join([*state.hands.values(), *(cards for _, cards in state.pile)])) == in_order(RANKS * 4)


def known(cards: str, owner: int, seat: int) -> str:
    return cards if owner == seat else UNKNOWN * len(cards)


def conceal(state: State, event: Event, seat: int) -> Event:
    if isinstance(event, HandDealt | CardsLaid | PileTaken):
        return event.replace(cards=known(event.cards, event.seat, seat))
    return event


def view(state: State, seat: int) -> State:
    hands = {owner: known(cards, owner, seat) for owner, cards in state.hands.items()}
    return attrs.evolve(state, hands=hands, pile=[(owner, known(cards, owner, seat)) for owner, cards in state.pile])


def imagine(view: State, dice: Dice) -> State:
    seen = "".join([*view.hands.values(), *(cards for _, cards in view.pile)])
    unseen = dice.shuffled("".join(rank * (4 - seen.count(rank)) for rank in RANKS))

    def guess(cards: str) -> str:
        return in_order("".join(unseen.pop() if card == UNKNOWN else card for card in cards))

    hands = {seat: guess(cards) for seat, cards in view.hands.items()}
    return attrs.evolve(view, hands=hands, pile=[(seat, guess(cards)) for seat, cards in view.pile])


def scene(state: State, events: object) -> Scene:
    pieces, rank = [], RANKS[(state.turn - bool(state.undecided)) % 13]
    for seat, hand in state.hands.items():
        cards = "" if UNKNOWN in hand else " ".join(filter(None, (card * hand.count(card) for card in RANKS)))
        text = f"{seat_name(state.opening.players, seat)}, {counted(len(hand), 'card')}\n{cards}".strip()
        row, column = divmod(seat - 1, 2)
        pieces.append(Piece("card", 6 * column, 3 * row, "blue" if cards else "grey", text, width=5.9, height=2.9))
    claim = f"The claim is {len(state.pile[-1][1])} of rank {rank}" if state.undecided else f"The next rank is {rank}"
    pile = counted(sum(len(cards) for _, cards in state.pile), "card")
    return Scene(12, 3 * row + 3, f"{claim}. The pile has {pile}.", pieces, stretch=True)


FEED: Phrases = {
    HandDealt: lambda event, names: f"Player {event.seat} is dealt {len(event.cards)} cards",
    CardsLaid: lambda event, names: f"Player {event.seat} lays {counted(len(event.cards), 'card')} as {event.rank}",
    Passed: "Player {seat} passes",
    Doubted: "Player {seat} doubts, and turns over {cards}",
    PileTaken: lambda event, names: f"Player {event.seat} was wrong, and takes {counted(len(event.cards), 'card')}",
    Ending: lambda event, names: f"{f'Player {event.winner} wins' if event.winner else 'A draw'}: {event.reason}",
}
HELP = """Lay one to four cards of any ranks, as in: lay 77K. They count as the next rank, from A to K. T is the ten.
The others doubt or pass. The first doubt turns the cards over, and whoever was wrong takes the pile."""

GAME = Game[State](
    name="cheat",
    summary="Be the first with no cards. Lay cards face down as the next rank, and doubt the others when they lie.",
    events=[MatchStarted, HandDealt, CardsLaid, Passed, Doubted, PileTaken],
    initial=State,
    fold=fold,
    rules=Rules(begin=deal, parse=PHASES.parse, decide=PHASES.decide, invariants=[no_card_is_lost]),
    seats=Seats(
        count=range(3, 7),
        to_move=PHASES.to_move,
        legal=PHASES.legal,
        lists_all=False,
        default=lambda view: "pass",
        conceal=conceal,
        view=view,
        imagine=imagine,
        estimate=lambda state: [(52 / len(state.hands) - len(hand)) / 20 for hand in state.hands.values()],
        help=HELP,
    ),
    inputs=Inputs(options=(Option("turns", "After this many claims, the fewest cards win.", 100, (1, 10_000)),)),
    story=Story(feed=lambda opening: FEED, narration=FEED, scene=scene),
)
