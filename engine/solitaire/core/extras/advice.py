"""What a hint and a review consist of. Each game adds its own fields and wording."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal

from ..errors import UsageError
from ..protocol import RuleValues, Style
from ..results import Result

NOTHING_LEFT = "nothing useful is left"
TEXT_WIDTH = 79

_CARD_LABEL = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")
_SHORTEST_COUNTED_RUN = 4


@dataclass(frozen=True)
class Hint(Result):
    """No moves means that there is nothing to advise. `choices` were weighed, the advised one first."""

    moves: list[str]
    reason: str
    choices: Sequence[Any] = field(default_factory=list)

    def headline(self, *, color: bool = False, unicode: bool = False, count_runs: bool = False) -> str:
        """The moves and the reason, on one line. With `count_runs`, five turns read `d (5 times)`."""
        reason = with_styled_cards(self.reason, Style(color, unicode))
        if not self.moves:
            return reason
        return f"{moves_text(self.moves, count_runs=count_runs)}: {reason}"

    def text(self, *, color: bool = False, unicode: bool = False, count_runs: bool = False) -> str:
        """The hint as `solitaire hint` prints it: the headline, and then any choices."""
        return self.headline(color=color, unicode=unicode, count_runs=count_runs)


@dataclass(frozen=True)
class Remark(Result):
    """What a review says about one move. Moves are counted from 1.

    A `mistake` was clearly worse than another move, by what the player had seen. An `unlucky` move was
    sound, and lost the game all the same. A `risk` could have lost the game, and did not.
    `better` are moves to make in its place, if there are any.
    """

    move: int
    kind: Literal["mistake", "unlucky", "risk"]
    text: str
    better: list[str]


@dataclass(frozen=True)
class Analysis(Result):
    """A review of a game. Its attributes are that game's keys of `solitaire analyze --json`."""

    @property
    def is_complete(self) -> bool:
        """False if a search reached its limits and left something open."""
        return True

    @property
    def retry_at(self) -> int | None:
        """How many moves to keep in order to try the most telling decision again, if there is one."""
        return None

    def remarks(self, *, unicode: bool = False) -> list[Remark]:
        """The moves that deserve a word, in the order played. No move has two remarks."""
        return []

    def text(self, *, color: bool = False, unicode: bool = False) -> str:
        """The review as `solitaire analyze` prints it."""
        raise NotImplementedError

    def _summary(self) -> list[str]:
        """What a page says of the game as a whole, in short paragraphs."""
        return []

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def check_rules_are_known(rules: RuleValues, known: Mapping[str, Container[str | int]]) -> None:
    """Advice that ignored a rule would be silently wrong, so a coach refuses what it doesn't know."""
    for name, value in rules.items():
        if value not in known.get(name, ()):
            raise UsageError(f"the coach doesn't know the rule {name}: {value}")


def moves_text(moves: Sequence[str], *, count_runs: bool) -> str:
    words = []
    for move, run in groupby(moves):
        length = len(list(run))
        if count_runs and length >= _SHORTEST_COUNTED_RUN:
            words.append(f"{move} ({length} times)")
        else:
            words += [move] * length
    return " ".join(words)


def with_styled_cards(sentence: str, style: Style) -> str:
    """The sentence with each card, such as 10D, written as a board in this style writes it."""
    return _CARD_LABEL.sub(lambda card: style.card(card[0].replace("10", "T")), sentence)


def as_sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
