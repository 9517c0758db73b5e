"""The two example bots on the same deals. The one that searches must win more, beyond doubt."""

import sys

import solitaire
from solitaire_cli.reports.arena_tables import as_text
from tests.support.vectors import ROOT

DEALS = 50
BOTS = {name: [sys.executable, ROOT / f"docs/examples/{name}.py"] for name in ("search_bot", "bot")}

if __name__ == "__main__":
    found = solitaire.arena("klondike", BOTS, seeds=[f"example-{number}" for number in range(DEALS)])
    print(as_text(found))
    (lead,) = found.differences
    if lead.win_interval[0] <= 0 or any(bot.forfeits for bot in found.bots):
        raise SystemExit("the bot that searches is not clearly the better one")
