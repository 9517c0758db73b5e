"""Pictures of games: one board as SVG, a replay as one web page, and a contest as a site."""

from ._public import publish
from .render.svg import svg
from .services.pages.page import html
from .services.pages.site import site

__all__ = ["html", "site", "svg"]

publish(__name__)
