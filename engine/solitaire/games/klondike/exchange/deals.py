"""Recognising a deal's form from its content. `EXCHANGE` offers this, and the writers, to the library."""

import re
from collections.abc import Callable, Sequence

from solitaire.core.cards import WORD, card_words, full_deck
from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError, UnreadableError
from solitaire.core.exchange import Exchange, ImportedDeal
from solitaire.core.protocol import RuleValues

from ..real_cards.text import check_comments, is_position_text, position_text, proofread, read_position
from ..rules import Rules, settle
from . import forms, pasted
from .forms import SEVERAL_DEALS, PilesAndStock, arrangement_of, deck_of, is_fresh_deal, known_card
from .game_numbers import draw_of_address, expand_range, is_game_number, read_game_number
from .lines import apply_line

_UNKNOWN_FORM = (
    "this is not a form of deal that can be read. Those are: pysol:N, greenfelt:N, 52 card names, "
    "156 digits, a PySolFC board with a Talon: line, Klondike-Solver's or KSolve's board, "
    "Solvitaire's JSON, the seven face-up cards, and a position with lines like '3: XX XX 9H'"
)
_REPLAY_KEY = re.compile(
    r"^(?:game: *(?:klondike|superstition)\b|position:|deck: *[|>])", re.IGNORECASE | re.MULTILINE
)
_SOLVERS_OWN_NUMBER = re.compile(r"^\s*(?:game|ran|r):? +-?[0-9]+\s*$", re.IGNORECASE | re.MULTILINE)
# A position gives its rules as draw=1.
_RULES_IN_WORDS = re.compile(r"rules\b[^=\n]*", re.IGNORECASE)
_PILE_LENGTHS = [1, 2, 3, 4, 5, 6, 7]
# How the programs that we exchange deals with play.
USUAL_RULES: RuleValues = {"stock": "waste"}
# A solver's output with the board after every move is about half as long.
_MAX_LENGTH = 200_000
_SHORTEST_DECK = 2 * 52
WRITERS: dict[str, Callable[[Sequence[str]], str]] = {
    "cards": " ".join,
    "pysol": forms.write_pysol_board,
    "solvitaire": forms.write_solvitaire,
    "digits": forms.write_digits,
}


def read_deal(text: str) -> ImportedDeal:
    if len(text) > _MAX_LENGTH:
        raise UnreadableError(f"this is too long to be a deal: {len(text):,} characters")
    imported = _deck_amid_talk(text) or _read_one(text)
    draw = draw_of_address(text) or (pasted.mentioned_draw(text) if imported.is_from_program else None)
    return imported._replace(mentioned_rules={"draw": draw}) if draw else imported


def looks_like_deal(seed: str) -> bool:
    """Whether a seed is also a deal, or a range of deals, and so was probably meant as one."""
    if is_game_number(seed):
        return True
    if len(seed) < _SHORTEST_DECK and not re.search("[ ,:?]", seed):
        return False
    try:
        read_deal(seed)
    except SolitaireError:
        # No seed has several lines, so this is a position with a slip in it.
        return "\n" in seed and is_position_text(seed) and not _REPLAY_KEY.search(seed)
    return True


def notes_on(imported: ImportedDeal, deal: Deal) -> list[str]:
    """What a player should be told about a deal or a position that was accepted."""
    notes = list(imported.notes)
    if imported.position is not None:
        typed, rules = read_position(imported.position), Rules.from_values(deal.rules)
        if reason := typed.arrangement.why_unreachable(rules, is_pass_given=typed.is_pass_given):
            notes.append(f"no game under these rules reaches this position: {reason}.")
    return notes


# A text that is one deal


def _read_one(text: str) -> ImportedDeal:
    bare = pasted.bare_deal(text)
    body = bare.strip()
    if not body:
        raise UnreadableError(_UNKNOWN_FORM if text.strip() else "the deal is empty")
    if is_game_number(body):
        return read_game_number(body)
    if _SOLVERS_OWN_NUMBER.search(body):
        raise UnreadableError(
            "the game numbers of Klondike-Solver and KSolve can't be read: give the board that they print"
        )
    if body.startswith("{"):
        return _deck_or_position(forms.read_solvitaire(bare), "Solvitaire JSON")
    if forms.is_digits(body):
        return ImportedDeal(forms.read_digits(body), "Klondike-Solver digits")
    if forms.is_solver_board(body):
        return _deck_or_position(forms.read_solver_board(body), "Klondike-Solver board")
    if _REPLAY_KEY.search(body):
        raise UnreadableError("this is a replay, not a deal: open it with -f, or deal it again with --like")
    if _is_typed_position(body):
        check_comments(pasted.plain_lines(text))
        position, notes = proofread(body)
        return _typed(position, "typed position", notes)
    if not pasted.is_mostly_cards(body):
        raise UnreadableError(_UNKNOWN_FORM)
    if forms.is_pysol_board(body):
        return _deck_or_position(forms.read_pysol_board(body), "PySolFC board")
    if is_position_text(body):
        return _typed(body, "face-up cards")
    return ImportedDeal(_listed_cards(body), "card names", is_from_program=False)


def _deck_or_position(written: PilesAndStock, source: str) -> ImportedDeal:
    if is_fresh_deal(written):
        return ImportedDeal(deck_of(written), source)
    arrangement = arrangement_of(written)
    arrangement.check(Rules.from_values(settle(dict(USUAL_RULES))))
    return ImportedDeal((), source, position=position_text(arrangement, is_cycle=False))


def _typed(text: str, source: str, notes: Sequence[str] = ()) -> ImportedDeal:
    """Whether the cards can lie so is checked later, since that depends on the rules."""
    rules = read_position(text).rules
    return ImportedDeal((), source, is_from_program=False, position=text, rules=rules, notes=notes)


def _is_typed_position(text: str) -> bool:
    if ":" not in text or forms.has_talon(text):
        return False
    # Late in a game, every pile may be empty and left out.
    return is_position_text(text) or re.match("(?i)rules|foundations?|stock|waste|turned", text) is not None


def _listed_cards(text: str) -> tuple[int, ...]:
    if ":" in text:
        raise UnreadableError(_UNKNOWN_FORM)
    # As cards, these are all fine, but reading a board's rows as the dealing order would give another deal.
    row_lengths = [len(WORD.findall(line)) for line in text.splitlines() if line.strip()]
    if _PILE_LENGTHS in (row_lengths[:7], row_lengths[-7:]):
        raise UnreadableError(
            "these rows look like seven piles: put Talon: before the stock's cards to say so"
        )
    cards = [known_card(word) for word in card_words(text)]
    if len(cards) < pasted.FEW_CARDS:
        raise UnreadableError(
            f"a deal is all 52 cards, or the seven that are face up at a real table, not {len(cards)}"
        )
    return full_deck(cards)


# A deal among other words


def _deck_amid_talk(text: str) -> ImportedDeal | None:
    """The one whole deck in a text, if all the rest is talk. With 52 cards, skipping talk can lose none."""
    pieces = [piece.text for piece in pasted.split_deals(text)]
    shown = [deal for piece in pieces for deal in _deals_shown(piece)]
    if len(pieces) == 1 and shown == pieces:
        return None
    # A sentence can look like a comment or a timing, as in "Game #2: ADDRESS" or "Took 2 hours: ADDRESS".
    shown = shown or [deal for line in text.splitlines() for deal in pasted.deals_in_sentence(line)]
    decks: list[ImportedDeal] = []
    for deal in shown:
        # What was taken out of a sentence gets its own error, which is plainer than the whole text's.
        imported = _whole_deck(deal) if deal in pieces else _read_one(deal)
        if imported and decks and imported.deck != decks[0].deck:
            raise UnreadableError(SEVERAL_DEALS)
        if imported:
            decks.append(imported)
    if not decks or len(decks) < len(shown):
        return None
    # Where one deal is shown in several forms, a program's form tells more: it implies the rules.
    return max(decks, key=lambda imported: imported.is_from_program)


def _deals_shown(piece: str) -> list[str]:
    if "\n" not in piece and (deals := pasted.deals_in_sentence(piece)):
        return deals
    return [piece] if _is_more_than_talk(piece) else []


def _whole_deck(text: str) -> ImportedDeal | None:
    try:
        imported = _read_one(text)
    except SolitaireError:
        return None
    return imported if imported.deck else None


def _is_more_than_talk(text: str) -> bool:
    if is_game_number(text) or _SOLVERS_OWN_NUMBER.match(text) or _REPLAY_KEY.match(text):
        return True
    if _RULES_IN_WORDS.fullmatch(text):
        return False
    # A list's bullet would count as an unknown card.
    text = text.removeprefix("* ")
    return (
        pasted.card_count(text) >= pasted.FEW_CARDS
        or pasted.is_mostly_cards(text)
        or _is_typed_position(text)
    )


EXCHANGE = Exchange(
    read_deal=read_deal,
    split_deals=pasted.split_deals,
    notes=notes_on,
    is_game_number=is_game_number,
    expand_range=expand_range,
    looks_like_deal=looks_like_deal,
    writers=WRITERS,
    apply_line=apply_line,
    usual_rules=USUAL_RULES,
)
