import os
import shutil
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

import solitaire
from solitaire import pictures
from tests.support.replay_pages import KLONDIKE

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# Imitating a graphics card takes about a quarter of these tests' time.
_NO_GRAPHICS_CARD = ["--disable-gpu", "--disable-software-rasterizer"]


@pytest.fixture(scope="module")
def windows():
    """Gives the window of each kind. Tests share them, since opening one takes longer than most tests."""
    path = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("SOLITAIRE_REQUIRE_BROWSER") else pytest.skip
        give_up("the browser tests did not run: install Chromium, so that `chromium` is on PATH")
    from playwright.sync_api import sync_playwright

    @cache
    def window(is_phone, stops_clock):
        page = browser.new_page(has_touch=is_phone, is_mobile=is_phone)
        if stops_clock:
            page.clock.install(time=0)
            page.clock.pause_at(60)
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_NO_GRAPHICS_CARD)
        yield window


@pytest.fixture
def visit(windows):
    """Opens a file. A script's error, or any request but for a page, fails the test.

    With `stops_clock`, time passes only in `page.clock.run_for`.
    """
    faults = []

    def note_error(error):
        faults.append(error)

    def note_request(request):
        if not (request.is_navigation_request() and request.url.startswith("file:")):
            faults.append(f"it loads {request.url}")

    def open_file(path, anchor="", *, width=1280, height=800, is_phone=False, stops_clock=False, **media):
        page = windows(is_phone, stops_clock)
        for event, listener in (("request", note_request), ("pageerror", note_error)):
            page.on(event, listener)
            listeners.callback(page.remove_listener, event, listener)
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(**{"reduced_motion": "reduce", "color_scheme": "light"} | media)
        page.goto(Path(path).resolve().as_uri() + anchor)
        return page

    with ExitStack() as listeners:
        yield open_file
    assert not faults


@pytest.fixture
def watch(visit):
    def open_page(replay=KLONDIKE, anchor="", *, review=False, **options):
        replay = solitaire.load(replay) if isinstance(replay, Path) else replay
        Path("game.html").write_text(pictures.html(replay, review=review), encoding="utf-8")
        return visit("game.html", anchor, **options)

    return open_page
