"""The player's side of a game."""

import json
from dataclasses import dataclass
from typing import Any

_ENCODER = json.JSONEncoder(check_circular=False)


@dataclass(frozen=True, repr=False)
class Observation:
    """All that a player with a perfect memory knows, and nothing else. Get it from `Game.observe`.

    It can't be changed: each list or dict that it hands out is a new one. It has no seed, and no status
    either, because whether a game is lost can depend on stock cards that were never shown.
    """

    # Held as JSON text, which makes it immutable all the way down, hashable and cheap to send.
    _json: str

    def __repr__(self) -> str:
        return f"<Observation {self.game} score={self.score} move_count={self.move_count} legal={self.legal}>"

    def to_dict(self) -> dict[str, Any]:
        """Every attribute, as plain data."""
        data: dict[str, Any] = json.loads(self._json)
        return data

    @property
    def game(self) -> str:
        return str(self.to_dict()["game"])

    @property
    def rules(self) -> dict[str, str | int]:
        return dict(self.to_dict()["rules"])

    @property
    def board(self) -> dict[str, Any]:
        """What is on show now: the same as `Game.view()`."""
        return dict(self.to_dict()["board"])

    @property
    def seen(self) -> dict[str, Any]:
        """What was shown earlier, such as the order of the stock. None stands for a card never shown."""
        return dict(self.to_dict()["seen"])

    @property
    def legal(self) -> list[str]:
        return list(self.to_dict()["legal"])

    @property
    def moves(self) -> list[str]:
        return list(self.to_dict()["moves"])

    @property
    def move_count(self) -> int:
        return int(self.to_dict()["move_count"])

    @property
    def score(self) -> int:
        return int(self.to_dict()["score"])


def observation_of(data: dict[str, Any]) -> Observation:
    return Observation(_ENCODER.encode(data))


def as_json(observation: Observation) -> str:
    return observation._json
