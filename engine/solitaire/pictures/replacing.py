"""Which files a picture or a page may take the place of without being asked to."""

from solitaire.core.errors import UnreadableError
from solitaire.replay.errors import WouldReplaceError
from solitaire.replay.plain_files import read_text

from .drawing import is_picture
from .rendering import is_page


def check_replaceable(path: str) -> None:
    """Raise `WouldReplaceError` unless the file is empty or is one that can be drawn again."""
    try:
        text = read_text(path)
        is_replaceable = not text or is_picture(text) or is_page(text)
    except UnreadableError:
        is_replaceable = False
    if not is_replaceable:
        raise WouldReplaceError("this file is not a picture or a page that solitaire wrote", file=path)
