"""Parsing a replay's keys. The moves and the result are checked later."""

import re
from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple, get_args

from yaml import MappingNode, Node, ScalarNode

from solitaire import games
from solitaire.core.cards import read_deck
from solitaire.core.deal import Deal, clean_seed
from solitaire.core.errors import PositionError, RuleError, SolitaireError, UnreadableError
from solitaire.core.game import Adjustment, Game
from solitaire.core.protocol import (
    MAX_POINTS,
    GameKind,
    ResultValues,
    RuleChoice,
    RuleOption,
    RuleValues,
    Status,
)
from solitaire.core.text import listed, quote

from .documents import Document, Fields, end, parse, start

NEWEST_FORMAT = 3
KEYS = (
    *("format", "game", "seed", "deck", "position", "rules", "moves", "adjustments", "result"),
    *("player", "date", "source", "notes", "undos", "hints", "$schema"),
)
# As x- keys, these are passed over by verifiers that don't know them.
SECONDS_KEY, TUTORED_KEY = "x-seconds", "x-tutored"
# What a `Replay` holds besides its game: each attribute with its key.
DETAIL_KEYS = {name: name for name in ("player", "source", "undos", "hints")}
DETAIL_KEYS |= {"seconds": SECONDS_KEY, "tutored": TUTORED_KEY}
# This program never writes these.
HAND_WRITTEN_KEYS = ("date", "notes")
_STATUSES = get_args(Status)
RESULT_EXAMPLE = "{status: won, score: 120, moves: 97}"
_ADJUSTMENT_KEYS = ("after", "points", "for")
_NO_RULES = "this has no rules: give a replay, or a file like 'rules: {scoring: {turn_up: 5, floor: 0}}'"
_ONLY_A_DEAL = (
    "this is a position or a deal, not a replay: give it to --deal, as in 'solitaire hint --deal FILE'. "
    "solve, play and new take that too"
)
_REPLAY_KEY = r"""(?m)(?:^|[{,]) *["']?(?:game|seed|moves)["']? *:"""


class Record(NamedTuple):
    fields: Fields
    deal: Deal
    # As they are listed, which need not be the order of their moves.
    adjustments: list[Adjustment]
    claim: ResultValues
    player: str | None
    source: str | None
    undos: int
    hints: int
    seconds: int
    tutored: bool

    @property
    def adjustments_in_order(self) -> list[Adjustment]:
        return sorted(self.adjustments, key=attrgetter("after"))


def result_of(game: Game) -> ResultValues:
    return {"status": game.status, "score": game.score, "moves": game.move_count}


def lowest_format(deal: Deal, adjustments: Sequence[Adjustment]) -> tuple[int, str]:
    """The lowest format that can hold a game, which the most verifiers read, and what calls for it."""
    scoring = deal.rules.get("scoring", "standard")
    if scoring not in ("standard", "vegas"):
        return 3, "scoring: windows" if scoring == "windows" else "a table of points"
    if adjustments:
        return 3, "an adjustment"
    return (1, "a game") if deal.position is None else (2, "a position")


def read_fields(document: Document) -> Fields:
    complaint = "this is no replay: a replay has keys such as game, seed and moves"
    return Fields(parse(document), document, complaint)


def is_hand_written(key: str) -> bool:
    """Whether this program leaves the key to its user, and only carries it along."""
    return key in (*HAND_WRITTEN_KEYS, "$schema") or (
        key.startswith("x-") and key not in DETAIL_KEYS.values()
    )


def parse_record(document: Document) -> Record:
    try:
        return _record_in(document)
    except UnreadableError:
        if re.search(_REPLAY_KEY, document.text) or not games.looks_like_cards(document.text):
            raise
    # A deal that was given in place of a replay gets advice of its own: a YAML error would mislead.
    raise document.unreadable(_ONLY_A_DEAL, 0)


def _record_in(document: Document) -> Record:
    fields = read_fields(document)
    version = _format(fields)
    if fields.entries.keys().isdisjoint(("game", "seed", "deck", "position", "moves")):
        raise fields.fault("game", "this is no replay: it has no game, seed or moves key")
    fields.allow(KEYS, "", _place_of)
    if version == 1 and fields.node("position"):
        raise fields.fault("format", "a position needs format 2, and this says 1")
    deal = _deal(fields)
    adjustments = _adjustments(fields, deal.kind) if "adjustments" in fields.entries else []
    needed, feature = lowest_format(deal, adjustments)
    if version < needed:
        raise fields.fault("format", f"{feature} needs format {needed}, and this says {version}")
    # An x- key may hold anything, so a wrong value is no error.
    seconds, tutored = 0, False
    with suppress(UnreadableError):
        seconds = fields.number(SECONDS_KEY, lowest=0) or 0
    with suppress(UnreadableError):
        tutored = fields.text(TUTORED_KEY) == "true"
    return Record(
        fields,
        deal,
        adjustments,
        _claim(fields),
        player=fields.text("player"),
        source=fields.text("source"),
        undos=fields.number("undos", lowest=0) or 0,
        hints=fields.number("hints", lowest=0) or 0,
        seconds=seconds,
        tutored=tutored,
    )


def rules_in(document: Document) -> tuple[GameKind, RuleValues]:
    """All the rules of a replay, or of a document that has `rules` and no cards."""
    fields = Fields(parse(document), document, _NO_RULES)
    if not fields.entries.keys().isdisjoint(("seed", "deck", "position")):
        deal = parse_record(document).deal
        return deal.kind, deal.rules
    _format(fields)
    if fields.node("rules") is None:
        raise fields.fault("rules", _NO_RULES)
    fields.allow(KEYS, "", _place_of)
    kind = fields.checked("game", games.find_game, fields.text("game") or games.DEFAULT_GAME)
    return kind, _rules(fields, kind)[1]


def _format(fields: Fields) -> int:
    """A later format may have keys that this program has never heard of, so read this first."""
    version = fields.number("format", lowest=1) or NEWEST_FORMAT
    if version > NEWEST_FORMAT:
        message = f"format {version} is newer than this program reads ({NEWEST_FORMAT}): upgrade solitaire"
        raise fields.fault("format", message)
    return version


def _deal(fields: Fields) -> Deal:
    name = fields.text("game")
    if name is None:
        raise fields.fault("game", "the key 'game' is missing")
    kind = fields.checked("game", games.find_game, name)
    chosen, rules = _rules(fields, kind)
    if fields.node("position"):
        return _deal_from_position(fields, kind, chosen)
    written = fields.exact_text("seed")
    seed = None if written is None else fields.checked("seed", clean_seed, written.strip("\n"))
    deck = _deck(fields, kind)
    if seed is None and deck is None:
        wanted = "the key 'seed' or 'deck'" if kind.deck_from_seed else "the key 'seed'"
        raise fields.fault("seed", f"{wanted} is missing")
    return fields.checked("deck", games.make_deal, kind, seed, deck, rules)


def _deck(fields: Fields, kind: GameKind) -> tuple[int, ...] | None:
    parts = fields.scalars("deck")
    if not parts:
        return None
    if not kind.deck_from_seed:
        message = f"{kind.title} shuffles as it goes, so it takes a seed and no deck: remove the deck"
        raise fields.fault("deck", message)
    return fields.checked("deck", read_deck, " ".join(part.value for part in parts))


def _deal_from_position(fields: Fields, kind: GameKind, chosen: RuleValues) -> Deal:
    for other in ("seed", "deck"):
        if fields.node(other):
            raise fields.fault(other, f"a position takes the place of a {other}: remove one of the two")
    position = fields.node("position")
    if not isinstance(position, ScalarNode):
        raise fields.fault("position", "position is text: write 'position: |', with its lines indented below")
    try:
        return games.deal_from_position(kind, position.value, chosen)
    except SolitaireError as error:
        label = error.label if isinstance(error, PositionError) else None
        place = _start_of_line(label, fields.document.text, position)
        raise fields.document.unreadable(error.message, place) from None


def _start_of_line(label: str | None, text: str, position: ScalarNode) -> int:
    """Where the position's last line with this label begins, or else the position itself."""
    lines = re.compile(r"(?m)^[ \t]*(\w+) *:").finditer(text, start(position), end(position))
    return max((line.start(1) for line in lines if line[1].lower() == label), default=start(position))


def _rules(fields: Fields, kind: GameKind) -> tuple[RuleValues, RuleValues]:
    """The rules that were written, and all the rules."""
    rules = fields.nested("rules", "{stock: waste, draw: 3}")
    if rules is None:
        return {}, kind.settle_rules({})
    rules.allow(kind.rule_names, " in rules", _place_of)
    try:
        chosen = games.read_rules(kind, {option.name: _rule(rules, option) for option in kind.rule_options})
        return chosen, kind.settle_rules(chosen)
    except RuleError as error:
        raise rules.fault(error.rule, error.message) from None


def _rule(rules: Fields, option: RuleOption) -> RuleChoice:
    if not (option.read_table and isinstance(rules.node(option.name), MappingNode)):
        return rules.word_or_number(option.name)
    table = rules.nested(option.name, "")
    assert table
    entries = {key: table.word_or_number(key) for key in table.entries}
    # Each entry is checked alone, so that an error points at its line.
    for key, value in entries.items():
        table.checked(key, option.read, {key: value})
    return entries


def _adjustments(fields: Fields, kind: GameKind) -> list[Adjustment]:
    items = fields.items("adjustments")
    if items and not kind.takes_adjustments:
        message = f"{kind.title} takes no adjustments: its cards alone give its score"
        raise fields.fault("adjustments", message)
    return [_adjustment(item, fields.document) for item in items]


def _adjustment(item: Node, document: Document) -> Adjustment:
    example = "like {after: 12, points: -2, for: clock}"
    fields = Fields(item, document, f"an adjustment is a mapping, {example}")
    fields.allow(_ADJUSTMENT_KEYS, " in an adjustment", _place_of)
    after, points = fields.number("after", lowest=0), fields.number("points")
    if after is None or points is None:
        missing = "after" if after is None else "points"
        raise fields.fault(missing, f"the key {quote(missing)} is missing: an adjustment is {example}")
    if abs(points) > MAX_POINTS:
        raise fields.fault("points", f"points is from {-MAX_POINTS:,} to {MAX_POINTS:,}, not {points:,}")
    return Adjustment(after, points, fields.text("for"))


def _claim(fields: Fields) -> ResultValues:
    result = fields.nested("result", RESULT_EXAMPLE)
    if result is None:
        return {}
    result.allow(("status", "score", "moves"), " in result", _place_of)
    status = result.text("status")
    if status is not None and status.lower() not in _STATUSES:
        raise result.fault("status", f"status is {listed(_STATUSES)}, not {quote(status)}")
    claim = {
        "status": status and status.lower(),
        "score": result.number("score"),
        "moves": result.number("moves"),
    }
    return {key: value for key, value in claim.items() if value is not None}


def _place_of(key: str) -> str | None:
    """Where a key belongs that was written in another part of the replay."""
    if key in KEYS:
        return "at the top level, with no indentation"
    if key in ("status", "score"):
        return f"under result, like 'result: {{{key}: ...}}'"
    if any(key in kind.rule_names for kind in games.every_game()):
        return f"under rules, like 'rules: {{{key}: ...}}'"
    return None
