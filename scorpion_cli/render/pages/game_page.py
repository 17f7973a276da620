"""One HTML file that steps through a game. Every position in it comes from the engine."""

import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from string import Template

from notation.cards import RUNS, SUITS, suit_name
from notation.language import _, language_code, shown
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.syntax.spelling import as_name
from notation.writing.board import stock_name, title
from notation.writing.svg import SUIT_COLOURS, suit_symbols
from scorpion_cli.advice.review import Review
from scorpion_cli.engine.game import Game
from scorpion_cli.render.game_list import ending_line, heading, shown_outcome
from scorpion_cli.render.manual import asset
from scorpion_cli.render.pages.frames import Frames, as_script
from scorpion_cli.render.review_text import accuracy_line
from scorpion_cli.render.text import as_sentence


def page(
    game: Game, at: int, reveal: bool, found: Review | None = None, has_index: bool = False
) -> Iterator[str]:
    """The page shows what the game's record holds, and opens at move `at`.

    `found` adds the chance of each position, which a record does not keep.
    """
    keys = {as_name(key): text for key, text in game.header.items()}
    lost_from = _lost_from(keys, game.moves_made)
    verdict, turning_point = _verdict(game, keys.get("review-cause", ""), lost_from)
    free = {k: shown_outcome(v) if k == "outcome" else v for k, v in game.header.items()}
    others = (item for item in free.items() if not as_name(item[0]).startswith("review-"))
    header = (f"<div><dt>{_text(heading(k))}</dt><dd>{_text(v)}</dd></div>" for k, v in others)
    player = f"{visible(keys['player'])}: " if keys.get("player") else ""
    html = Template(asset("page.html")).substitute(
        {name: escape(words) for name, words in _page_words().items()},
        title=escape(player + title(game.position, game.seed)),
        header="".join(header),
        verdict=escape(verdict),
        accuracy=escape(_accuracy(keys)),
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
        "lostFrom": lost_from,
        "hasIndex": has_index,
        "width": game.position.rules.columns,
        "isReserve": game.position.stock_rule.is_reserve,
        "ranks": {card[:-1]: shown(card)[:-1] for card in RUNS["s"]},
        "suits": {suit: [suit_name(suit), shown(RUNS[suit][0])[-1]] for suit in SUITS},
        "colours": SUIT_COLOURS,
        "words": _script_words(),
    }
    yield top + as_script(facts).removesuffix("}") + ',"lines":['
    yield from Frames(game, reveal, found).pieces()
    yield "]}" + bottom


def _lost_from(keys: dict[str, str], moves_made: int) -> int | None:
    """After how many moves a review found that the game could not be won."""
    number = keys.get("review-losing-move", "")
    if re.fullmatch("[1-9][0-9]{0,5}", number) and int(number) <= moves_made:
        return int(number)
    return 0 if keys.get("review-cause") == "deal" else None


def _verdict(game: Game, cause: str, lost_from: int | None) -> tuple[str, int]:
    """The words at the top, and the move that they lead to."""
    if lost_from == 0:
        return as_sentence(_("it was the deal: no play could have won it")), 0
    if lost_from:
        played = _("move {number}, {move},", number=lost_from, move=game.steps[lost_from].move)
        verdicts = {
            "mistake": _("{played} was a mistake, and lost the game", played=played),
            "bad-luck": _("{played} lost the game, but by bad luck", played=played),
        }
        said = verdicts.get(cause) or _("{played} lost the game", played=played)
        return as_sentence(said), lost_from
    result = as_sentence(ending_line(game))
    blunder = min((index + 1 for index, mark in game.marks.items() if mark == "??"), default=None)
    if blunder is None:
        return result, game.moves_made
    return f"{result} " + _("Move {number} is marked as a blunder.", number=blunder), blunder


def _accuracy(keys: dict[str, str]) -> str:
    with suppress(KeyError, ValueError):
        if 0 <= (share := float(keys["review-accuracy"])) <= 1:
            return accuracy_line(int(keys["review-slips"]), share)
    return ""


def _page_words() -> dict[str, str]:
    return {
        "needs_script": _("This page needs JavaScript to show the game."),
        "index": _("All games"),
        "game": _("The game"),
        "steps": _("Steps"),
        "first": _("The deal"),
        "back": _("Previous move"),
        "next": _("Next move"),
        "last": _("The end"),
        "move": _("Move"),
        "moves": _("Moves"),
        "leave": _("Back to the game"),
        "abreast": as_sentence(_("read a long column like text, left to right")),
        "finished": _("finished"),
        "moved": _("just moved"),
        "turned": _("turned up"),
        "face_down": _("face down"),
        "lit": _("in the lesson"),
        "given_up": _("given up by a slip; other steps are luck"),
        "dead": _("lost, as the cards lay"),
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
        "winMove": _("The win, move {number}: {move}", number="{number}", move="{move}"),
        "sideStart": _("Variation: {move} comes next", move="{move}"),
        "unknown": _("?? is a card that this game never turned up."),
        "score": _("score {score}", score="{score}"),
        "chance": _("chance to win, 0-{top}", top="{top}"),
        "deal": shown(DEAL),
        "earlier": _("Earlier moves"),
        "later": _("Later moves"),
        "won": _("the game is won"),
        "lost": _("the game is lost"),
    }


def _text(text: str) -> str:
    return escape("\n".join(map(visible, text.splitlines())))
