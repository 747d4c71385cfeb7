"""What the units and the players of a match are called."""

from collections.abc import Iterable, Sequence

from fourheroes.events import Arrival, Event, Opening, player_name, seat_name


class UnitNames(dict[int, str]):
    """The name of each unit that has arrived so far, by id. It also knows the names of the players."""

    players: Sequence[str] = ()
    """The players, as the opening event lists them."""

    has_named_players = False

    def player(self, seat: int, unnamed: str = "Player") -> str:
        """Return the name of the player in a seat, or else "Player 2"."""
        return seat_name(self.players, seat, unnamed)

    def learn(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Arrival):
                unit, name = event.newcomer()
                self[unit] = event.name_among(self.players) if self.has_named_players else name
            elif isinstance(event, Opening):
                self.players = event.players
                self.has_named_players = any(map(player_name, event.players))


Names = UnitNames
"""The names that a phrase receives together with its event."""
