"""Klondike: what it offers, and the module that has each part."""

from solitaire.core.cards import DECK
from solitaire.core.deal import Deal, shuffled
from solitaire.core.errors import ScorePart
from solitaire.core.game import Game
from solitaire.core.protocol import GameKind, RuleValues, on_first_use

from . import board, notation
from .rules import MOVES, OPTIONS, Klondike, Rules, describe, settle, why_waste_is_implied


def _deck_from_seed(seed: str) -> tuple[int, ...]:
    return tuple(shuffled(DECK, seed, 1))


class KlondikeKind(GameKind):
    name = "klondike"
    title = "Klondike"
    aliases = ("solitaire",)
    rule_options = OPTIONS
    takes_adjustments = True
    plain_moves = frozenset(MOVES)
    quick_help = board.QUICK_HELP
    rules_page = board.RULES_PAGE
    lost_means = "a dead end, where no move can make progress"
    difficulties = ("easy", "medium", "hard")
    opening_cards = "the seven face-up cards, from left to right"

    deck_from_seed = staticmethod(_deck_from_seed)
    settle_rules = staticmethod(settle)
    describe_rules = staticmethod(describe)
    read_move = staticmethod(notation.read_move)
    draw_board = staticmethod(board.draw)
    changes = staticmethod(board.changes)
    describe_move = staticmethod(board.describe_move)
    seen_lines = staticmethod(board.seen_lines)

    felt = on_first_use(".felt", "KlondikeFelt")
    primer = on_first_use(".primer", "PRIMER")
    board_in_words = on_first_use(".words", "board_in_words")
    changes_in_words = on_first_use(".words", "changes_in_words")
    picture = on_first_use(".picture", "lay_out")
    seen = on_first_use(".real_cards.table", "seen")
    sample = on_first_use(".real_cards.table", "sample")
    other_readings = on_first_use(".replay_checks", "other_readings")
    cards_played = on_first_use(".replay_checks", "cards_played")
    write_position = on_first_use(".real_cards.table", "present_position")
    in_hindsight = on_first_use(".real_cards.table", "in_hindsight")
    exchange = on_first_use(".exchange.deals", "EXCHANGE")
    solve = on_first_use(".solver.goals", "solve")
    is_search_compiled = on_first_use(".solver.goals", "is_compiled")
    hint = on_first_use(".coach.hints", "advise")
    review = on_first_use(".coach.review", "review")
    judge_move = on_first_use(".coach.grading", "judge_move")
    puzzle_setter = on_first_use(".coach.puzzles", "PUZZLE_SETTER")
    has_difficulty = on_first_use(".coach.difficulty", "has_difficulty")

    def start(self, deal: Deal) -> Klondike:
        if deal.deck is None:
            from .real_cards.table import start

            return start(deal)
        return notation.TypedKlondike(deal.deck, Rules.from_values(deal.rules))

    def read_position(self, text: str, chosen: RuleValues) -> Deal:
        from .real_cards.table import deal_from_text

        return deal_from_text(self, text, chosen)

    def implied_rule(self, chosen: RuleValues) -> tuple[str, str] | None:
        cause = why_waste_is_implied(chosen)
        return ("stock", cause) if cause else None

    def tip(self, rules: RuleValues) -> str:
        return board.WINDOWS_TIP if rules["stock"] == "cycle" else ""

    def describe_ending(self, game: Game) -> str:
        if game.status == "won":
            return f"You won: all 52 cards are home. Score: {game.score}."
        return f"Dead end: no sequence of moves makes progress any more. Score: {game.score}."

    def score_parts(self, game: Game) -> list[ScorePart]:
        return self.start(game.deal).score_parts(game.moves, game.adjustments)

    def can_find_best_score(self, rules: RuleValues) -> bool:
        return rules["scoring"] in ("standard", "vegas")

    def is_played_for_score(self, rules: RuleValues) -> bool:
        return rules["scoring"] == "vegas"


KIND = KlondikeKind()
