"""What a player should be told about a deal or a position that was taken as given."""

from solitaire.core.deal import Deal
from solitaire.core.extras.exchange import ImportedDeal

from ..real_cards.text import read_position
from ..rules import Rules


def notes_on(imported: ImportedDeal, deal: Deal) -> list[str]:
    notes = list(imported.notes)
    for name, value in imported.mentioned_rules.items():
        if value != deal.rules[name]:
            notes.append(
                f"that deal comes from a game with {name} {value}, and this one has {name} "
                f"{deal.rules[name]}. For the same game, give --{name} {value}."
            )
    if imported.position is not None:
        typed, rules = read_position(imported.position), Rules.from_values(deal.rules)
        if reason := typed.arrangement.why_unreachable(rules, is_pass_given=typed.is_pass_given):
            notes.append(f"no game under these rules reaches this position: {reason}.")
    return notes
