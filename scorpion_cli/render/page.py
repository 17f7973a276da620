"""One HTML file that steps through a game. Every position in it comes from the engine."""

import json
from html import escape
from string import Template

from notation.cards import SUITS, suit_name
from notation.language import _
from notation.layout import locate
from notation.syntax.escapes import visible
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Step
from scorpion_cli.render.hiding import seen_cards, without_unseen
from scorpion_cli.render.manual import asset
from scorpion_cli.render.svg import SUIT_COLOURS, suit_symbols
from scorpion_cli.render.text import effects, notes_by_position, stock_name, title
from scorpion_cli.solver import NOTE_MARK

_SIGNS_OF_MARKUP = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&"}


def page(game: Game, at: int, reveal: bool, found: object = None) -> str:
    """`at` is the move that the page opens on."""
    steps = game.steps
    views = [step.position if reveal else step.position.masked() for step in steps]
    seen = seen_cards(game)
    notes, marks = notes_by_position(game.to_record()), game.marks

    def shown(note: str) -> str:
        # The solver has seen every card, and its notes must not give the others away.
        if note.startswith(NOTE_MARK.lstrip()) and not reveal:
            note = without_unseen(note, seen)
        return visible(note)

    frames = [
        {
            "move": None if step.move is None else f"{step.move}{marks.get(number - 1, '')}",
            "effects": effects(step),
            "notes": [shown(note) for note in notes[number]],
            "columns": [" ".join(column) for column in view.columns],
            "faceDown": view.face_down,
            "stock": view.stock,
            "completed": view.completed,
            "moved": _moved_tail(step),
            "turnedUp": step.turned_up,
            "status": view.status,
            "score": view.score,
        }
        for number, (step, view) in enumerate(zip(steps, views, strict=True))
    ]
    data = {
        "at": at,
        "suits": {suit: suit_name(suit) for suit in SUITS},
        "words": _script_words(),
        "colours": SUIT_COLOURS,
        "isReserve": game.position.stock_rule.is_reserve,
        "frames": frames,
    }
    return Template(asset("page.html")).substitute(
        title=escape(title(game.position, game.seed)),
        header="".join(
            f"<div><dt>{_text(key)}</dt><dd>{_text(value)}</dd></div>"
            for key, value in game.header.items()
        ),
        **{name: escape(words) for name, words in _page_words().items()},
        stock=escape(stock_name(game.position)),
        columns=len(game.position.columns),
        symbols=suit_symbols(),
        style=asset("page.css"),
        script=asset("page.js"),
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).translate(
            _SIGNS_OF_MARKUP
        ),
    )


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
        "finished": _("finished"),
        "moved": _("just moved"),
        "turned": _("turned up"),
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
        "score": _("score {score}", score="{score}"),
        "won": _("the game is won"),
        "lost": _("the game is lost"),
    }


def _moved_tail(step: Step) -> tuple[str, ...]:
    found = locate(step.position.columns, step.move.card) if step.move and step.move.card else None
    return step.position.columns[found[0]][found[1] :] if found else ()


def _text(text: str) -> str:
    return escape("\n".join(map(visible, text.splitlines())))
