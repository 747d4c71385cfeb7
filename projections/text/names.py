"""What the units and the players of a match are called."""

from collections.abc import Iterable, Sequence

from fourheroes.events import Arrival, Event, Opening, player_name, seat_name


class UnitNames(dict[int, str]):
    """A dict from the id of each unit that has arrived so far to its name. It also knows the names of the players.

    Fields:
        you: The seat of the player who reads the text, or None if the text is for anybody. The name of that player's
            unit is marked, as in "Player 1 (you)".
        players: The players, as the opening event lists them.
    """

    you: int | None = None
    _your_unit: int | None = None

    players: Sequence[str] = ()
    has_named_players = False

    def player(self, seat: int, unnamed: str = "Player") -> str:
        """Return the name of the player in a seat. For a player without a name, this is a text such as "Player 2"."""
        return seat_name(self.players, seat, unnamed)

    def whom(self, unit: int) -> str:
        """Return a unit's name, or "you" if the unit is the reader's player."""
        return "you" if unit == self._your_unit else self[unit]

    def does(self, unit: int, verb: str, with_you: str = "") -> str:
        """Return the subject and the verb of a sentence about a unit, such as "Player 2 plays" or "You play".

        `verb` is the form that follows a name, and `with_you` is the form that follows "You". By default that is `verb`
        without its last "s".
        """
        return f"You {with_you or verb.removesuffix('s')}" if unit == self._your_unit else f"{self[unit]} {verb}"

    def learn(self, events: Iterable[Event]) -> None:
        """Add the names of the units and the players that these events introduce."""
        for event in events:
            if isinstance(event, Arrival):
                unit, name = event.newcomer()
                self[unit] = event.name_among(self.players) if self.has_named_players else name
                if self.you is not None:
                    self._mark_if_yours(unit, event)
            elif isinstance(event, Opening):
                self.players = event.players
                self.has_named_players = self.you is not None or any(map(player_name, event.players))

    def _mark_if_yours(self, unit: int, arrival: Arrival) -> None:
        """Name a unit as it would be named if the reader were called "you"."""
        name = arrival.name_among(["you=" if seat == self.you else each for seat, each in enumerate(self.players, 1)])
        if name == "you":
            self._your_unit, self[unit] = unit, f"{self[unit]} (you)"
        else:
            self[unit] = name


Names = UnitNames
"""Another name for `UnitNames`. A phrase or a handler receives such an object together with its event."""
