"""The Klondike rules engine. Play, replays and the solver's answers all go through it."""

from collections.abc import Iterable, Sequence
from typing import Any

from solitaire.core.cards import KING, SUIT_CARDS, SUIT_OF, SUITS, fits_on, names, rank_of
from solitaire.core.errors import UnreadableError
from solitaire.core.protocol import Position, Status

from . import dead_end, named_moves, refusals, shortcuts
from .notation import FOUNDATION, MOVE_NAMES, MOVES, TURN, TURNED, read_move
from .rules import Rules
from .stock import Stock

TABLEAU_CARDS = 28
# For each pile, the places in the deck of its cards, bottom first: the deal goes row by row.
DEALT_TO = tuple(tuple(6 * row - row * (row - 1) // 2 + pile for row in range(pile + 1)) for pile in range(7))
_SOURCES = (TURNED, *range(7), *range(FOUNDATION, FOUNDATION + 4))


class Klondike(Position):
    """Each pile is its face-down cards, `down`, under its face-up run, `up`; both bottom first."""

    __slots__ = ("best_total", "down", "foundations", "rules", "score", "stock", "total", "up")

    def __init__(self, deck: Sequence[int], rules: Rules) -> None:
        self.rules = rules
        self.down = [[deck[place] for place in places] for places in DEALT_TO]
        self.up = [[cards.pop()] for cards in self.down]
        self.stock = Stock(list(deck[: TABLEAU_CARDS - 1 : -1]), rules)
        self.foundations = [0, 0, 0, 0]
        # The number of cards on the foundations, now and at most so far.
        self.total = self.best_total = 0
        self.score = rules.scoring.start

    def copy(self) -> "Klondike":
        twin = Klondike.__new__(Klondike)
        twin._take_cards_of(self)
        return twin

    def _take_cards_of(self, other: "Klondike") -> None:
        self.rules, self.score = other.rules, other.score
        self.down = [cards.copy() for cards in other.down]
        self.up = [cards.copy() for cards in other.up]
        self.stock = other.stock.copy()
        self.foundations = other.foundations.copy()
        self.total, self.best_total = other.total, other.best_total

    def apply(self, move: str) -> str:
        made: list[str] = []
        self.apply_all((move,), made)
        return made[0]

    def apply_all(self, moves: Iterable[str], made: list[str]) -> None:
        # The verifier spends most of its time in this loop, hence the local names.
        stock, up, down, foundations = self.stock, self.up, self.down, self.foundations
        _, turned_to_pile, to_foundation, card_turned_up, from_foundation, _, _ = self.rules.scoring
        for move in moves:
            if move == TURN:
                if not (stock.face_down or stock.can_turn()):
                    raise refusals.refuse(self, move)
                if cost := stock.turn():
                    self.score -= min(cost, max(self.score, 0))
                made.append(move)
                continue
            try:
                source, target = MOVES[move]
            except KeyError:
                move = named_moves.canonical_move(self, move)
                source, target = MOVES[move]
            if source == TURNED:
                cards = stock.turned
            else:
                cards = up[source] if source < TURNED else self.cards_at(source)
            if target == FOUNDATION:
                if not cards or foundations[suit := SUIT_OF[cards[-1]]] != cards[-1] >> 2:
                    raise refusals.refuse(self, move)
                del cards[-1]
                foundations[suit] += 1
                self.score += to_foundation
                self.total += 1
                if self.total > self.best_total:
                    self.best_total = self.total
            else:
                if not (count := self.movable(cards, source, target)):
                    raise refusals.refuse(self, move)
                up[target] += cards[-count:]
                del cards[-count:]
                if source == TURNED:
                    self.score += turned_to_pile
                elif source >= FOUNDATION:
                    foundations[source - FOUNDATION] -= 1
                    self.total -= 1
                    self.score += from_foundation
            if not cards and source < TURNED and down[source]:
                cards.append(down[source].pop())
                self.score += card_turned_up
            made.append(move)

    def cards_at(self, source: int) -> list[int]:
        """The face-up cards of a source, ending with its top card."""
        if source < TURNED:
            return self.up[source]
        if source == TURNED:
            return self.stock.turned
        height = self.foundations[source - FOUNDATION]
        return [SUIT_CARDS[source - FOUNDATION][height - 1]] if height and self.total < 52 else []

    def movable(self, cards: list[int], source: int, target: int) -> int:
        """How many of a source's cards go to the target: 0 if the move is illegal."""
        if not cards:
            return 0
        top = cards[-1]
        if target == FOUNDATION:
            return self.fits_foundation(top)
        pile = self.up[target]
        count = (pile[-1] >> 2 if pile else KING + 1) - (top >> 2)
        if count < 1 or count > (len(cards) if source < TURNED else 1):
            return 0
        return count if not pile or fits_on(cards[-count], pile[-1]) else 0

    def fits_foundation(self, card: int) -> bool:
        return self.foundations[SUIT_OF[card]] == rank_of(card)

    def piles_taking(self, card: int) -> list[int]:
        is_king = rank_of(card) == KING
        return [pile for pile, up in enumerate(self.up) if (fits_on(card, up[-1]) if up else is_king)]

    def legal_moves(self) -> list[str]:
        # Twins go to the same places, so this is indexed by a card's number without its last bit.
        piles_for: dict[int, list[int]] = {}
        for pile, up in enumerate(self.up):
            for twins in ((up[-1] >> 1) - 2,) if up else (2 * KING, 2 * KING + 1):
                piles_for.setdefault(twins, []).append(pile)
        moves = [TURN] if self.stock.can_turn() else []
        for source in _SOURCES:
            if cards := self.cards_at(source):
                if source < FOUNDATION and self.fits_foundation(cards[-1]):
                    moves.append(MOVE_NAMES[source, FOUNDATION])
                for card in cards if source < TURNED else cards[-1:]:
                    if card >> 1 in piles_for:
                        moves += [MOVE_NAMES[source, pile] for pile in piles_for[card >> 1]]
        return moves

    def interpret(self, word: str) -> list[str] | None:
        return shortcuts.interpret(self, word)

    def status(self) -> Status:
        if self.total == 52:
            return "won"
        return "playing" if dead_end.can_progress(self) else "lost"

    def unseen(self) -> list[int]:
        return [card for cards in self.down for card in cards] + self.stock.unseen()

    def depends_on_unseen(self, word: str, earlier: "Klondike") -> bool:
        newly_shown = set(earlier.unseen()).difference(self.unseen())
        if not newly_shown:
            return False
        try:
            source, target = MOVES[read_move(word)[0]]
        except (UnreadableError, KeyError):
            # A shortcut looks at all the piles.
            return True
        if source == target:
            return False
        onto = self.up[target][-1:] if target < TURNED else []
        return not newly_shown.isdisjoint(self.cards_at(source) + onto)

    def view(self, show_hidden: bool = False) -> dict[str, Any]:
        stock = self.stock
        view: dict[str, Any] = {
            "piles": [
                {"down": len(down), "up": names(up)} for down, up in zip(self.down, self.up, strict=True)
            ],
            "foundations": dict(zip(SUITS, self.foundations, strict=True)),
            "turned": names(stock.visible()),
            "stock": len(stock.face_down),
            "waste": len(stock.turned),
            "pass": stock.pass_number,
        }
        if show_hidden:
            view["hidden"] = {
                "piles": [names(down) for down in self.down],
                "stock": names(reversed(stock.face_down)),
                "waste": names(reversed(stock.turned[: -self.rules.draw])),
            }
        return view
