"""A position or a deal that was given where a replay belongs."""

import re

from solitaire.games import looks_like_cards

from .syntax.documents import Document

_REPLAY_KEY = r"""(?m)(?:^|[{,]) *["']?(?:game|seed|moves)["']? *:"""


def check_is_no_deal(document: Document) -> None:
    """For a document that is unreadable as a replay, since a YAML error would only mislead."""
    if not re.search(_REPLAY_KEY, document.text) and looks_like_cards(document.text):
        raise document.unreadable(
            "this is a position or a deal, not a replay: give it to --deal, as in 'solitaire hint --deal "
            "FILE'. solve, play and new take that too",
            0,
        )
