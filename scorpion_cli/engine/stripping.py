"""Taking annotations out of a game: those of a review, or all of them.

A review is stale if the game was edited after it was made, so that it may no longer be true.
"""

from notation import Record, ScorpionError
from notation.free_keys import by_name
from notation.syntax.names import as_name
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.reviews import REVIEW_OF, game_checksum
from scorpion_cli.engine.tree import Line, Node


def without_review(game: Game) -> Game:
    """Give a copy without what a review wrote. Any part that the user has edited stays."""
    stripped = game.copy()
    stripped.remove_review()
    return stripped


def without_annotations(game: Game) -> Game:
    """Give a copy with no comment, mark, variation or `review-` key."""
    bare = game.with_line(Line([Node(move) for move in game.moves]))
    bare.header = {
        key: text for key, text in game.header.items() if not as_name(key).startswith("review-")
    }
    return bare


def has_stale_review(game: Game) -> bool:
    """Whether the game's rules, start or main line have changed since it was reviewed."""
    stated = by_name(game.header).get(REVIEW_OF)
    return stated is not None and stated != game.checksum


def without_stale_review(record: Record) -> Record:
    """Give the record itself, or a copy without its review if that is stale."""
    stated = by_name(record.header).get(REVIEW_OF)
    # If the moves are spelled as Scorpion writes them, the checksum matches with no replay.
    if stated is None or stated == game_checksum(record.layout, record.rules, record.moves):
        return record
    try:
        game = Game.from_record(record)
    except ScorpionError:
        # The error is reported later, with its place in the file, when the record is played.
        return record
    return without_review(game).stated_record() if has_stale_review(game) else record
