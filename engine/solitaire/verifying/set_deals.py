"""The deals that games must be played on, as `--like` names them."""

import os
import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from solitaire.core.deal import Deal, deal_key
from solitaire.core.errors import SolitaireError, StorageError, UsageError
from solitaire.replay.files import StrPath, load

from .finding import ReplayFiles, as_paths

_CLOSED_FOLDER = "closed"


class SetDeal(NamedTuple):
    """It is named after its file, and `closed` if that lies in a folder called closed."""

    deal: Deal
    name: str
    closed: bool


def read_set_deals(like: StrPath | Iterable[StrPath]) -> list[SetDeal]:
    """Raises `UsageError` for a faulty file or an empty folder, and `StorageError` for a missing one."""
    distinct: dict[object, SetDeal] = {}
    for path in as_paths(like):
        for set_deal in _deals_under(path):
            # A deal that was copied to the closed folder, and not moved there, is closed too.
            if set_deal.closed or deal_key(set_deal.deal) not in distinct:
                distinct[deal_key(set_deal.deal)] = set_deal
    return list(distinct.values())


def natural_order(name: str) -> str:
    """Padding the numbers puts week-2 before week-10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), name)


def _deals_under(path: str) -> list[SetDeal]:
    found = ReplayFiles(path)
    # With nothing to match, every replay would pass.
    if not found.files:
        raise UsageError(f"nothing to match: {found.nothing_found([path]).message}")
    deals = [_set_deal(file, path if os.path.isdir(path) else os.path.dirname(file)) for file in found.files]
    return sorted(deals, key=lambda set_deal: natural_order(set_deal.name))


def _set_deal(file: str, top: str) -> SetDeal:
    """Closing a deal changes neither its name nor its place among the others."""
    inside = PurePath(file).relative_to(top)
    folders = [folder for folder in inside.parent.parts if folder.lower() != _CLOSED_FOLDER]
    closed = _CLOSED_FOLDER in map(str.lower, [PurePath(top).name, *inside.parent.parts])
    return SetDeal(_deal_in(file), "/".join([*folders, inside.stem]), closed)


def _deal_in(path: str) -> Deal:
    """A fault in this file is bad usage, and not a failed entry."""
    try:
        return load(path).game.deal
    except StorageError:
        raise
    except SolitaireError as error:
        message = f"the replay to match must be one valid replay: {error.message}"
        raise UsageError(message, file=path, line=error.line, column=error.column) from None
