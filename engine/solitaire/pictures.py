"""Pictures of games: one board as SVG, a replay as one web page, and a contest as a site."""

from typing import TYPE_CHECKING

from ._lazy import lazy_names

if TYPE_CHECKING:
    from .render.svg import svg
    from .services.pages.page import html
    from .services.pages.site import site
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {"render.svg": "svg", "services.pages.page": "html", "services.pages.site": "site"},
    )

__all__ = ["html", "site", "svg"]
