"""A program written against release 968a65c. It uses every public name, and is never edited."""

import io
import pickle
import warnings
from dataclasses import replace
from pathlib import Path

import notation
import scorpion_cli
from notation import (
    AmbiguousMoveError,
    Card,
    Comment,
    IllegalMoveError,
    Layout,
    Move,
    Place,
    Record,
    Result,
    ScorpionError,
    StockRule,
    UnreadableMoveError,
    Variant,
    deal,
    format_game,
    parse_games,
    read_games,
    read_move,
)
from scorpion_cli import (
    Analysis,
    Game,
    Hint,
    Position,
    Solution,
    Step,
    Verdict,
    analyze,
    hint,
    solve,
)

HERE = Path(__file__).parent


def refusal(call, *arguments):
    try:
        call(*arguments)
    except ScorpionError as error:
        assert error.message in str(error)
        return error
    raise AssertionError(f"{arguments} was not refused")


assert len(notation.__all__) >= 18
assert isinstance(scorpion_cli.__version__, str)

# Cards, moves and names.
ten = Card("T♥")
assert (ten, ten.rank, ten.suit, ten.builds_on, ten.takes) == ("10h", 10, "h", "Jh", "9h")
assert ten is Card(text="10h") is pickle.loads(pickle.dumps(ten))
card, column, onto, source = read_move("9h → 3")
assert (card, column, onto, source) == ("9h", 3, None, None)
assert read_move(text="9h on 10h") == Move(card=Card("9h"), onto=ten)
assert read_move("2-5") == Move(source=2, column=5)
assert (read_move("запас"), str(Move())) == (Move(), "deal")
assert list(Variant)[:3] == ["classic", "hard", "easy"]
assert Variant("hard") is Variant.HARD is Variant["HARD"]
assert Variant.read("Wasp") is Variant.EASY
assert (Variant.HARD.face_down, Variant.EASY.kings_only) == ((4, 4, 4, 4, 0, 0, 0), False)
assert ten in Variant.EASY.empty_column_takes
assert list(StockRule)[:2] == [StockRule.WHEN_STUCK, StockRule.ANYTIME] == ["when-stuck", "anytime"]
assert (StockRule.WHEN_STUCK.waits, StockRule.read("ANYTIME").waits) == (True, False)
assert list(Result) == [Result.WON, Result.LOST, Result.PLAYING] == ["won", "lost", "playing"]
assert list(Verdict) == ["winnable", "unwinnable", "unknown"]

# Deals and positions.
columns, face_down, stock = layout = deal(seed=42, variant="classic")
assert layout == Layout(columns=columns, face_down=face_down, stock=stock) == deal(42)
assert (" ".join(columns[0]), stock) == ("5s 10s 5h 9c Kh 7d 3h", ("8c", "Ah", "Qc"))
start = Position.from_layout(layout=layout, variant="classic", stock_rule="when-stuck")
columns, face_down, stock, completed, variant, stock_rule = start
assert start == Position(columns, face_down, stock, completed, variant, stock_rule)
assert start == pickle.loads(pickle.dumps(start)) == Position.from_layout(start.layout)
assert variant is Variant.CLASSIC
assert stock_rule is StockRule.WHEN_STUCK
assert (completed, start.status, len({start, start.masked()})) == ((), "playing", 2)
assert start.masked().columns[0][:4] == ("??", "??", "??", "9c")
assert [str(move) for move in start.legal_moves] == ["3h-6", "5d-2", "2d-7"]
position, move, turned_up, completed = step = start.play(move="2d")
assert step == Step(position=position, move=Move(Card("2d"), 7), turned_up=(), completed=())
assert start._replace(stock_rule=StockRule.ANYTIME).play(Move()).turned_up == stock

# Games.
game = Game.from_seed(seed=42, variant=Variant.CLASSIC, stock_rule=StockRule.WHEN_STUCK)
assert game.play(move="2d-7", comment="first") == step == game.last_step
game.play(Move(Card("5d"), 2))
game.undo(count=2)
assert (game.redo(), game.steps, game.moves) == (step, (Step(start), step), (move,))
assert (game.seed, game.position, game.status, game.moves_made) == (42, position, "playing", 1)
game.header["player"] = "No"
text = format_game(record=game.to_record())
assert text == (
    "scorpion: 1\nvariant: classic\nstock-rule: when-stuck\nseed: 42\nresult: playing\n"
    "player: 'No'\n---\n2d-7  # first\n"
)
game.restart()
assert (game.position, game.to_record().comments) == (start, [])

# Records.
(record,) = parse_games(text=text)
words, anchor, inline, (line, at, width, whole_line) = record.comments[0]
assert (words, anchor, inline, line, at, whole_line) == (" first", 0, True, 8, 7, "2d-7  # first")
assert record.place_of(0) == Place(line=8, column=1, width=4, text="2d-7  # first")
assert (record.layout, record.variant, record.stock_rule) == (layout, variant, stock_rule)
assert (record.seed, record.moves, record.result) == (42, [move], Result.PLAYING)
assert (record.header, record.spelled_out) == ({"player": "No"}, False)
comments = [Comment(" first", 0, True)]
made = Record(
    layout, variant, stock_rule, 42, [move], record.result, record.header, comments, False
)
assert format_game(made) == text
assert format_game(Record(layout, seed=42, moves=[read_move("2d")])).endswith("42\n---\n2d\n")
assert "(5s 10s 5h)" in format_game(replace(made, spelled_out=True))
assert Game(record).moves_made == Game.from_record(record=record, at=-1).moves_made == 0
results = [Game.from_record(each).status for each in read_games(HERE / "games.sco")]
assert results == ["won", "playing", "lost"]
errors = []
data = io.BytesIO("seed: x\n---\nseed: 1\nplayer: Ёж\n".encode("cp1251"))
(second,) = read_games(source=data, encoding="cp1251", on_error=errors.append)
assert (second.header["player"], errors[0].code, errors[0].game) == ("Ёж", "bad-file", 1)
assert (errors[0].place.line, errors[0].file) == (1, None)
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    list(read_games(io.BytesIO("seed: 1\nplayer: Игрок\n".encode("cp1251"))))
assert [warning.category for warning in caught] == [UnicodeWarning]
try:
    next(read_games(str(HERE / "missing.sco")))
except FileNotFoundError:
    pass
else:
    raise AssertionError("a missing file was read")

# Errors.
error = refusal(game.play, "3h-2")
assert (type(error), error.code, "3h-6" in error.help) == (IllegalMoveError, "wrong-suit", True)
assert type(refusal(game.play, "oops")) is type(refusal(Card, "1x")) is UnreadableMoveError
assert type(refusal(list, parse_games("seed: 42\n5d 6d"))) is AmbiguousMoveError
assert refusal(game.undo).code == "bad-command"
assert ScorpionError("bad-file", "words", "advice", Place(3)).place == (3, 1, 1, "")

# The solver.
five = Game.from_seed(5)
verdict, moves, reason, nodes = solution = solve(five.position, max_nodes=100_000, timeout=600)
assert solution == Solution(verdict=Verdict.WINNABLE, moves=moves, reason=reason, nodes=nodes)
move, reason = advice = hint(position=five.position)
assert advice == Hint(move=move, reason=reason)
assert move in five.position.legal_moves
for move in moves:
    five.play(move)
assert (five.status, five.position.completed) == ("won", ("c", "d", "h", "s"))
assert solve(position=start).verdict is Verdict.UNWINNABLE
lost = Game.from_record(next(read_games(HERE / "analyzed.sco")))
winnable, losing_move, better, reason, decided, win = analysis = analyze(lost, max_nodes=100_000)
assert analysis == Analysis(True, 6, win[0], reason, decided=True, win=win)
assert str(better) in ("10d-1", "5h-6")

print("the program works")
