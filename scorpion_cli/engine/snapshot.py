"""One position of a game as a record of its own."""

from notation.deals import source_note
from notation.errors import ScorpionError
from notation.record import Record
from notation.syntax.keys import check_free_key
from notation.syntax.spelling import as_name
from scorpion_cli.engine.game import Game


def snapshot(game: Game, hide: bool) -> Record:
    position = game.position.masked() if hide else game.position
    record = Record(position.layout, position.variant, position.stock_rule, spelled_out=True)
    if hide:  # even a free key may name the deal
        return record
    record.header = {key: value for key, value in game.header.items() if _may_stay(key)}
    if game.seed is not None and not game.moves_made:
        record.seed = game.seed
    elif game.seed is not None:
        record.header = {k: v for k, v in record.header.items() if as_name(k) != "from"}
        record.header["from"] = source_note(game.seed, game.moves_made)
    return record


def _may_stay(key: str) -> bool:
    """A key such as `speed` could not be read beside no `seed`."""
    try:
        check_free_key(as_name(key), ("scorpion", "variant", "stock-rule", "columns", "stock"))
    except ScorpionError:
        return False
    return True
