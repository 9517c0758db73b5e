"""Giving a hint: counting it in the file, and wording it."""

from typing import Any

from solitaire.core.advice import Choice, Hint
from solitaire.games.superstition.notation import DISCARDS
from solitaire.services import coaching as games

from ..saved_game import SavedGame
from ..searching import warn_if_slow
from ..tables import table


def give_hint(saved: SavedGame, effort: float = 1) -> Hint:
    warn_if_slow()
    while True:
        # Thinking happens outside the lock. If the game moved on meanwhile, the hint is out of date.
        game = saved.game
        hint = games.hint(game, effort)
        with saved.editing() as replay:
            if (replay.game.deck, replay.game.seed, replay.game.moves) == (game.deck, game.seed, game.moves):
                replay.hints += bool(hint.moves)
                return hint


def hint_text(hint: Hint) -> str:
    if not hint.moves:
        return hint.reason
    text = f"{' '.join(hint.moves)}: {hint.reason}"
    if hint.choices:
        is_discard = hint.moves[0] in DISCARDS
        rows = [
            (choice.move, expected_text(choice), f"{'~' * is_discard}{choice.risk:.0%}")
            for choice in hint.choices
        ]
        is_exact = all(choice.is_exact for choice in hint.choices)
        when = "next" if is_discard else "this"
        text += f"\n\n{table(('choice', 'expected', 'risk'), rows)}\n"
        text += f"expected: the final score. risk: an ace turns twice {when} round.\n"
        text += "These figures are exact." if is_exact else "~ marks an estimate."
    return text


def hint_data(hint: Hint) -> dict[str, Any]:
    return {
        "moves": hint.moves,
        "reason": hint.reason,
        "choices": [choice_data(choice) for choice in hint.choices],
    }


def choice_data(choice: Choice) -> dict[str, Any]:
    return {
        "move": choice.move,
        "expected_score": round(choice.expected_score, 6),
        "risk": round(choice.risk, 6),
        "exact": choice.is_exact,
    }


def expected_text(choice: Choice) -> str:
    return f"{'' if choice.is_exact else '~'}{choice.expected_score:.2f}"
