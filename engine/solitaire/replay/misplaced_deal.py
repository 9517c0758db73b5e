"""A position or a deal that was given where a replay belongs."""

import re

from solitaire.games import looks_like_cards

from .syntax.documents import Document

_REPLAY_KEY = re.compile(r"""(?:^|[{,]) *["']?(?:game|seed|moves)["']? *:""", re.MULTILINE)


def check_is_no_deal(document: Document) -> None:
    """For a document that is unreadable as a replay, since a YAML error would only mislead."""
    if not _REPLAY_KEY.search(document.text) and looks_like_cards(document.text):
        raise document.unreadable(
            "this is a position or a deal, not a replay: give it to --deal, as in 'solitaire hint --deal "
            "FILE'. solve, play and new take that too",
            0,
        )
