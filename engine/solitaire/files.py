"""Reading and writing files with the care that replays get, and the errors that have a known way out."""

from .replay.errors import SeveralReplaysError, StaleClaimError, WouldReplaceError
from .replay.replacing import check_replaceable
from .services.common.plain_files import REPLAY_SUFFIXES, check_writable, input_lines, read_text, write_text

__all__ = [
    "REPLAY_SUFFIXES",
    "SeveralReplaysError",
    "StaleClaimError",
    "WouldReplaceError",
    "check_replaceable",
    "check_writable",
    "input_lines",
    "read_text",
    "write_text",
]
