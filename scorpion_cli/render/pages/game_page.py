"""One HTML file that steps through a game. Every position in it comes from the engine."""

import re
from collections.abc import Iterator
from contextlib import suppress

from notation.cards import RUNS, SUITS, suit_name
from notation.language import _, shown
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.syntax.spelling import as_name
from notation.writing.board import stock_name, title
from notation.writing.svg import SUIT_COLOURS, suit_symbols
from scorpion_cli.advice.review import Review
from scorpion_cli.engine.game import Game
from scorpion_cli.render.game_list import ending_line, heading, shown_outcome
from scorpion_cli.render.pages.frames import Frames
from scorpion_cli.render.review_text import accuracy_line
from scorpion_cli.render.templates import rendered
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
    header = [(heading(key), "\n".join(map(visible, text.splitlines()))) for key, text in others]
    player = f"{visible(keys['player'])}: " if keys.get("player") else ""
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
    }
    return rendered(
        "page.html",
        title=player + title(game.position, game.seed),
        header=header,
        verdict=verdict,
        accuracy=_accuracy(keys),
        stock=stock_name(game.position),
        symbols=suit_symbols(),
        facts=facts,
        lines=Frames(game, reveal, found),
        deal=DEAL,
        as_sentence=as_sentence,
    )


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
