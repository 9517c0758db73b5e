"""A scene as SVG."""

from html import escape

from solitaire.core.game import Game, require_game
from solitaire.core.scene import CARD_HEIGHT, CARD_WIDTH, Card, Label, Scene, Slot, scene_of
from solitaire.core.text import counted

from . import artwork

_FONTS = "system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
_TONES = {"plain": "#dcefe4", "faint": "#a9d2bc", "good": "#ffd970", "bad": "#ffb4a8"}
_FELT_ID = "sol-felt"
_FELT = (
    f'<radialGradient id="{_FELT_ID}" cx=".5" cy=".25" r=".95">'
    '<stop stop-color="#22795a"/><stop offset="1" stop-color="#114b39"/></radialGradient>'
)
_SHADE = f'<rect width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="8" fill="#27477e" opacity=".24"/>'
_CAPTION_HEIGHT = 78
_CAPTION_MARGIN = 28
_LONGEST_SEED = 22


def svg(game: Game, *, at: int | None = None, show_hidden: bool = False) -> str:
    """The board as an SVG document: the present one, or the one after move `at`.

    Without `show_hidden`, its source names no hidden card. With it, a game at a real table also shows the
    cards that were named after move `at`. Raises `UsageError` if the game has no such move, or no picture.
    """
    require_game(game)
    at = game.move_count if at is None else at
    drawn = (game.in_hindsight() if show_hidden else game).at(at)
    game = game.at(at)
    scene = scene_of(drawn, is_open=show_hidden)
    has_question_marks = show_hidden and drawn.has_unknown_cards
    return _document(game, scene, _caption(game, scene, " · ? is unknown" if has_question_marks else ""))


def svg_without_caption(game: Game) -> str:
    """For a page that says by itself which game this is."""
    return _document(game, scene_of(game, is_open=False), [])


def is_picture(text: str) -> bool:
    """Whether this is a document that `svg` drew."""
    return text.startswith("<svg ") and _FELT_ID in text and text.rstrip().endswith("</svg>")


def _document(game: Game, scene: Scene, caption: list[str]) -> str:
    width, height = scene.width, scene.height + (_CAPTION_HEIGHT if caption else 0)
    origin = game.deal.describe_origin(_LONGEST_SEED)
    title = f"{game.kind.title}, {origin}: score {game.score}, {_describe_progress(game)}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" font-family="{_FONTS}" style="max-width:100%;height:auto">',
        f"<title>{escape(title)}</title>",
        _FELT,
        artwork.definitions(card.face for card in scene.cards if card.face),
        f'<rect width="{width}" height="{height}" rx="18" fill="url(#{_FELT_ID})"/>',
        *map(draw_slot, scene.slots),
        *map(draw_label, scene.labels),
        *map(_draw_card, sorted(scene.cards, key=lambda card: card.layer)),
        *caption,
        "</svg>\n",
    ]
    return "\n".join(parts)


def _describe_progress(game: Game) -> str:
    moves = counted(game.move_count, "move")
    return moves if game.status == "playing" else f"{game.status} after {moves}"


def draw_slot(slot: Slot) -> str:
    return (
        f'<g transform="translate({slot.x} {slot.y})" color="#fff">'
        f'<rect x="1" y="1" width="{CARD_WIDTH - 2}" height="{CARD_HEIGHT - 2}" rx="8" fill="#000" '
        'fill-opacity=".12" stroke="#fff" stroke-opacity=".2" stroke-width="2"/>'
        f'<g opacity=".22">{artwork.emblem(slot.emblem)}</g></g>'
    )


def draw_label(label: Label, size: int = 19) -> str:
    weight = 400 if label.tone == "faint" else 600
    return (
        f'<text x="{label.x}" y="{label.y}" text-anchor="{label.anchor}" font-size="{size}" '
        f'font-weight="{weight}" fill="{_TONES[label.tone]}">{escape(label.text)}</text>'
    )


def _draw_card(card: Card) -> str:
    transform = f"translate({card.x} {card.y})"
    if card.rotation:
        transform += f" rotate({card.rotation} {CARD_WIDTH // 2} {CARD_HEIGHT // 2})"
    drawing = f'<use href="{artwork.card_reference(card.face)}"/>'
    if card.face and card.is_hidden:
        drawing += _SHADE
    return f'<g transform="{transform}">{drawing}</g>'


def _caption(game: Game, scene: Scene, note: str) -> list[str]:
    kind = game.kind
    left, right, top = _CAPTION_MARGIN, scene.width - _CAPTION_MARGIN, scene.height
    origin, rules = game.deal.describe_origin(_LONGEST_SEED), kind.describe_rules(game.rules)
    return [
        f'<path d="M{left} {top}H{right}" stroke="#fff" stroke-opacity=".15"/>',
        draw_label(Label(left, top + 33, f"{kind.title} · {origin}{note}", "start"), 21),
        draw_label(Label(left, top + 58, rules, "start", "faint"), 16),
        draw_label(Label(right, top + 33, f"Score {game.score}", "end", "good"), 21),
        draw_label(Label(right, top + 58, _describe_progress(game), "end", "faint"), 16),
    ]
