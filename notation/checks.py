"""Checks for a record that a program made or changed, and so has not been through the reader."""

from notation.deals import check_seed
from notation.errors import ScorpionError, require_type
from notation.language import _
from notation.limits import MAX_VARIATION_DEPTH, deep_variation
from notation.moves import Move, check_columns, check_mark
from notation.record import Comment, Origin, Record, Variation
from notation.syntax.tokens import read_move


def check_line(line: Record | Variation, columns: int, depth: int = 0) -> None:
    if depth > MAX_VARIATION_DEPTH:
        raise deep_variation()
    _check_tree_fields(line)
    for move in line.moves:
        read_move(str(move), columns)
        if isinstance(move, Move) and 0 in move:  # str() would drop a column 0 unchecked
            check_columns(move, columns)
    annotated = {*line.marks, *line.variations}
    if (depth and not line.moves) or not annotated <= {*range(len(line.moves))}:
        raise ScorpionError("bad-move", _("a mark or a variation has no move"))
    for variations in line.variations.values():
        require_type("variations", variations, list, tuple)
        for variation in variations:
            require_type("variation", variation, Variation)
            check_line(variation, columns, depth + 1)


def check_fields(record: Record) -> None:
    require_type("record", record, Record)
    require_type("header", record.header, dict)
    require_type("origin", record.origin, Origin)
    if record.seed is not None:
        check_seed(record.seed)
    _check_tree_fields(record)


def _check_tree_fields(line: Record | Variation) -> None:
    require_type("moves", line.moves, list, tuple)
    require_type("comments", line.comments, list, tuple)
    require_type("marks", line.marks, dict)
    require_type("variations", line.variations, dict)
    for mark in line.marks.values():
        check_mark(mark)
    for comment in line.comments:
        require_type("comment", comment, Comment)
        require_type("text", comment.text, str)
        require_type("anchor", comment.anchor, str, int)
