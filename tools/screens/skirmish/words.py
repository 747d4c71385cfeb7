"""The texts of a skirmish: the news, the preview of a move, the help and the result."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from fourheroes.events import Step, other_seat, seat_name
from fourheroes.events.skirmish import PLAYERS, MatchStarted, SoldierMoved, TurnPassed
from fourheroes.projections import counted
from fourheroes.projections.games.skirmish.state import State
from fourheroes.tools.screens.app import Line
from fourheroes.tools.screens.labels import short_names
from fourheroes.tools.screens.skirmish.outcomes import Outcome, Wound

MARKS = {1: "▲", 2: "▼"}
COLOURS = {1: "#9cc4ff", 2: "#ffb09c"}
HURT_STYLE = "bold #ff8a80"
KIND_WIDTH = 20
MOST_NAMED = 2
"""If a move kills, hits or heals more soldiers than this, the text gives their count instead of their names."""

HOW_TO_PLAY = """\
Point at a soldier with the arrows or Tab, and pick it with Enter, or click it.
An arrow, or a click beside it, then shows what that move would hit.
Enter, the same arrow or a second click makes the move. Esc drops the soldier.
On the board, → is the health that the move would leave, and † is a death.
- and + are the health lost and healed since your last move.
A small cell underlines such a soldier, and may show its health as a level: ▂▅█."""


class Words:
    """The texts for one match. If one person plays one side, that side is called "you"."""

    def __init__(self, opening: MatchStarted, people: Sequence[int]) -> None:
        self._opening = opening
        self._you = people[0] if len(people) == 1 and not opening.board.free else None
        self.kinds = short_names([kind.name for kind in opening.numbers.kinds], KIND_WIDTH)
        """A label for each kind of soldier."""

    def soldier(self, soldier: int) -> str:
        placement = self._opening.board.soldiers[soldier]
        owner = "your" if placement.player == self._you else MARKS[placement.player]
        return f"{owner} {self.kinds[placement.kind]}"

    def outcome(self, outcome: Outcome) -> str:
        """Say what a move does: its kills first, then its other hits, then its healing."""
        killed = {target: wound for target, wound in outcome.wounds.items() if wound.health == 0}
        hurt = {target: wound for target, wound in outcome.wounds.items() if wound.health > 0}
        parts = [*self._kills(killed), *self._hits(hurt), *self._healing(outcome.healed)]
        if outcome.ending is not None:
            parts.append("draws the match" if outcome.ending.winner is None else "wins the match")
        return "; ".join(parts) or "does nothing else"

    def _kills(self, wounds: dict[int, Wound]) -> list[str]:
        if len(wounds) > MOST_NAMED:
            return [f"kills {self._several(wounds)}"]
        return [f"kills {self._target(target, wound)} with {wound.damage}" for target, wound in wounds.items()]

    def _hits(self, wounds: dict[int, Wound]) -> list[str]:
        if len(wounds) > MOST_NAMED:
            return [f"hits {self._several(wounds)} for {sum(wound.damage for wound in wounds.values())} in all"]
        return [
            f"hits {self._target(target, wound)} for {wound.damage}, leaving {wound.health}"
            for target, wound in wounds.items()
        ]

    def _healing(self, amounts: dict[int, int]) -> list[str]:
        if len(amounts) > MOST_NAMED:
            return [f"heals {self._several(amounts)} by {sum(amounts.values())} in all"]
        return [f"heals {self.soldier(soldier)} by {amount}" for soldier, amount in amounts.items()]

    def _target(self, soldier: int, wound: Wound) -> str:
        row, col = wound.cell
        return f"{self.soldier(soldier)} at {row} {col}"

    def _several(self, soldiers: Collection[int]) -> str:
        """Describe several soldiers of one side by their count, such as "3 of your soldiers"."""
        player = self._player_of(min(soldiers))
        return f"{len(soldiers)} {'of your' if player == self._you else MARKS[player]} soldiers"

    def news(self, step: Step) -> Iterator[Line]:
        """Describe a move in one line, so that the last few moves stay visible."""
        outcome = Outcome.of(step.events)
        for event in step.events:
            if isinstance(event, MatchStarted):
                yield self._goal()
            elif isinstance(event, SoldierMoved):
                player = self._player_of(event.soldier)
                mover = self.soldier(event.soldier)
                line = f"{mover[0].upper()}{mover[1:]} moves {event.direction} and {self.outcome(outcome)}."
                hurts_you = bool(outcome.wounds) and other_seat(player) == self._you
                yield line, HURT_STYLE if hurts_you else COLOURS[player]
            elif isinstance(event, TurnPassed) and event.player == self._you:
                yield "You cannot move, and pass.", "bold"
            elif isinstance(event, TurnPassed):
                yield f"{self._name(event.player)} cannot move, and passes."

    def help(self) -> Iterator[Line]:
        yield self._goal(), "bold"
        if not self._opening.board.free:
            quiet = counted(self._opening.numbers.draw_after, "move")
            yield f"It is a draw after {quiet} without a death, or if nobody can move or shoot."
        first, second = (self._name(player, "player") for player in PLAYERS)
        yield f"▲ is {first} and ▼ {second}. A soldier moves one cell, and then acts."
        yield ""
        yield from HOW_TO_PLAY.splitlines()

    def result(self, view: State, totals: Counter[tuple[int, str]]) -> Iterator[Line]:
        """Yield each side's totals for the whole match."""
        deployed = Counter(placement.player for placement in self._opening.board.soldiers)
        for player in PLAYERS:
            left = view.soldiers_of(player)
            health = sum(soldier.health for soldier in left)
            yield ""
            who = self._name(player) + (" (you)" if player == self._you else "")
            yield f"{MARKS[player]} {who}", f"bold {COLOURS[player]}"
            yield f"  {len(left)} of {counted(deployed[player], 'soldier')} left, with {health:,} health"
            moves, kills, damage, healed = (totals[player, name] for name in ("moves", "kills", "damage", "healed"))
            yield f"  {counted(moves, 'move')}, {counted(kills, 'kill')}, {damage:,} damage dealt, {healed:,} healed"

    def _goal(self) -> str:
        if self._opening.board.free:
            return "Free turns: move either side at will. The match never ends."
        if self._you is None:
            return "Kill all the other side's soldiers to win."
        return f"You are {MARKS[self._you]}. Kill all the {MARKS[other_seat(self._you)]} soldiers to win."

    def _name(self, player: int, unnamed: str = "Player") -> str:
        return seat_name(self._opening.players, player, unnamed)

    def _player_of(self, soldier: int) -> int:
        return self._opening.board.soldiers[soldier].player
