"""The words of the prompt. One list drives what they do, their completion and `help`."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import solitaire
from solitaire import Analysis, Game, Hint, IllegalMoveError, UnreadableError, UsageError
from solitaire.core import guide
from solitaire.core.text import counted, quote, without_comments
from solitaire.corrections import MovesWouldBeLostError, correct
from solitaire.dealing import DealRequest, retry
from solitaire.games import GAMES, every_rule_option, find_game
from solitaire.library.history import games
from solitaire.library.saved_game import SavedGame, note_peek, resume

from .. import output
from ..dealing import deal_game, note_if_daily_begun, with_settings
from ..display import NOTHING_FOR_AUTO, is_in_library
from ..output import warn_if_slow
from .commentary import par_text
from .console import help_page, is_narrow, joined_lines, listing, notation
from .session import Session

if TYPE_CHECKING:
    from solitaire.practice.queue import PuzzleQueue
    from solitaire.practice.tutor import Objection

AT_THE_TABLE = "  The prompt asks for each new card, or name them after a move: MOVE=4d6c8s"
TUTOR_IS_ON = "The tutor is on, which counts as one hint. To stop it, type tutor off."
_ROWS_LISTED = 10
# Before a hanging line that opens no item of its own, or between two small letters.
_BREAK_IN_A_SENTENCE = re.compile(r"\n {5,}(?! |\w+: )|(?<=[a-z,])\n(?=[a-z])")
_SELF_EXPLANATORY = ("stats", "scores", "show", "rules", "help", "quit")


class Reply(NamedTuple):
    """`data` is what a bot gets beside the state, where a person gets `text`.

    `refusal` says why the rest of a line was not played, where its first moves were.
    """

    text: str = ""
    shows_board: bool = False
    # False for a text that needs the width of the screen more than it needs the board beside it.
    is_about_board: bool = True
    data: dict[str, Any] | None = None
    moves_made: int = 0
    refusal: str = ""
    objection: "Objection | None" = None
    hint: Hint | None = None
    review: Analysis | None = None
    is_whole_review: bool = False
    about_help: str = ""
    opens_replay: bool = False
    puzzles: "PuzzleQueue | None" = None
    is_last: bool = False


Action = Callable[[Session, str], Reply]


class Word(NamedTuple):
    """A word with no `usage` takes nothing after it. `activity` is shown while a slow word is obeyed."""

    name: str
    meaning: str
    action: Action
    usage: str
    aliases: tuple[str, ...]
    activity: str


# In the order of `help`.
WORDS: list[Word] = []


def _word(names: str, meaning: str, usage: str = "", activity: str = "") -> Callable[[Action], None]:
    """Adds the function below it to `WORDS`. `names` are the word and any other spellings."""
    name, *aliases = names.split()
    return lambda action: WORDS.append(Word(name, meaning, action, usage, tuple(aliases), activity))


def obey(session: Session, line: str) -> Reply:
    """Do what a line says, be it one of the words or moves."""
    word, rest = split_line(line)
    if word is None:
        return _move(session, without_comments(line))
    if word.name != "new":
        # A seed or a deal may hold a `#`, so `new` finds its own comment.
        rest = without_comments(rest).strip()
    if word.usage or word.name == "restart":
        return word.action(session, rest)
    if rest:
        raise UsageError(f"{line.split()[0].lower()} goes on a line of its own")
    has_changed = word.name != "quit" and session.refresh()
    reply = word.action(session, "")
    if has_changed:
        text = f"Another program changed the game.\n{reply.text}".strip()
        return reply._replace(text=text, shows_board=True)
    return reply


def split_line(line: str) -> tuple[Word | None, str]:
    """The word that a line begins with, if any, and the rest. A line that says nothing is `show`."""
    first, *rest = line.split(None, 1) or [""]
    if not first or first.startswith("#"):
        first, rest = "show", []
    word = next((word for word in WORDS if first.lower() in (word.name, *word.aliases)), None)
    return word, "".join(rest).strip()


def words_for(game: Game) -> list[Word]:
    """Those that can do something in this game."""
    idle = set() if game.start_position else {"correct"}
    if game.kind.no_undo_reason and not game.has_unknown_cards:
        idle |= {"undo", "redo"}
    return [word for word in WORDS if word.name not in idle]


def choices_after(session: Session, typed: str) -> dict[str, str]:
    """What Tab lists: all that may follow the whole words typed so far, each with its meaning."""
    if not typed.strip():
        moves = guide.typed_moves(session.game, unicode=session.display.unicode)
        return moves | {word.name: word.meaning for word in words_for(session.game)}
    word, rest = split_line(typed)
    if word and word.name == "puzzle":
        return _after_puzzle(rest.lower().split())
    if word and word.name == "tutor" and not rest:
        return {"on": "", "off": ""}
    if word is None or word.name != "new":
        # Moves later on a line are not listed, since those could tell what an earlier one turns up.
        return {}
    return _after_new(rest.split())


def _after_puzzle(words: list[str]) -> dict[str, str]:
    from solitaire.practice.queue import kinds_of_mistake

    if words[-1:] == ["--kind"]:
        by_game = kinds_of_mistake()
        games = [words[0]] if words[0] in by_game else list(by_game)
        return {kind: meaning for game in games for kind, meaning in by_game[game].items()}
    option = {} if "--kind" in words else {"--kind": "one kind of mistake"}
    return option if words else dict.fromkeys(GAMES, "") | option


def _after_new(words: list[str]) -> dict[str, str]:
    from .new_line import new_line_options

    if not words:
        return dict.fromkeys(GAMES, "") | new_line_options()
    for option in every_rule_option():
        if words[-1] == f"--{option.name}":
            return {value: "" for value in option.usage.split("|") if not value.isupper()}
    return new_line_options()


def _move(session: Session, moves: str) -> Reply:
    made, objection = session.play(moves)
    if not (made or objection) and "auto" in moves.lower():
        return Reply(NOTHING_FOR_AUTO)
    return Reply(shows_board=True, moves_made=made, objection=objection)


def _number(text: str, demand: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise UnreadableError(f"{demand}, not {quote(text)}")
    return int(text)


@_word("hint h", "a good move, from what you have seen", activity="Thinking")
def _hint(session: Session, _: str) -> Reply:
    warn_if_slow(session.game.name)
    hint = session.hint()
    if session.display.as_json:
        return Reply(data=hint.to_dict())
    # A script gets the choices of a game that is played for points, and else one line.
    has_choices = session.game.kind.is_played_for_points
    return Reply(hint.text() if has_choices else hint.headline(), hint=hint)


@_word("why", "the choices that the hint weighed", activity="Weighing the choices")
def _why(session: Session, _: str) -> Reply:
    hint = session.standing_hint
    if hint is None:
        raise UsageError("why explains a hint: type hint first")
    return Reply(hint.text(color=session.display.color, unicode=session.display.unicode, count_runs=True))


@_word("tutor", "on or off: stop a bad move before it is made; counts as a hint", "...")
def _tutor(session: Session, state: str) -> Reply:
    if state.lower() not in ("", "on", "off"):
        raise UsageError(f"tutor takes on or off, not {quote(state)}")
    if not session.is_person:
        return Reply("The tutor is only for a person at a terminal.")
    session.switch_tutor(on=state.lower() == "on" if state else not session.tutor)
    return Reply(TUTOR_IS_ON if session.tutor else "The tutor is off.")


@_word("legal l", "list the legal moves")
def _legal(session: Session, _: str) -> Reply:
    moves = session.game.legal_moves()
    if session.is_person and moves:
        meanings = guide.typed_moves(session.game, unicode=session.display.unicode)
        return Reply(listing({move: meanings[move] for move in moves}, in_words=session.display.words))
    return Reply(" ".join(moves) or "No move is legal.")


@_word("seen", "the cards that you have seen and the board hides; no hint")
def _seen(session: Session, _: str) -> Reply:
    game, display = session.game, session.display
    text = guide.seen(game, color=display.color, unicode=display.unicode)
    return Reply(text, data={"message": text, "seen": game.observe().to_dict()["seen"]})


@_word("undo u", "take moves back", "[N]")
def _undo(session: Session, typed_count: str) -> Reply:
    count = _number(typed_count or "1", "undo takes a number of moves")
    line = session.game.moves + session.moves_to_redo()
    session.clock.skip_if_over()
    session.saved.undo(count, must_be_unchanged=True)
    session.undone_line = line
    return Reply(shows_board=True)


@_word("redo", "play them again", "[N]")
def _redo(session: Session, typed_count: str) -> Reply:
    count, moves = _number(typed_count or "1", "redo takes a number of moves"), session.moves_to_redo()
    if not moves:
        raise IllegalMoveError("there is nothing to redo: redo plays again what undo took back")
    if count > len(moves):
        raise IllegalMoveError(f"can't redo {counted(count, 'move')}: undo took back {len(moves)}")
    return _move(session, " ".join(moves[:count]))


@_word("correct", "a real card that you named wrongly: correct 9c 9s", "...")
def _correct(session: Session, words: str) -> Reply:
    session.clock.skip_if_over()
    try:
        with session.saved.editing(must_be_unchanged=True) as replay:
            sentences = correct(replay, words.replace("--force", ""), force="--force" in words)
    except MovesWouldBeLostError as error:
        error.message += ": add --force for that"
        raise
    session.undone_line = []
    return Reply("\n".join(sentences), shows_board=True)


@_word("restart", "this deal again")
def _restart(session: Session, option: str) -> Reply:
    if option not in ("", "--force"):
        raise UsageError("restart goes on a line of its own")
    session.take_up(session.saved.restarted(force=bool(option) or session.may_replace))
    return Reply(shows_board=True)


@_word("new", "another game: new [GAME] [SEED] [--draw 1] [--daily] and so on", "...", "Dealing")
def _new(session: Session, words: str) -> Reply:
    from .new_line import read_new_line

    earlier = session.saved
    request, force = read_new_line(words, earlier, session.request)
    if is_in_library(earlier):
        note_if_daily_begun(request)
    replay = deal_game(request)
    if earlier.path is None:
        session.take_up(SavedGame(replay))
    else:
        path = earlier.path if earlier.is_named else None
        session.take_up(SavedGame.create(replay, path, force=force or session.may_replace))
    session.request = request
    # A person is given examples instead.
    needs_lesson = session.game.name != earlier.game.name and not session.is_person
    return Reply(guide.quick_help(session.game) if needs_lesson else "", shows_board=True)


@_word("replay", "step through this game, and play on from any move")
def _replay(session: Session, _: str) -> Reply:
    if not session.is_person:
        raise UsageError("replay needs a person at a terminal: a script can run 'solitaire replay'")
    return Reply(opens_replay=True)


@_word("analyze analyse", "review this game (more: analyze all); to play on then is help", "...", "Reviewing")
def _analyze(session: Session, extent: str) -> Reply:
    if extent.lower() not in ("", "all", "--all"):
        raise UsageError(f"type analyze, or analyze all: {quote(extent)} is neither")
    session.refresh()
    warn_if_slow(session.game.name)
    (found, about_help), display = session.review(), session.display
    next_steps = []
    if session.is_person and found.retry_at is not None:
        next_steps.append(f"Type retry to make move {found.retry_at + 1} again, or retry N for another move.")
    text = found.text(
        color=display.color,
        unicode=display.unicode,
        words=display.words,
        full=bool(extent),
        way_to_all="Type analyze all",
    )
    return Reply(
        "\n".join([text, *next_steps]),
        data={"analysis": found.to_dict()},
        is_about_board=not extent,
        review=found,
        is_whole_review=bool(extent),
        about_help=about_help,
    )


@_word("retry", "make move N again, or else your costliest mistake", "[N]", "Finding the move")
def _retry(session: Session, typed_number: str) -> Reply:
    session.refresh()
    game = session.game
    if typed_number:
        number, why = _number(typed_number, "retry takes a move's number"), ""
    else:
        number, why = _most_telling_move(session)
    if not 1 <= number <= game.move_count:
        raise UsageError(f"there is no move {number}: the game has {counted(game.move_count, 'move')}")
    if game.at(number - 1).status != "playing":
        raise UsageError(f"the game was over before move {number}: retry an earlier one")
    session.take_up_retry(retry(session.saved.replay, number - 1))
    played = guide.describe(game.at(number), since=number - 1, unicode=session.display.unicode)
    lead = f"Make move {number} again, in a new game that counts as assisted."
    return Reply(f"{lead}\nYou played {played}. {why}".rstrip(), shows_board=True)


def _most_telling_move(session: Session) -> tuple[int, str]:
    """Its number, and a sentence that says why it is."""
    analysis = session.standing_review
    if analysis is None:
        warn_if_slow(session.game.name)
        analysis, about_help = session.review()
        if about_help:
            output.note(about_help)
    if analysis.retry_at is None:
        raise UsageError("the review found no mistake to try again: retry N plays on from any move")
    why = "That was your costliest mistake." if analysis.mistakes else "The win slipped away there."
    return analysis.retry_at + 1, why


@_word("par", "the best known for this deal; counts as analyze does", activity="Finding par")
def _par(session: Session, _: str) -> Reply:
    warn_if_slow(session.game.name)
    par = solitaire.par(session.game)
    if session.game.in_hindsight().has_unknown_cards:
        return Reply("A game with unknown cards has no par.", data={"par": par.to_dict()})
    about_help = note_peek(session.saved)
    return Reply(par_text(par, session.game), data={"par": par.to_dict()}, about_help=about_help)


@_word("puzzle", "practise on your own mistakes: puzzle [GAME] [--kind KIND]", "...")
def _puzzle(session: Session, words: str) -> Reply:
    from solitaire.practice.queue import PuzzleQueue

    if not session.is_person:
        raise UsageError("puzzle needs a person at a terminal: a script can run 'solitaire puzzle'")
    typed = re.fullmatch(r"(?P<game>\w+)?\s*(?:--kind[\s=]+(?P<kind>\S+))?", words)
    if typed is None:
        raise UsageError("type puzzle [GAME] [--kind KIND]. After --kind, Tab lists the kinds")
    # Fresh puzzles are of this game under its rules, unless another game is named.
    game, saved = session.game, session.saved
    request = DealRequest(typed["game"] or game.name)
    if find_game(request.game).name == game.name:
        request = DealRequest(game.name, preferred_rules=game.rules)
    elif is_in_library(saved):
        request = with_settings(request)
    queue = PuzzleQueue(request, any_game=not typed["game"], kind=typed["kind"], may_write=bool(saved.path))
    return Reply(puzzles=queue)


@_word("stats", "your wins, streaks and scores", activity="Reading your games")
def _stats(session: Session, _: str) -> Reply:
    from ..reports.library import stats_text

    return Reply(stats_text(solitaire.stats(), session.display), is_about_board=False)


@_word("scores", "your high scores", activity="Reading your games")
def _scores(session: Session, _: str) -> Reply:
    from ..reports.score_tables import as_text

    game = session.game
    tables = solitaire.scores(game=game.name, top=_ROWS_LISTED).tables
    present_rules_first = sorted(tables, key=lambda table: table.rules != game.rules)
    texts = [as_text(table, markdown=False, short_names=True) for table in present_rules_first]
    return Reply(
        "\n\n".join(texts) or f"Your library has no {game.kind.title} scores yet.", is_about_board=not texts
    )


@_word("games", "list your latest games, or go on with game N", "[N]")
def _games(session: Session, number: str) -> Reply:
    from ..reports.library import games_text

    if not number:
        found = games(limit=_ROWS_LISTED)
        advice = "\nType games 2 to go on with game 2." if found.total > 1 else ""
        return Reply(games_text(found) + advice, is_about_board=False)
    if session.saved.path is None:
        raise UsageError("games in your library are saved as they are played, so --no-save can't resume one")
    session.take_up(resume(_number(number, "games takes a game's number")))
    return Reply(shows_board=True)


@_word("show board", "the board again")
def _show(_session: Session, _: str) -> Reply:
    return Reply(shows_board=True)


@_word("rules", "the whole rules")
def _rules(session: Session, _: str) -> Reply:
    page, in_words = session.game.kind.rules_page, session.display.words
    if in_words or is_narrow():
        rules, _, _columns = page.rpartition("\n\n")
        rules = re.sub(r"\n {5,}", "\n    ", _BREAK_IN_A_SENTENCE.sub(" ", rules))
        page = f"{rules}\n\n{notation(session.game, in_words=in_words)}"
    return Reply(page, is_about_board=False)


@_word("help ?", "these words")
def _help(session: Session, _: str) -> Reply:
    """It fits a screen of 24 rows."""
    game = session.game
    words = [word for word in words_for(game) if word.name not in _SELF_EXPLANATORY]
    meanings = {f"{word.name} {word.usage}".strip(): word.meaning for word in words}
    text = joined_lines(
        help_page(game, meanings, in_words=session.display.words),
        f"  Also: {', '.join(_SELF_EXPLANATORY)}",
        AT_THE_TABLE if game.has_unknown_cards else "",
        game.kind.tip(game.rules),
    )
    return Reply(text, is_about_board=False)


@_word("quit exit q", "leave, as Ctrl-D does")
def _quit(_session: Session, _: str) -> Reply:
    return Reply(is_last=True)
