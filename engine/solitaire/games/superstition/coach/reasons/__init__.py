"""Why one Superstition move is worse than another, by the figures that differ between the two."""

from solitaire.core.review import Reason

from ..sight import SuperstitionSight
from .discards import why_discard_is_worse
from .placements import why_placement_is_worse

MISTAKE_KINDS = {
    "ended-game": "turning an ace a second time",
    "risked-ace": "risking an ace that has already turned",
    "missed-match": "passing up a match",
    "missed-point": "falling short with a Fate that could score",
    "spent-match": "using up a Component that a later Fate could match",
    "spent-low-card": "using up a Component that is easy to beat",
    "discarded-partners": "discarding cards that were likely to match",
    "kept-strays": "keeping cards that were unlikely to match",
    "other": "other errors",
}


def why_better(sight: SuperstitionSight, played: str, better: str) -> Reason:
    why_worse = why_discard_is_worse if sight.phase == "discard" else why_placement_is_worse
    return why_worse(sight, played, better)
