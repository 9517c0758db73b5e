"""An arena's result as text."""

from collections import Counter
from collections.abc import Iterator

from solitaire import Arena
from solitaire.core.text import counted, printable
from solitaire.services.playing import catalog

from .tables import table


def as_text(arena: Arena) -> str:
    heading = f"{catalog.about(arena.game).heading(arena.rules)}: {counted(len(arena.seeds), 'deal')}"
    if not arena.bots:
        return f"{heading}\nNo game was finished."
    # Commands can be long, so the tables call the bots by number.
    numbers = {bot.name: number for number, bot in enumerate(arena.bots, start=1)}
    names = [f"Bot {number}: {printable(name)}" for name, number in numbers.items()]
    parts = ["\n".join([heading, *names]), _bots_table(arena)]
    if arena.differences:
        parts.append(_differences_table(arena, numbers))
    parts.append("In brackets: 95 % intervals.")
    if forfeits := list(_forfeit_lines(arena)):
        parts.append("\n".join(forfeits))
    return "\n\n".join(parts)


def _bots_table(arena: Arena) -> str:
    rows = [
        (
            number,
            bot.played,
            bot.won,
            _figure(bot.win_rate, bot.win_interval, ".1f", scale=100),
            _figure(bot.mean_score, bot.score_interval, ".1f"),
            bot.forfeits,
        )
        for number, bot in enumerate(arena.bots, start=1)
    ]
    return table(("bot", "played", "won", "won, %", "mean score", "forfeits"), rows)


def _differences_table(arena: Arena, numbers: dict[str, int]) -> str:
    rows = [
        (
            f"bot {numbers[gap.first]} - bot {numbers[gap.second]}",
            _figure(gap.win_rate, gap.win_interval, "+.1f", scale=100),
            _figure(gap.mean_score, gap.score_interval, "+.1f"),
        )
        for gap in arena.differences
    ]
    return table(("paired difference", "won, %", "mean score"), rows)


def _figure(value: float, interval: list[float] | None, style: str, scale: int = 1) -> str:
    text = f"{value * scale:{style}}"
    return f"{text} ({interval[0] * scale:{style}} to {interval[1] * scale:{style}})" if interval else text


def _forfeit_lines(arena: Arena) -> Iterator[str]:
    """The first game of each kind, with the seed that it takes to play it again."""
    for number, bot in enumerate(arena.bots, start=1):
        for fault, count in Counter(game.forfeit for game in bot.games if game.forfeit).items():
            first = next(game for game in bot.games if game.forfeit == fault)
            yield f"Bot {number} forfeited {counted(count, 'game')} ({fault}), first on deal {first.deal}:"
            yield f"  {printable(first.reason or '')}"
            yield f"  seed {printable(arena.seeds[first.deal - 1])}"
