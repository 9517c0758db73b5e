"""What a review says of one move. Each remark can be read alone, as it is on a page."""

from solitaire.core.extras.advice import Remark, as_sentence

from .mistakes import BadLuck, Mistake, Risk

_NOTHING_BETTER = "A hint had nothing clearly better."
_LAYOUTS = "of the ways that the unseen cards could lie"


def about_mistake(mistake: Mistake) -> Remark:
    played = as_sentence(mistake.description)
    better = f"Better: {mistake.better_description}."
    if (mistake.better_share, mistake.played_share) == (1, 0):
        shares = "That keeps the game winnable, and the move played does not."
    else:
        shares = (
            f"That keeps the game winnable in {mistake.better_share:.0%} {_LAYOUTS}, "
            f"and the move played in {mistake.played_share:.0%}."
        )
    text = f"{played} {mistake.why} {better} {shares}"
    return Remark(mistake.move, "mistake", text, list(mistake.better_moves))


def about_risk(risk: Risk) -> Remark:
    odds = f"{_fall(risk)} Yours was still among them."
    return Remark(risk.move, "risk", f"{as_sentence(risk.description)} {odds} {_NOTHING_BETTER}", [])


def about_bad_luck(bad_luck: BadLuck) -> Remark:
    risk = bad_luck.risk
    odds = f"{_fall(risk)} Yours was no longer among them."
    if not risk.share_before:
        odds = "By what you had seen, a win was all but out of reach."
    defence = "A hint would have advised it too." if bad_luck.was_hinted else _NOTHING_BETTER
    return Remark(risk.move, "unlucky", f"{as_sentence(risk.description)} {odds} {defence}", [])


def _fall(risk: Risk) -> str:
    before, after = f"{risk.share_before:.0%}", f"{risk.played_share:.0%}"
    if before == after:
        return f"The game stayed winnable in about {after} {_LAYOUTS}."
    return f"The game was winnable in {before} {_LAYOUTS}, and after this move in {after}."
