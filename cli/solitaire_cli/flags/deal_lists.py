"""The seeds of --seeds-from, with a note on those that look like deals."""

from solitaire.core.text import quote
from solitaire.dealing import sources
from solitaire.games import looks_like_cards

from ..terminal import output


def seeds_in_file(path: str) -> list[str]:
    seeds = sources.seeds_in_file(path)
    if deal_like := list(filter(looks_like_cards, seeds)):
        output.note(
            f"note: lines like {quote(deal_like[0])} ({len(deal_like):,} in all) were taken as seeds, which "
            "deal other cards. For those deals, use --deals."
        )
    return seeds
