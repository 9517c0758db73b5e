"""Pictures of games: one board as SVG, a replay as one web page, and a contest as a site."""

from typing import TYPE_CHECKING

from ._lazy import lazy_names

if TYPE_CHECKING:
    from .core.picture.svg import svg
    from .services.pictures.page import html
    from .services.pictures.site import site
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {"core.picture.svg": "svg", "services.pictures.page": "html", "services.pictures.site": "site"},
    )

__all__ = ["html", "site", "svg"]
