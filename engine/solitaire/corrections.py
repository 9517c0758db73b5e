"""Correcting a card that was named wrongly, in a game with real cards or from a typed position."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solitaire.core.cards import CARD_PATTERN, NAMES, card_words, label, read_card, split_names, without_names
from solitaire.core.errors import IllegalMoveError, UnreadableError, UsageError
from solitaire.core.game import Game, legal_part, steps
from solitaire.core.style import Style
from solitaire.core.text import counted, listed
from solitaire.replay.model import Replay

_EXAMPLE = "give the card as you named it, then as it really is, like 'correct 9c 9s'"
_AT_MOVE = re.compile(r"\bat\s+(?:move\s+)?([0-9]{1,6})\s*$", re.IGNORECASE)
_BETWEEN_CARDS = re.compile(r"[=>-]|\b(?:to|is)\b", re.IGNORECASE)
_MOST_CHANGES_TOLD = 5


class MovesWouldBeLostError(IllegalMoveError):
    """A correction makes a later move illegal."""


class _Naming(NamedTuple):
    """A card's name as it was given in a move. Move 0 is the opening cards."""

    move: int
    card: int

    @property
    def where(self) -> str:
        return f"in move {self.move}" if self.move else "at the start"


# The true card of each naming that was wrong.
_Changes = dict[_Naming, int]


class _Attempt(NamedTuple):
    """The game with some changes, as far as its moves are legal. `obstacle` refuses the next one."""

    game: Game
    changes: _Changes
    obstacle: IllegalMoveError | None


def correct(replay: Replay, text: str, *, force: bool = False) -> list[str]:
    """Correct names, as in "9c 9s" or "4c 4s at 0", and return sentences that tell all that this changed.

    Raises `MovesWouldBeLostError` if a later move becomes illegal. With `force`, that move and the rest are
    taken back, and count as undos. Raises `UsageError` or `UnreadableError` for what can't be corrected.
    """
    game = replay.game
    if game.start_position is None:
        raise UsageError("this game knows its own cards, so it has no named card to correct")
    namings = list(_namings(game))
    asked = _read_changes(text, namings)
    attempt = _best_attempt(game, asked, namings)
    lost = game.moves[attempt.game.move_count :]
    if attempt.obstacle and not force:
        changes = (f"{label(naming.card)} as {label(right)}" for naming, right in attempt.changes.items())
        raise MovesWouldBeLostError(
            f"with {listed(changes, 'and')}, the game would stop at {attempt.obstacle.message}. "
            "If another card is wrong too, correct both in one line. "
            f"Otherwise {counted(len(lost), 'move')} must be taken back",
            move=attempt.obstacle.move,
        )
    sentences = [*_changes_in_words(asked, attempt.changes, namings), *_other_effects(game, attempt)]
    if attempt.obstacle:
        sentences.append(f"The game stops at {attempt.obstacle.message}.")
        sentences.append(f"Taken back: {' '.join(_texts(game, attempt.changes)[-len(lost) :])}")
    elif attempt.game.score != game.score:
        sentences.append(f"The score is {attempt.game.score}, not {game.score}.")
    replay.game = attempt.game
    replay.undos += len(lost)
    return sentences


def _namings(game: Game) -> Iterator[_Naming]:
    for name in re.findall(CARD_PATTERN, game.start_position or ""):
        yield _Naming(0, read_card(name))
    for number, move in enumerate(game.moves, start=1):
        yield from (_Naming(number, card) for card in split_names(move)[1])


def _read_changes(text: str, namings: list[_Naming]) -> _Changes:
    at = _AT_MOVE.search(text)
    words = card_words(_BETWEEN_CARDS.sub(" ", text[: at.start()] if at else text))
    if not words or len(words) % 2:
        raise UsageError(_EXAMPLE)
    cards = [read_card(word) for word in words]
    changes: _Changes = {}
    for wrong, right in zip(cards[::2], cards[1::2], strict=True):
        naming = _naming_of(wrong, int(at[1]) if at else None, namings)
        if wrong == right:
            raise UsageError(f"{label(wrong)} is given twice: {_EXAMPLE}")
        if naming in changes:
            raise UsageError(f"{label(wrong)} is corrected twice")
        changes[naming] = right
    return changes


def _naming_of(card: int, move: int | None, namings: list[_Naming]) -> _Naming:
    """A card that is shuffled in again is named again. Unless `move` says which, the latest is meant."""
    found = [naming for naming in namings if naming.card == card]
    if not found:
        raise UsageError(f"{label(card)} has not been named: {_EXAMPLE}")
    if move is None:
        return found[-1]
    if _Naming(move, card) not in found:
        places = listed((naming.where for naming in found), "and")
        raise UsageError(f"{label(card)} was named {places}, not {_Naming(move, card).where}")
    return _Naming(move, card)


def _best_attempt(game: Game, asked: _Changes, namings: list[_Naming]) -> _Attempt:
    """The changes alone if all moves stand. Otherwise, whatever keeps the most moves."""
    attempts, refusals = [], []
    for changes in (asked, *_with_swaps(asked, namings)):
        try:
            attempts.append(_tried(game, changes))
        except UnreadableError as error:
            refusals.append(error)
            continue
        if attempts[-1].obstacle is None:
            break
    if not attempts:
        raise UnreadableError(f"with that correction, {refusals[0].message}")
    return max(attempts, key=lambda attempt: attempt.game.move_count)


def _with_swaps(asked: _Changes, namings: list[_Naming]) -> Iterator[_Changes]:
    """Where a true card has been named elsewhere, the two were most likely mixed up."""
    swaps: _Changes = {}
    for wrong, right in asked.items():
        rivals = [naming for naming in namings if naming.card == right and naming not in asked]
        rivals.sort(key=lambda rival: abs(rival.move - wrong.move))
        yield from (asked | {rival: wrong.card} for rival in rivals)
        swaps |= dict.fromkeys(rivals[:1], wrong.card)
    if len(swaps) > 1:
        yield asked | swaps


def _texts(game: Game, changes: _Changes) -> list[str]:
    """The position and then each move, with the true names."""

    def renamed(number: int, names: str) -> str:
        def true_name(name: re.Match[str]) -> str:
            card = read_card(name[0])
            return NAMES[changes.get(_Naming(number, card), card)]

        return re.sub(CARD_PATTERN, true_name, names)

    return [renamed(*numbered) for numbered in enumerate([game.start_position or "", *game.moves])]


def _tried(game: Game, changes: _Changes) -> _Attempt:
    position, *moves = _texts(game, changes)
    deal = game.kind.read_position(position, game.deal.rules)
    corrected, obstacle = legal_part(deal, moves, game.adjustments)
    return _Attempt(corrected, changes, obstacle)


def _changes_in_words(asked: _Changes, made: _Changes, namings: list[_Naming]) -> Iterator[str]:
    for naming, right in made.items():
        change = f"{label(naming.card)}, named {naming.where}, is now {label(right)}"
        yield f"{change}." if naming in asked else f"The two change places: {change}."
    for naming, right in asked.items():
        others = [other for other in namings if other.card == naming.card and other not in made]
        if others:
            places = listed((other.where for other in others), "and")
            line = f"correct {label(naming.card)} {label(right)} at {others[-1].move}".lower()
            yield f"{label(naming.card)} stays as it was named {places}. To change that too: {line}"


def _other_effects(game: Game, attempt: _Attempt) -> Iterator[str]:
    """Moves that are still legal, but no longer do what the player was told."""
    labels = {label(naming.card): label(right) for naming, right in attempt.changes.items()}
    changed = []
    for number, (old, new) in enumerate(zip(_in_words(game), _in_words(attempt.game), strict=False), start=1):
        if new not in (old, re.sub(CARD_PATTERN, lambda card: labels.get(card[0], card[0]), old)):
            changed.append(f"Move {number} is now: {new}.")
    yield from changed[:_MOST_CHANGES_TOLD]
    if len(changed) > _MOST_CHANGES_TOLD:
        yield f"So on for {counted(len(changed) - _MOST_CHANGES_TOLD, 'later move')}."


def _in_words(game: Game) -> Iterator[str]:
    for move, (_, before) in zip(game.moves, steps(game), strict=False):
        yield game.kind.describe_move(before.position, without_names(move), Style())
