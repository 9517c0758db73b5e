import os
import shutil
from pathlib import Path

import pytest

import solitaire
from solitaire import pictures
from tests.support.replay_pages import KLONDIKE

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Imitating a graphics card takes about a quarter of these tests' time.
_NO_GRAPHICS_CARD = ["--disable-gpu", "--disable-software-rasterizer"]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("SOLITAIRE_REQUIRE_BROWSER") else pytest.skip
        give_up("the browser tests did not run: install Chromium, so that `chromium` is on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_NO_GRAPHICS_CARD)


@pytest.fixture
def visit(browser):
    """Opens a file in a new window. A script's error, or any request but for a page, fails the test."""
    faults, windows = [], []

    def note_request(request):
        if not (request.is_navigation_request() and request.url.startswith("file:")):
            faults.append(f"it loads {request.url}")

    def open_file(path, anchor="", *, width=1280, height=800, reduced_motion="reduce", **options):
        size = {"width": width, "height": height}
        window = browser.new_page(viewport=size, reduced_motion=reduced_motion, **options)
        windows.append(window)
        window.on("request", note_request)
        window.on("pageerror", faults.append)
        window.goto(Path(path).resolve().as_uri() + anchor)
        return window

    yield open_file
    for window in windows:
        window.close()
    assert not faults


@pytest.fixture
def watch(visit):
    def open_page(replay=KLONDIKE, anchor="", *, review=False, **options):
        replay = solitaire.load(replay) if isinstance(replay, Path) else replay
        Path("game.html").write_text(pictures.html(replay, review=review), encoding="utf-8")
        return visit("game.html", anchor, **options)

    return open_page
