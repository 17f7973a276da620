"""A game without whatever would give its deal away."""

import re
from contextlib import suppress

from notation.cards import UNKNOWN, Card
from notation.errors import ScorpionError
from notation.layout import Layout, all_cards
from notation.record import Comment, Record, all_variations
from notation.syntax.spelling import as_name
from scorpion_cli.engine.annotations import played_out
from scorpion_cli.engine.game import Game
from scorpion_cli.solver import NOTE_MARK

_CARD = re.compile(r"\b(?:10|[2-9AJQK])[cdhs]\b")


def seen_cards(game: Game) -> set[Card]:
    start = game.start.masked()
    return {*all_cards(start.layout), *(card for step in game.steps for card in step.turned_up)}


def without_unseen(text: str, seen: set[Card]) -> str:
    return _CARD.sub(lambda card: card[0] if card[0] in seen else UNKNOWN, text)


def hidden(game: Game) -> Game:
    """The same moves from a start with `??` for each card that they never turn up.

    The deal's number goes, with the free keys, the solver's comments and any other that names it.
    So does a variation that would turn up one of those cards.
    """
    seen, record = seen_cards(game), game.to_record()
    start = game.start
    *columns, stock = (
        tuple(c if c in seen else UNKNOWN for c in p) for p in (*start.columns, start.stock)
    )
    origins = (text for key, text in game.header.items() if as_name(key) == "from")
    numbers = [
        str(game.seed).removeprefix("ms"),
        *(n for text in origins for n in re.findall(r"deal (?:ms)?([0-9]+)", text)),
    ]
    names_the_deal = re.compile(rf"(?<![0-9-])0*(?:{'|'.join(numbers)})(?![0-9cdhs])")

    def kept(comments: list[Comment]) -> list[Comment]:
        return [
            comment._replace(text=without_unseen(comment.text, seen))
            for comment in comments
            if not comment.text.startswith(NOTE_MARK) and not names_the_deal.search(comment.text)
        ]

    layout = Layout(tuple(columns), start.face_down, stock)
    bare = Record(layout, start.variant, start.stock_rule, None, record.moves, marks=record.marks)
    bare.comments = kept([comment for comment in record.comments if comment.anchor != "seed"])
    positions = [step.position for step in Game.from_record(bare).steps]
    for index, variations in record.variations.items():
        for variation in variations:
            with suppress(ScorpionError):
                copy = played_out(variation, positions[index])
                for line in (copy, *all_variations(copy)):
                    line.comments = kept(line.comments)
                bare.variations.setdefault(index, []).append(copy)
    return Game.from_record(bare)
