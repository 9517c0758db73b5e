"""The SVG pictures in the docs. To draw them again: python -m tests.support.doc_images"""

import solitaire
from solitaire import pictures
from tests.support.vectors import REPLAYS, ROOT

# Each picture's replay, and the move after which it is taken.
BOARDS = {
    ROOT / "docs/images/superstition.svg": ("superstition-complete.yaml", 12),
}


def picture(path):
    name, move_count = BOARDS[path]
    return pictures.svg(solitaire.load(REPLAYS / name).game.at(move_count))


if __name__ == "__main__":
    for path in BOARDS:
        path.write_text(picture(path), encoding="utf-8")
