"""Sets up a duel from a deck file, or from the built-in deck."""

from fourheroes.core import Dice, Inputs, Option, Plan, Request, RuleFile
from fourheroes.core.games.cards.deck_file import SMALLEST_DECK, built_in, built_in_deck, read_deck
from fourheroes.core.games.cards.definitions import TYPES
from fourheroes.events.cards import Card, MatchStarted, Numbers


def prepare(request: Request) -> Plan:
    cards = read_deck(request.sources[0], built_in_deck(), request.behaviours) if request.sources else built_in_deck()
    return Plan(MatchStarted(request.players, request.options["hidden"], cards, request.numbers))


def sample(request: Request) -> MatchStarted:
    """Return an opening with random cards. The deck is small, so that it is soon shuffled again."""
    dice = request.dice
    kinds_of_card = dice.between(1, 5)
    cards = [
        _random_card(f"Card {number}", request.behaviours.names("effect"), dice)
        for number in range(1, kinds_of_card + 1)
    ]
    missing = SMALLEST_DECK - sum(card.count for card in cards[1:])
    cards[0] = cards[0].replace(count=max(1, missing))
    hidden = request.options["hidden"] or dice.choice([False, True])
    return MatchStarted(request.players, hidden, tuple(cards), request.numbers)


def _random_card(name: str, known_effects: list[str], dice: Dice) -> Card:
    effect_names = dice.shuffled(known_effects)
    effect_count = dice.between(1, 3)
    effects = tuple(f"{effect} {dice.between(1, 25)}" for effect in effect_names[:effect_count])
    return Card(name=name, type=dice.choice(TYPES), cost=dice.below(15), effects=effects, count=dice.between(1, 4))


INPUTS = Inputs(
    prepare=prepare,
    numbers=RuleFile(Numbers, __package__),
    options=(Option("hidden", "Hide each hand from the other seat.", False),),
    files=range(2),
    starter=lambda options, dice: [built_in()],
    sample=sample,
)
