"""What a player should be told about a deal or a position that was taken as given."""

from solitaire.core.deal import Deal
from solitaire.core.extras.exchange import ImportedDeal

from ..real_cards.reading import read_position
from ..rules import Rules


def notes_on(imported: ImportedDeal, deal: Deal) -> list[str]:
    notes = list(imported.notes)
    for name, value in imported.mentioned_rules.items():
        if value != deal.rules[name]:
            notes.append(
                f"that deal comes from a game with {name} {value}, and this one has {name} "
                f"{deal.rules[name]}. For the same game, give --{name} {value}."
            )
    if deal.position is not None:
        arrangement = read_position(deal.position).arrangement
        if reason := arrangement.why_unreachable(Rules.from_values(deal.rules)):
            notes.append(f"no game under these rules reaches this position: {reason}.")
    return notes
