"""An arena's result as text or CSV."""

from collections import Counter
from collections.abc import Iterator

from solitaire import Arena
from solitaire.bots.running import BotResult, Difference, against_the_leader
from solitaire.core.text import counted, printable, text_width
from solitaire.games import find_game

from .tables import Cell, csv_text, table

# With a longer name, the table would not fit in 80 columns.
_WIDEST_NAME = 20
_CSV_HEADERS = (
    *("rank", "name", "played", "won", "forfeits"),
    *("win_rate", "win_low", "win_high", "mean_score", "score_low", "score_high"),
    *("score_gap", "gap_low", "gap_high", "game"),
)


def as_text(arena: Arena) -> str:
    heading = f"{find_game(arena.game).heading(arena.rules)}: {counted(len(arena.seeds), 'deal')}"
    if not arena.bots:
        return f"{heading}\nNo game was finished."
    labels = {
        bot.name: printable(bot.name) if text_width(printable(bot.name)) <= _WIDEST_NAME else f"bot {number}"
        for number, bot in enumerate(arena.bots, start=1)
    }
    long_names = [f"{label}: {printable(name)}" for name, label in labels.items() if label != printable(name)]
    ranking = against_the_leader(arena)
    parts = [
        [heading, *long_names],
        [_ranking_table(ranking, labels)],
        list(_remarks(arena, ranking, labels)),
        list(_forfeit_lines(arena, labels)),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def as_csv(arena: Arena) -> str:
    rows = (
        (
            *(bot.rank, bot.name, bot.played, bot.won, bot.forfeits),
            *_csv_figure(bot.win_rate, bot.win_interval),
            *_csv_figure(bot.mean_score, bot.score_interval),
            *(_csv_figure(gap.mean_score, gap.score_interval) if gap else _csv_figure(0.0, None)),
            *(arena.game, *arena.rules.values()),
        )
        for bot, gap in against_the_leader(arena)
    )
    return csv_text((*_CSV_HEADERS, *arena.rules), rows)


def _csv_figure(value: float, interval: list[float] | None) -> list[Cell]:
    low, high = (round(end, 4) for end in interval) if interval else (None, None)
    return [round(value, 4), low, high]


def _ranking_table(ranking: list[tuple[BotResult, Difference | None]], labels: dict[str, str]) -> str:
    columns: dict[str, list[Cell]] = {
        "rank": [bot.rank for bot, _ in ranking],
        "bot": [labels[bot.name] for bot, _ in ranking],
        "won, %": [_share(bot.win_rate, bot.win_interval) for bot, _ in ranking],
        "mean score": [_mean(bot.mean_score, bot.score_interval) for bot, _ in ranking],
        "vs leader": [_mean(gap.mean_score, gap.score_interval) if gap else "" for _, gap in ranking],
        "forfeits": [bot.forfeits for bot, _ in ranking],
    }
    if len(ranking) == 1:
        del columns["rank"], columns["vs leader"]
    return table(list(columns), zip(*columns.values(), strict=True))


def _share(share: float, interval: list[float]) -> str:
    return f"{100 * share:.1f} ({100 * interval[0]:.0f}-{100 * interval[1]:.0f})"


def _mean(mean: float, interval: list[float] | None) -> str:
    return f"{mean:.1f} ± {interval[1] - mean:.1f}" if interval else f"{mean:.1f}"


def _remarks(
    arena: Arena, ranking: list[tuple[BotResult, Difference | None]], labels: dict[str, str]
) -> Iterator[str]:
    yield "Brackets and ± give 95 % intervals."
    gaps = [gap for _, gap in ranking if gap]
    if gaps:
        low, high = (100 * end for end in gaps[0].win_interval)
        yield (
            f"Wins of {labels[gaps[0].first]} vs the leader: "
            f"{100 * gaps[0].win_rate:+.1f} % of the deals ({low:+.1f} to {high:+.1f})."
        )
    if close := [labels[gap.first] for gap in gaps if not gap.score_interval or gap.score_interval[1] >= 0]:
        yield f"Too close to the leader's score to call: {', '.join(close)}."
    for bot in arena.bots:
        if bot.played < len(arena.seeds):
            yield f"{labels[bot.name]} played only {counted(bot.played, 'deal')}."


def _forfeit_lines(arena: Arena, labels: dict[str, str]) -> Iterator[str]:
    """The first game of each kind, with the seed that it takes to play it again."""
    for bot in arena.bots:
        for fault, count in Counter(game.forfeit for game in bot.games if game.forfeit).items():
            first = next(game for game in bot.games if game.forfeit == fault)
            games = counted(count, "game")
            yield f"{labels[bot.name]} forfeited {games} ({fault}), first on deal {first.deal}:"
            yield f"  {printable(first.reason or '')}"
            yield f"  seed {printable(arena.seeds[first.deal - 1])}"
