"""Two patterns: moves made at the same time, and teams."""

import attrs

from fourheroes.core import Game, Rules, Seats
from fourheroes.events import Ending, Event
from fourheroes.projections import Fold


class NumberPicked(Event):
    seat: int
    number: int | None


class PicksRevealed(Event):
    numbers: tuple[int, ...]


@attrs.define
class Table:
    seats: int
    picks: list[int | None] = attrs.Factory(list)
    revealed: bool = False


fold = Fold[Table]()


@fold.on
def picked(state: Table, event: NumberPicked) -> None:
    state.picks.append(event.number)


@fold.on
def revealed(state: Table, event: PicksRevealed) -> None:
    state.picks = list(event.numbers)
    state.revealed = True


def picking_game(name, count, knows, ending, scores=None):
    """Each seat picks 1, 2 or 3. Until the last has, a pick is known only where `knows(seat, owner)`."""

    def decide(state, command, dice):
        pick = yield NumberPicked(len(state.picks) + 1, int(command))
        if len(state.picks) == state.seats:
            reveal = yield PicksRevealed(tuple(state.picks), cause=pick)
            yield ending(state.picks).replace(cause=reveal)

    def conceal(state, event, seat):
        if isinstance(event, NumberPicked) and not knows(seat, event.seat):
            return event.replace(number=None)
        return event

    def view(state, seat):
        picks = [pick if state.revealed or knows(seat, owner) else None for owner, pick in enumerate(state.picks, 1)]
        return attrs.evolve(state, picks=picks)

    return Game(
        name=name,
        events=[NumberPicked, PicksRevealed],
        initial=lambda opening: Table(len(opening.players)),
        fold=fold,
        rules=Rules(decide=decide),
        seats=Seats(
            count=count,
            to_move=lambda state: len(state.picks) % state.seats + 1,
            legal=lambda view: ["1", "2", "3"],
            conceal=conceal,
            view=view,
            secret=lambda state: True,
            scores=scores,
        ),
    )


def lowest_single_pick_wins(picks):
    single = [pick for pick in picks if picks.count(pick) == 1]
    if not single:
        return Ending(None, "every number was picked twice or more")
    return Ending(picks.index(min(single)) + 1, "the lowest number that nobody else picked")


LOWEST = picking_game("lowest", range(2, 5), lambda seat, owner: seat == owner, lowest_single_pick_wins)

TEAMS = {1: (1, 3), 2: (2, 4), 3: (1, 3), 4: (2, 4)}


def team_scores(state):
    """Seats 1 and 3 win the sum of all picks if it is odd, and seats 2 and 4 if it is even."""
    total = sum(state.picks)
    return [total, -total] * 2 if total % 2 else [-total, total] * 2


def parity_wins(picks):
    return Ending(1, "an odd sum, with Player 3") if sum(picks) % 2 else Ending(2, "an even sum, with Player 4")


PARITY = picking_game("parity", 4, lambda seat, owner: seat in TEAMS[owner], parity_wins, team_scores)
