"""One HTML file that steps through a game. Every position in it comes from the engine."""

from collections.abc import Iterator
from html import escape
from string import Template

from notation.cards import SUITS, suit_name
from notation.language import _, language_code
from notation.syntax.escapes import visible
from notation.writing.board import stock_name, title
from notation.writing.svg import SUIT_COLOURS, suit_symbols
from scorpion_cli.advice.review import Review
from scorpion_cli.engine.game import Game
from scorpion_cli.render.manual import asset
from scorpion_cli.render.pages.frames import Frames, as_script
from scorpion_cli.render.review_text import accuracy_line
from scorpion_cli.render.text import as_sentence, result_line


def page(game: Game, at: int, reveal: bool, found: Review | None = None) -> Iterator[str]:
    """`at` is the move that the page opens on. With `found` it has a verdict."""
    frames = Frames(game, reveal, found)
    verdict, turning_point = _verdict(game, found)
    header = (f"<div><dt>{_text(k)}</dt><dd>{_text(v)}</dd></div>" for k, v in game.header.items())
    html = Template(asset("page.html")).substitute(
        {name: escape(words) for name, words in _page_words().items()},
        title=escape(title(game.position, game.seed)),
        header="".join(header),
        verdict=escape(frames.without_unseen(verdict)),
        accuracy=escape(accuracy_line(found) if found and found.accuracy is not None else ""),
        lang=language_code(),
        stock=escape(stock_name(game.position)),
        symbols=suit_symbols(),
        style=asset("page.css"),
        script=asset("page.js"),
        data="\0",
    )
    top, bottom = html.split("\0")  # the data is streamed between the two
    facts = {
        "at": at,
        "turningPoint": turning_point,
        "isLostThere": bool(found and found.cause),
        "width": game.position.rules.columns,
        "isReserve": game.position.stock_rule.is_reserve,
        "suits": {suit: suit_name(suit) for suit in SUITS},
        "colours": SUIT_COLOURS,
        "words": _script_words(),
    }
    yield top + as_script(facts).removesuffix("}") + ',"lines":['
    yield from frames.pieces()
    yield "]}" + bottom


def _verdict(game: Game, found: Review | None) -> tuple[str, int]:
    """The words at the top, and the move that they lead to."""
    if found and found.cause:
        return as_sentence(found.verdict), found.analysis.losing_move or 0
    if found and (found.unweighed or not found.analysis.decided):
        return as_sentence(found.verdict), game.moves_made
    result = as_sentence(result_line(game.status, game.moves_made))
    blunder = min((index + 1 for index, mark in game.marks.items() if mark == "??"), default=None)
    if blunder is None:
        return result, game.moves_made
    return f"{result} " + _("Move {number} is marked as a blunder.", number=blunder), blunder


def _page_words() -> dict[str, str]:
    return {
        "needs_script": _("This page needs JavaScript to show the game."),
        "game": _("The game"),
        "steps": _("Steps"),
        "first": _("The deal"),
        "back": _("Previous move"),
        "next": _("Next move"),
        "last": _("The end"),
        "move": _("Move"),
        "moves": _("Moves"),
        "leave": _("Back to the game"),
        "finished": _("finished"),
        "moved": _("just moved"),
        "turned": _("turned up"),
        "face_down": _("face down"),
    }


def _script_words() -> dict[str, str]:
    """The script fills the blanks."""
    return {
        "card": _("{rank} of {suit}", rank="{rank}", suit="{suit}"),
        "faceDown": _("face down"),
        "column": _("Column {number}", number="{number}"),
        "start": _("The start"),
        "move": _(
            "Move {number} of {total}: {move}", number="{number}", total="{total}", move="{move}"
        ),
        "sideMove": _("Variation, move {number}: {move}", number="{number}", move="{move}"),
        "sideStart": _("Variation: {move} comes next", move="{move}"),
        "unknown": _("?? is a card that this game never turned up."),
        "score": _("score {score}", score="{score}"),
        "scoreGraph": _("score"),
        "chanceGraph": _("the share of such tables that can be won"),
        "won": _("the game is won"),
        "lost": _("the game is lost"),
    }


def _text(text: str) -> str:
    return escape("\n".join(map(visible, text.splitlines())))
