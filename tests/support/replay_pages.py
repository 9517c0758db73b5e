"""What the tests of the replay page share."""

from dataclasses import dataclass
from pathlib import Path

import solitaire
from solitaire.core.cards import RANKS
from solitaire.core.review import Analysis, Story
from tests.support.vectors import REPLAYS

KLONDIKE = REPLAYS / "klondike-waste-draw-3-win.yaml"
SUPERSTITION = REPLAYS / "superstition-complete.yaml"
PHONE = {"width": 375, "height": 664, "is_phone": True}

# The cards whose rank a viewer can see, column by column, asked of the browser point by point.
READABLE_CARDS = """() => [...document.querySelectorAll('.card .face')]
    .filter((face) => getComputedStyle(face).visibility === 'visible')
    .map((face) => ({face, box: face.parentNode.getBoundingClientRect()}))
    .filter(({face, box}) => {
        const found = document.elementsFromPoint(box.x + box.width * 0.19, box.y + box.width * 0.19);
        return found.find((element) => element.matches('.card')) === face.parentNode;
    })
    .sort((one, other) => one.box.x - other.box.x || one.box.y - other.box.y)
    .map(({face}) => face.querySelector('use').getAttribute('href').slice(-2))"""


@dataclass(frozen=True, kw_only=True)
class _FixedReview(Analysis):
    said: list
    losing_move: int | None
    stuck: tuple | None = None

    def _remarks(self):
        return self.said

    def stuck_cards(self):
        return self.stuck or super().stuck_cards()

    def _looking_back(self):
        why = ["QC never moves."] if self.stuck else []
        return [f"The win slipped away at move {self.losing_move}.", *why] if self.losing_move else why


def fixed_review(game, remarks=(), chances=None, measure="win_chance", losing_move=None, luck_at=(), **more):
    """A review of a game or a file that says what it is told to, whatever the coach thinks.

    Only the moves in `luck_at` can be swings of luck.
    """
    game = solitaire.load(game).game if isinstance(game, Path) else game
    chances = chances or [0.5] * (game.move_count + 1)
    stories = {number: Story("a move", "the 8D") for number in luck_at}
    totals = {
        "costs": [0] * (len(chances) - 1),
        "_game": game,
        "mistakes": [],
        "score": game.score,
        "par": None,
    }
    totals |= {"_stories": stories, "_least_swing": 0.1, **more}
    return _FixedReview(said=remarks, chances=chances, measure=measure, losing_move=losing_move, **totals)


def on_show(view):
    if "places" in view:
        placed = [place[role] for place in view["places"] for role in ("ace", "component", "fate")]
        return set(filter(None, [*placed, view["fate"]]))
    home = [RANKS[height - 1] + suit for suit, height in view["foundations"].items() if height]
    return {*home, *view["turned"], *(card for pile in view["piles"] for card in pile["up"])}


def shown_move(page):
    return int(page.input_value("#slider"))
