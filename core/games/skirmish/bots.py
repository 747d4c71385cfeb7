"""Computer players. Both try moves out through the real rules, so a new kind of soldier needs nothing here."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from fourheroes.core import Dice, SearchPosition, load_game
from fourheroes.core.games.skirmish.rules import Move, kinds_of, legal_moves
from fourheroes.events import other_seat
from fourheroes.projections.games.skirmish.state import Soldier, State

EFFORT = 60_000
"""A bot may try this many moves divided by the number of soldiers, because a move costs more on a crowded board."""

SOLDIER_WORTH = 50
"""What a soldier is worth beyond its health."""

WIN_SCORE = 10**12
BEYOND_ANY_SCORE = 100 * WIN_SCORE
DEEPEST_SEARCH = 19
REPLIES_SEARCHED = 4


def greedy(view: State, dice: Dice) -> str:
    """Choose the move that gains the most health and soldiers at once."""
    player = view.seat_to_move

    def lead_after(move: Move) -> int:
        state = _state_after(view, move, dice)
        return _material(state.soldiers_of(player)) - _material(state.soldiers_of(other_seat(player)))

    return str(max(_first_moves(view, dice), key=lead_after))


def strong(view: State, dice: Dice) -> str:
    """Choose a move by searching deeper and deeper, until the budget of moves is used up."""
    search = _Search(view.seat_to_move, _budget(view), dice)
    candidates = search.try_moves(view, _first_moves(view, dice))
    # The best move so far is kept at the front, so the search can stop at any point.
    with suppress(_OutOfBudget):
        for depth in range(1, DEEPEST_SEARCH + 1):
            best_score = -BEYOND_ANY_SCORE
            for candidate in list(candidates):
                score = search.score(candidate, depth, alpha=best_score, beta=BEYOND_ANY_SCORE)
                if score > best_score:
                    best_score = score
                    candidates.remove(candidate)
                    candidates.insert(0, candidate)
    return str(candidates[0].move)


def estimate(state: State) -> tuple[float, float]:
    """Return each seat's lead in strength, as a share of the strength of both armies. It is between -1 and 1."""
    first, second = (_strength(state, state.soldiers_of(player)) for player in (1, 2))
    lead = (first - second) / (first + second or 1)
    return lead, -lead


def _budget(state: State) -> int:
    return EFFORT // len(state.soldiers)


def _first_moves(state: State, dice: Dice) -> list[Move]:
    """Return as many of the legal moves as the budget allows, in a random order."""
    moves = dice.shuffled(legal_moves(state, state.seat_to_move))
    return moves[: _budget(state)]


def _state_after(state: State, move: Move, dice: Dice) -> State:
    position: SearchPosition[State, Move] = SearchPosition.imagine(load_game("skirmish"), state, dice)
    position.apply(move, dice)
    return position.state


def _material(army: list[Soldier]) -> int:
    return sum(SOLDIER_WORTH + soldier.health for soldier in army)


def _evaluate(state: State, player: int) -> int:
    """Return how good a position is for a player, without looking ahead."""
    own = state.soldiers_of(player)
    enemy = state.soldiers_of(other_seat(player))
    if not own:
        return -WIN_SCORE
    if not enemy:
        return WIN_SCORE
    if state.turn is None:
        return 0
    return _strength(state, own) - _strength(state, enemy)


def _strength(state: State, army: list[Soldier]) -> int:
    # The two are multiplied because an army that shoots harder makes its health last longer.
    return _material(army) * (100 + _most_damage_in_a_move(state, army))


def _most_damage_in_a_move(state: State, army: list[Soldier]) -> int:
    kinds = kinds_of(state)
    counts = Counter(soldier.kind for soldier in army)
    most = 0
    for name in counts:
        kind = kinds[name]
        damage = kind.damage
        if kind.commands:
            damage += counts[kind.commands] * kinds[kind.commands].damage
        most = max(most, damage)
    return most


class _OutOfBudget(Exception):
    pass


class _Candidate(NamedTuple):
    move: Move
    state: State
    """The state after the move."""

    estimate: int
    """The score of that state for the searching player, without looking ahead."""


class _Search:
    """An alpha-beta search over the most promising moves of each position."""

    def __init__(self, player: int, budget: int, dice: Dice) -> None:
        self.player = player
        self.budget = budget
        self.dice = dice

    def try_moves(self, state: State, moves: list[Move]) -> list[_Candidate]:
        """Return a candidate for each move, sorted so that the best for the player to move is first."""
        self.budget -= len(moves)
        candidates = []
        for move in moves:
            after = _state_after(state, move, self.dice)
            candidates.append(_Candidate(move, after, _evaluate(after, self.player)))
        own_turn = state.turn == self.player
        return sorted(candidates, key=lambda candidate: candidate.estimate, reverse=own_turn)

    def score(self, candidate: _Candidate, depth: int, alpha: int, beta: int) -> int:
        """Return a candidate's score after `depth` more moves.

        The searching player can already get `alpha` elsewhere, and the opponent can already hold it to `beta`.
        """
        state = candidate.state
        if depth == 0 or state.turn is None:
            # Prefer an earlier win, and a later loss.
            return candidate.estimate * (depth + 1)
        if self.budget <= 0:
            raise _OutOfBudget
        own_turn = state.turn == self.player
        for reply in self._promising_replies(state):
            score = self.score(reply, depth - 1, alpha, beta)
            if own_turn:
                alpha = max(alpha, score)
            else:
                beta = min(beta, score)
            if alpha >= beta:
                break
        return alpha if own_turn else beta

    def _promising_replies(self, state: State) -> list[_Candidate]:
        replies = self.try_moves(state, list(legal_moves(state, state.turn)))
        # Moves with equal estimates are mostly the same shots from another cell, so only one is searched.
        by_estimate = {reply.estimate: reply for reply in replies}
        return list(by_estimate.values())[:REPLIES_SEARCHED]
