"""The Great Wizard's feed of a war, and the output in the original game's format."""

from collections.abc import Iterator

from fourheroes.events import nations as events
from fourheroes.projections import Names, Phrases

LAST_LINES = {
    "no attackers": "Acabaram os guerreiros Ofensores.",
    "no defenders": "Acabaram os guerreiros Defensores.",
    "both exhausted": "Acabaram os guerreiros das duas nações.",
    "stalemate": "Nenhuma nação consegue ferir a outra.",
}


def result(event: events.WarEnded, _: Names) -> Iterator[str]:
    if event.winner is None:
        yield "A guerra terminou empatada."
    else:
        yield f"A nação vencedora foi: {event.victor}"
        yield f"A nação perdedora foi: {event.loser}"
    yield LAST_LINES[event.reason]


def death(event: events.WarriorDied, names: Names) -> Iterator[str]:
    how = "died of its own attack" if event.killer is None else f"was killed by {names[event.killer]}"
    yield f"{names[event.warrior]} {how}"


def ending(event: events.WarEnded, _: Names) -> Iterator[str]:
    if event.winner is None:
        yield f"The war is a draw: {event.reason}"
    else:
        yield f"{event.victor} (side {event.winner}) wins the war: {event.loser} has {event.reason}"


OUTPUT: Phrases = {events.WarEnded: result}

FEED: Phrases = {
    events.WarriorEnlisted: "{warrior} joined the {queue} of side {side}",
    events.WarriorDied: death,
    events.SamuraiConverted: "{former} was converted, and fights for side {side} as {warrior}",
    events.NinjaRose: "{former} rose again as {warrior}",
    events.BarrierSplit: "{warrior} split from {former}, with {energy} energy",
    events.MangalBuilt: "{builder} built {warrior}",
    events.WarEnded: ending,
}
