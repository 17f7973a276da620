"""The Python API refuses bad input with a ScorpionError that names the cause."""

import io
from dataclasses import replace

import pytest

from notation import (
    Card,
    Comment,
    Move,
    Record,
    ScorpionError,
    deal,
    format_game,
    parse_games,
    read_games,
    read_move,
)
from notation.layout import Layout
from scorpion_cli import Game, Position, hint, review, solve
from tests.games import LOSS, played, read_one

DEAL = deal(42)
START = Game.from_seed(42).position
DOUBLED = (DEAL.columns[0], *DEAL.columns[:6])
RECORD = Record(DEAL, seed=42)
TWO = Card("2d")
BAD = {
    "doubled": lambda: Position.from_layout(DEAL._replace(columns=DOUBLED)),
    "has 6 columns": lambda: Position.from_layout(DEAL._replace(columns=DEAL.columns[:6])),
    "face_down": lambda: Position.from_layout(DEAL._replace(face_down=(8,) * 7)),
    "stock has 2": lambda: Position.from_layout(DEAL._replace(stock=DEAL.stock[:2])),
    "face-up": lambda: Position.from_layout(START.masked().layout._replace(face_down=(0,) * 7)),
    "Layout, not str": lambda: Position.from_layout("42"),
    "Variant must": lambda: Position.from_layout(DEAL, 1),
    "are doubled": lambda: solve(START._replace(columns=DOUBLED)),
    "make a pack": lambda: hint(START._replace(columns=DOUBLED)),
    "are missing": lambda: Game(Record(DEAL._replace(columns=DOUBLED))),
    "not make a pack": lambda: Game.from_position(START._replace(columns=DOUBLED)),
    "Card, not str": lambda: START.play(Move("2d", 7)),
    "int, not str": lambda: START.play(Move(TWO, "7")),
    "no move: column": lambda: START.play(Move(column=3)),
    "no move: source": lambda: START.play(Move(source=3)),
    "no move: onto": lambda: START.play(Move(onto=TWO)),
    "card, column, onto": lambda: START.play(Move(TWO, 7, Card("3d"))),
    "not on the table": lambda: START.play(Move(TWO, 0)),
    "not NoneType": lambda: START.play(None),
    "seed must": lambda: Game.from_seed(4.2),
    "not float": lambda: deal(4.2),
    "not a deal number": lambda: deal(10**5000),
    "comment must": lambda: Game.from_seed(42).play("2d", comment=1),
    "count must": lambda: played(LOSS).undo("1"),
    "at must": lambda: Game.from_record(RECORD, "0"),
    "Record, not str": lambda: Game.from_record("a.sco"),
    "'round'": lambda: format_game(replace(RECORD, header={"round": 3})),
    "header key": lambda: format_game(replace(RECORD, header={3: "round"})),
    "not a result": lambda: format_game(replace(RECORD, result="drawn")),
    "is not a move": lambda: format_game(replace(RECORD, moves=[Move(column=3)])),
    "Comment, not str": lambda: format_game(replace(RECORD, comments=["note"])),
    "moves must": lambda: Game.from_record(replace(RECORD, moves=None)),
    "header must": lambda: Game.from_record(replace(RECORD, header="ab")),
    "layout must": lambda: Game.from_record(replace(RECORD, layout=None)),
    "columns are 1 to 7": lambda: format_game(replace(RECORD, moves=[Move(TWO, 0)])),
    "on_error": lambda: next(read_games(io.BytesIO(), on_error=3)),
    "text must": lambda: Card(2),
    "not int": lambda: read_move(7),
    "not bytes": lambda: parse_games(b"seed: 1"),
    "source must": lambda: next(read_games(io.StringIO("seed: 1"))),
    "Position, not Game": lambda: solve(Game.from_seed(1)),
    "max_nodes": lambda: solve(START, max_nodes="9"),
    "timeout": lambda: solve(START, timeout="9"),
    "Game, not Position": lambda: review(START),
}


@pytest.mark.parametrize("words", BAD)
def test_bad_input_is_refused(words):
    with pytest.raises(ScorpionError, match=words):
        BAD[words]()


def test_a_layout_may_be_lists_of_plain_strings():
    plain = Layout(
        [list(map(str, column)) for column in DEAL.columns], [*DEAL.face_down], ["8c", "A♥", "Qc"]
    )
    assert Position.from_layout(plain).legal_moves == START.legal_moves


def test_a_game_can_start_at_any_position():
    position = played(LOSS[:12]).position
    game = Game.from_position(position)
    game.play(LOSS[12])
    assert game.steps[0].position == position
    assert Game.from_record(read_one(format_game(game.to_record()))).steps == game.steps


@pytest.mark.parametrize("text", ["a\0b", "\ud800", "(scorpion: 1", " \ufeffscorpion: x"])
def test_no_comment_makes_a_file_that_cannot_be_read(text):
    record = replace(RECORD, moves=[Move(TWO, 7)], comments=[Comment(text, 0, inline=True)])
    assert len(read_one(format_game(record).encode()).comments) == 1
