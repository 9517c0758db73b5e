"""What the tests of the replay page share."""

from dataclasses import dataclass, field

from solitaire.core.cards import RANKS
from solitaire.core.extras import advice
from solitaire.core.extras.advice import Analysis
from tests.support.vectors import REPLAYS

KLONDIKE = REPLAYS / "klondike-waste-draw-3-win.yaml"
SUPERSTITION = REPLAYS / "superstition-complete.yaml"
PHONE = {"width": 390, "height": 664, "has_touch": True, "is_mobile": True}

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


@dataclass(frozen=True)
class Remark(advice.Remark):
    grade: str | None = None
    hindsight: list = field(default_factory=list)
    hindsight_text: str = ""


@dataclass(frozen=True)
class FixedReview(Analysis):
    """It says what a test tells it to, so that the test holds whatever the coach thinks."""

    said: list = field(default_factory=list)
    chances: list = field(default_factory=list)
    measure: str = "win_chance"
    losing_move: int | None = None

    def remarks(self, *, unicode=False):
        return self.said

    def _summary(self):
        return [f"The win slipped away at move {self.losing_move}."] if self.losing_move else []


def on_show(view):
    if "places" in view:
        placed = [place[role] for place in view["places"] for role in ("ace", "component", "fate")]
        return set(filter(None, [*placed, view["fate"]]))
    home = [RANKS[height - 1] + suit for suit, height in view["foundations"].items() if height]
    return {*home, *view["turned"], *(card for pile in view["piles"] for card in pile["up"])}


def shown_move(page):
    return int(page.input_value("#slider"))
