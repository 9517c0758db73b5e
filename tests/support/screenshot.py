"""The README's picture: the real program in an emulated terminal, photographed by Chromium.

To take it again: python -m tests.support.screenshot
"""

import html
import os
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.emulator import CTRL_D, play
from tests.support.vectors import REPLAYS, ROOT

PICTURE = ROOT / "docs/images/table.png"
_COLUMNS, _ROWS = 120, 32
_PAGE = """<meta charset="utf-8"><style>
  main {{ display: inline-grid; grid: repeat({rows}, 19px) / repeat({columns}, 10px); overflow: hidden;
          border: 8px solid #11161a; border-radius: 12px; font: 16.6px/19px "DejaVu Sans Mono", monospace }}
  span {{ overflow: hidden }}
</style><main>{cells}</main>"""


def a_game_with_a_hint(library):
    replay = REPLAYS / "klondike-cycle-win.yaml"
    look = {"felt": True, "columns": _COLUMNS, "rows": _ROWS, "COLORTERM": "truecolor"}
    terminal = play("--from", replay, "--at", 49, SOLITAIRE_HOME=library, **look)
    terminal.enter("hint", "Chance to win")
    terminal.finish(CTRL_D)
    return terminal.screen


def cell_as_html(cell, has_cursor):
    colour = "e3e7ea" if cell.fg == "default" else cell.fg
    ground = "e3e7ea" if has_cursor else "000000" if cell.bg == "default" else cell.bg
    style = f"color: #{colour}; background: #{ground}; font-weight: {'bold' if cell.bold else 'normal'}"
    return f'<span style="{style}">{html.escape(cell.data)}</span>'


def photograph(screen, path):
    cursor = screen.cursor.x, screen.cursor.y
    places = [(x, y) for y in range(screen.lines) for x in range(screen.columns)]
    cells = "".join(cell_as_html(screen.buffer[y][x], (x, y) == cursor) for x, y in places)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(device_scale_factor=2)
        page.set_content(_PAGE.format(rows=screen.lines, columns=screen.columns, cells=cells))
        page.locator("main").screenshot(path=path, omit_background=True)


if __name__ == "__main__":
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        photograph(a_game_with_a_hint(folder), PICTURE)
