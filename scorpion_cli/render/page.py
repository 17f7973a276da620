"""One HTML file that steps through a game. Every position in it comes from the engine.

This file makes what stands at the top of the page, and `page_frames.py` makes the positions. No
search is run: all that the page says of a review is read from the record's keys, marks and notes.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from notation import Move, Result
from notation.cards import RUNS, SUITS, suit_name
from notation.free_keys import by_name
from notation.language import _, as_sentence, shown
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.syntax.names import as_name
from notation.writing.board import stock_name, title
from notation.writing.svg import SUIT_COLOURS, suit_symbols
from scorpion_cli.collection.keys import shown_outcome
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.notes import Tag, tags_in
from scorpion_cli.render.game_cells import heading
from scorpion_cli.render.page_frames import Frames, read_share
from scorpion_cli.render.review_text import accuracy_line
from scorpion_cli.render.templates import rendered
from scorpion_cli.render.text import ending_line

# A slip is a bad move: one with one of these marks, as in chess, or with a cost in a review's note.
# The cost is the share of the chance to win that the move gave up.
_BADNESS_OF_MARKS = {"?!": 1, "?": 2, "??": 3}


class _Badness(NamedTuple):
    """How bad a slip is. Slips are compared by their cost, and then by their mark."""

    cost: float
    of_mark: int


class _Verdict(NamedTuple):
    words: str
    turning_point: int
    """The number of the move that the verdict links to."""


def page(game: Game, at: int, reveal: bool, has_index: bool = False) -> Iterator[str]:
    """Give the HTML in pieces. The page shows what the record holds, and opens at move `at`."""
    keys = by_name(game.header)
    lost_from = _lost_from(keys, game.moves_made)
    slips = _slips(game)
    worst = max(slips, key=slips.__getitem__, default=None)
    verdict = _verdict(game, keys.get("review-cause", ""), lost_from, worst)
    player = visible(keys.get("player", ""))
    deal = title(game.position, game.seed)
    facts = {
        "at": at,
        "turningPoint": verdict.turning_point,
        "lostFrom": lost_from,
        "slips": sorted(slips),
        "worstSlip": worst,
        "deal": deal,
        "hasIndex": has_index,
        "width": game.position.rules.columns,
        "isReserve": game.position.stock_rule.is_reserve,
        # A card's text is its rank, and then one character for its suit. `RUNS[suit]` is all
        # the cards of a suit, so one suit gives every rank, and any of its cards gives its suit.
        "ranks": {card[:-1]: shown(card)[:-1] for card in RUNS["s"]},
        "suits": {
            suit: {"name": suit_name(suit), "sign": shown(RUNS[suit][0])[-1]} for suit in SUITS
        },
        "colours": SUIT_COLOURS,
    }
    is_reviewed = "review-slips" in keys
    return rendered(
        "page.html",
        title=f"{player}: {deal}" if player else deal,
        tone=_tone(game, lost_from),
        reveal=reveal,
        header=_shown_header(game),
        verdict=verdict.words,
        accuracy=_accuracy(keys),
        stock=stock_name(game.position),
        symbols=suit_symbols(),
        facts=facts,
        lines=Frames(game, player, reveal, is_reviewed, losing_move=lost_from or None),
        deal=DEAL,
    )


def _tone(game: Game, lost_from: int | None) -> str:
    """Give the CSS class that colours the verdict."""
    if lost_from is not None or (game.is_finished and game.status is not Result.WON):
        return "bad"
    return "good" if game.status is Result.WON else ""


def _shown_header(game: Game) -> list[tuple[str, str]]:
    """Give the heading and the text of each header line, except those that a review wrote."""
    pairs = []
    for key, text in game.header.items():
        if not as_name(key).startswith("review-"):
            words = shown_outcome(text) if key == "outcome" else text
            pairs.append((heading(key), "\n".join(map(visible, words.splitlines()))))
    return pairs


def _lost_from(keys: dict[str, str], moves_made: int) -> int | None:
    """Give the number of the move that lost the game, by its review, or 0 if the deal did."""
    number = keys.get("review-losing-move", "")
    if re.fullmatch("[1-9][0-9]{0,5}", number) and int(number) <= moves_made:
        return int(number)
    return 0 if keys.get("review-cause") == "deal" else None


def _slips(game: Game) -> dict[int, _Badness]:
    """Give the number of each move that is a slip, with how bad it is."""
    slips = {}
    for number, node in enumerate(game.line.nodes, 1):
        cost = read_share(tags_in(node.comments).get(Tag.COST, ""))
        if cost or node.mark in _BADNESS_OF_MARKS:
            slips[number] = _Badness(cost or 0, _BADNESS_OF_MARKS.get(node.mark, 0))
    return slips


def _verdict(game: Game, cause: str, lost_from: int | None, worst: int | None) -> _Verdict:
    if lost_from is None:
        result = as_sentence(ending_line(game))
        return _Verdict(f"{result} {_worst_slip(game, worst)}".strip(), worst or game.moves_made)
    if lost_from == 0:
        return _Verdict(as_sentence(_("it was the deal: no play could have won it")), 0)
    said = as_sentence(_how_it_was_lost(cause, lost_from, game.moves[lost_from - 1]))
    # Bad luck teaches nothing, so the reader is also pointed to a move that does.
    slip = _worst_slip(game, worst) if cause == "bad-luck" and worst != lost_from else ""
    return _Verdict(f"{said} {slip}".strip(), lost_from)


def _how_it_was_lost(cause: str, number: int, move: Move) -> str:
    if cause == "mistake":
        return _(
            "move {number}, {move}, was a mistake, and lost the game", number=number, move=move
        )
    if cause == "bad-luck":
        return _("move {number}, {move}, lost the game, but by bad luck", number=number, move=move)
    return _("move {number}, {move}, lost the game", number=number, move=move)


def _worst_slip(game: Game, number: int | None) -> str:
    if number is None:
        return ""
    move = game.steps[number].move
    return _("The worst slip is move {number}, {move}.", number=number, move=move)


def _accuracy(keys: dict[str, str]) -> str:
    try:
        slips = int(keys.get("review-slips", ""))
    except ValueError:
        return ""
    return accuracy_line(slips, read_share(keys.get("review-accuracy", "")))
