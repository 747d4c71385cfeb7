"""Where a duel comes from: a deck file, or the built-in deck."""

from fourheroes.core import Inputs, Option, Plan, Request, RuleFile
from fourheroes.core.cards.deck_file import SMALLEST_DECK, TYPES, built_in, built_in_deck, read_deck
from fourheroes.core.cards.effects import EFFECTS
from fourheroes.events.cards import Card, MatchStarted, Numbers


def prepare(request: Request) -> Plan:
    cards = read_deck(request.sources[0], built_in_deck()) if request.sources else built_in_deck()
    return Plan(MatchStarted(request.players, request.options["hidden"], cards, request.numbers))


def sample(request: Request) -> MatchStarted:
    """A small deck of made-up cards, so that it is soon shuffled again."""
    dice, cards = request.dice, []
    for number in range(dice.between(1, 5)):
        effects = tuple(f"{name} {dice.between(1, 25)}" for name in dice.shuffled(EFFECTS)[: dice.between(1, 3)])
        cards.append(Card(f"Card {number + 1}", dice.choice(TYPES), dice.below(15), effects, dice.between(1, 4)))
    cards[0] = cards[0].replace(count=max(1, SMALLEST_DECK - sum(card.count for card in cards[1:])))
    return MatchStarted(
        request.players, request.options["hidden"] or bool(dice.below(2)), tuple(cards), request.numbers
    )


INPUTS = Inputs(
    prepare=prepare,
    numbers=RuleFile(Numbers, __package__),
    options=(Option("hidden", "Hide each hand from the other seat.", False),),
    files=range(2),
    starter=lambda options, dice: [built_in()],
    sample=sample,
)
