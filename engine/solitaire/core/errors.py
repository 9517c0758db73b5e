"""Every error that input can cause. `kind` is the word that `--json` reports."""

from typing import Any, ClassVar, Literal, NamedTuple, Self, TypedDict

# The kind of slip that makes a replay fail.
Cause = Literal["rules", "turn-over", "deck-order", "status"]


class ScorePart(TypedDict):
    """One kind of event in a game, how often it happened, and the points of all those times together."""

    event: str
    count: int
    points: int


class BoardBefore(NamedTuple):
    """The last legal board of a failed replay: which replay of its file, and after how many moves."""

    document: int
    move_count: int


class SolitaireError(Exception):
    """An error with a cause a user can act on, and its place where that is known (counted from 1).

    A failed replay has a `cause` if it would hold but for one slip, and `score_parts` if its score is wrong.
    """

    kind: ClassVar[str]
    cause: Cause | None = None
    score_parts: list[ScorePart] | None = None
    board_before: BoardBefore | None = None

    def __init__(
        self,
        message: str,
        *,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        move: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        # The message without the number and the word of its move.
        self.reason = message
        self.file = file
        self.line = line
        self.column = column
        self.move = move

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part is not None)
        return f"{place}: {self.message}" if place else self.message

    def to_dict(self) -> dict[str, Any]:
        """The error as `--json` prints it."""
        place = {"file": self.file, "line": self.line, "column": self.column, "move": self.move}
        parts = None if self.score_parts is None else [dict(part) for part in self.score_parts]
        details = place | {"cause": self.cause, "score_parts": parts}
        known = {key: value for key, value in details.items() if value is not None}
        return {"kind": self.kind, "message": self.message, **known}

    def in_move(self, number: int, token: str) -> Self:
        self.move = number
        self.reason = self.message
        self.message = f"move {number} ({token}): {self.message}"
        return self


class UnreadableError(SolitaireError):
    """A file or a move can't be parsed."""

    kind = "unreadable"


class PositionError(UnreadableError):
    """A typed position is wrong. `label`, such as "3" or "stock", lets a reader point at its line."""

    label: str | None = None

    @classmethod
    def about(cls, label: str | None, message: str) -> Self:
        error = cls(message)
        error.label = label
        return error


class IllegalMoveError(SolitaireError):
    """A move breaks a rule."""

    kind = "illegal"


class NamesNeededError(IllegalMoveError):
    """A move at a real table shows cards that it does not name.

    `shows` says what the move does, such as "turns up a card in pile 4", and `count` how many names it lacks.
    """

    shows: str = ""
    count: int = 0
    # The typed line, cut where the missing names belong.
    around: tuple[str, str] = ("", "")

    def line_with(self, names: str) -> str:
        """The refused line with these names added, to be tried again. They may have spaces between them."""
        before, after = self.around
        return before + "".join(names.replace(",", " ").split()) + after


class ClaimError(SolitaireError):
    """A replay's `result` is not what its moves give."""

    kind = "claim"


class RequirementError(SolitaireError):
    """A game falls short of what was demanded of it."""

    kind = "requirement"


class UndecidedError(RequirementError):
    """A search reached its limits before it could tell whether a demand is met."""


class UsageError(SolitaireError):
    """An argument is wrong."""

    kind = "usage"


class RuleError(UsageError):
    """A rule option is wrong. `rule` lets a reader point at its line."""

    rule: str = ""

    @classmethod
    def about(cls, rule: str, message: str) -> Self:
        error = cls(message)
        error.rule = rule
        return error


class StorageError(SolitaireError):
    """A file can't be found, read or written."""

    kind = "io"


class UnfinishedError(StorageError):
    """Long work was ended by a failed write or a lost worker. `result` is what it had found by then."""

    result: Any = None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during long work. `result` is what it had found by then."""

    def __init__(self, result: object) -> None:
        super().__init__(result)
        self.result: Any = result

    def __str__(self) -> str:
        return "interrupted"
