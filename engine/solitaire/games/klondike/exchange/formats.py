"""All that Klondike shares with other programs, as the rest of the library sees it."""

from solitaire.core.extras.exchange import Exchange

from .deals import USUAL_RULES, WRITERS, looks_like_deal, read_deal
from .game_numbers import expand_range, is_game_number
from .lines import apply_line
from .notes import notes_on
from .splitting import split_deals

EXCHANGE = Exchange(
    read_deal=read_deal,
    split_deals=split_deals,
    notes=notes_on,
    is_game_number=is_game_number,
    expand_range=expand_range,
    looks_like_deal=looks_like_deal,
    writers=WRITERS,
    apply_line=apply_line,
    usual_rules=USUAL_RULES,
)
