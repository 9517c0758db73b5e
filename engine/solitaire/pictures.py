"""Pictures of games: one board as SVG, and a replay as one web page."""

from typing import TYPE_CHECKING

from ._lazy import lazy_names

if TYPE_CHECKING:
    from .core.picture.svg import svg
    from .services.pictures.page import html
else:
    __getattr__, __dir__ = lazy_names(__name__, {"core.picture.svg": "svg", "services.pictures.page": "html"})

__all__ = ["html", "svg"]
