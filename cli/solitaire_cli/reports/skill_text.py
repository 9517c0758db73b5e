"""A player's skill under one set of rules, as text."""

import textwrap

from solitaire.core.advice import Measure
from solitaire.core.review import MAX_REVIEWED_MOVES
from solitaire.core.text import counted
from solitaire.progress import LATEST_GAMES, Period, Skill

_MOST_KINDS = 4
_WIDTH = 77
_TRENDS = {
    "better": "You are getting better: that gap is too wide for chance.",
    "worse": "You have been giving up more: that gap is too wide for chance.",
    "unclear": "These games show no clear trend.",
    None: f"A trend needs {2 * LATEST_GAMES} reviewed games.",
}


def skill_lines(skill: Skill, ruled_out: str) -> list[str]:
    """`ruled_out` names the help that the games are known not to have had."""
    lines = []
    if skill.mean_cost is not None and skill.mean_blunders is not None:
        whole = Period(skill.reviewed, skill.mean_cost, skill.mean_blunders)
        aim = "your chance to win" if skill.measure == "win_chance" else "your expected score"
        lines.append(f"Skill: what your moves gave up of {aim}, per game.")
        periods = {f"{counted(skill.reviewed, 'game')} without {ruled_out}": whole}
        if skill.latest and skill.earlier:
            periods[f"the last {skill.latest.reviewed}"] = skill.latest
            periods[f"the {skill.earlier.reviewed:,} before"] = skill.earlier
        lines += _period_rows(periods, skill.measure)
        if skill.earlier:
            lines.append(f"  {_TRENDS[skill.trend]}")
    if skill.kinds:
        lines.append("Your commonest errors:")
    for kind in skill.kinds[:_MOST_KINDS]:
        cost = _points(kind.cost, skill.measure, digits=0 if skill.measure == "win_chance" else 1)
        line = f"{kind.description}: {counted(kind.count, 'time')}, {cost}"
        lines += textwrap.wrap(line, _WIDTH, initial_indent="  ", subsequent_indent="    ")
    if skill.too_long:
        games = counted(skill.too_long, "game")
        lines.append(f"Skill leaves out {games} of over {MAX_REVIEWED_MOVES:,} moves, too long to review.")
    return lines


def _period_rows(periods: dict[str, Period], measure: Measure) -> list[str]:
    costs = [_points(period.mean_cost, measure, digits=1) for period in periods.values()]
    name_width, cost_width = max(map(len, periods)), max(map(len, costs))
    return [
        f"  {name:<{name_width}}  {cost:>{cost_width}}  {period.mean_blunders:.1f} blunders"
        for (name, period), cost in zip(periods.items(), costs, strict=True)
    ]


def _points(cost: float, measure: Measure, *, digits: int) -> str:
    return f"{100 * cost if measure == 'win_chance' else cost:,.{digits}f} points"
