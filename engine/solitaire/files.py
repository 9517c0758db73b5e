"""Kept for older programs: reading and writing plain files, and errors that have a known way out."""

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
