"""Input as other programs and chess players write it, and every error of a study."""

import pytest

from notation import ScorpionError, Variant, read_move
from scorpion_cli import Game
from tests.games import LOSS, VIEW_42, WIN, layout_text, played, read_one, record_text, written

LATE = [step.position.masked() for step in played(WIN, 5).steps[21:-1]]


def refusal(text):
    with pytest.raises(ScorpionError) as raised:
        Game.from_record(read_one(text))
    return raised.value


def test_scorpion_is_classic():
    assert Variant.read("Scorpion") is Variant.CLASSIC
    assert "the nearest is scorpion;" in refusal("seed: 1\nvariant: scorpoin").help
    assert Variant.read("scorpion, runs=stay") == "classic,runs=stay"


@pytest.mark.parametrize("name", ["Scorpion Tail", "double_scorpion", "Farmer's Wife"])
def test_no_other_game_is_offered_for_one_that_is_not_played(name):
    error = refusal(f"seed: 1\nvariant: {name}")
    assert ("not played here" in error.message, error.help) == (True, None)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("Move 9H to column 1", "9h-1"),
        ("Move 9H to column 1.", "9h-1"),
        ("9h on 10h.", "9h-10h"),
        ("♥9 1", "9h-1"),
        ("♡9-♥10", "9h-10h"),
        ("♠Т", "As"),
        ("move 9h 1", "9h-1"),
        ("9h column 1", "9h-1"),
        ("MOVE 9h onto 10h", "9h-10h"),
        ("move column 2 to column 5", "2-5"),
        ("move 2 5", "2-5"),
        ("9ч на столбец 1", "9h-1"),
    ],
)
def test_a_move_in_words(text, move):
    assert str(read_move(text)) == move
    assert written(read_one(record_text([text, text])).moves) == [move, move]


@pytest.mark.parametrize("text", ["move", "9h to column", "move 3", "column 3"])
def test_half_a_move_in_words_is_refused(text):
    assert refusal(record_text([text])).code == "bad-move"


def test_a_key_a_note_or_a_title_with_such_words_is_no_move():
    record = read_one("seed: 5\nMove 9h-1: good\nnotes: start with the\n  move 9h-1\n")
    assert record.header == {"Move 9h-1": "good", "notes": "start with the move 9h-1"}
    assert read_one(f"Move 2d-7\n{played(LOSS[:1]).position}").moves == []


def test_dashes_in_parentheses_are_a_face_down_card():
    view = played([]).position.masked()
    columns = [column.replace("(?? ?? ??)", "(--) (--) (--)") for column in VIEW_42]
    for text in (layout_text(columns, "(--) (--) (--)"), str(view).replace("  ??", "(--)")):
        assert read_one(text).layout == view.layout


def rows(position, sign):
    depths = range(max(map(len, position.columns)))
    return [sign.join("".join(c[depth : depth + 1]) for c in position.columns) for depth in depths]


BOARDS = {
    "commas": lambda p: ["rows:", *rows(p, ",")],
    "semicolons, cut": lambda p: ["rows:", *(row.rstrip(";") for row in rows(p, ";"))],
    "commas and spaces": lambda p: ["rows:", *rows(p, ", ")],
    "a spreadsheet": lambda p: ["rows:,,,,,,", *rows(p, ","), ",,,,,,"],
    "a sign after each cell": lambda p: ["rows:", *(f"1,{row}," for row in rows(p, ","))],
    "tabs": lambda p: ["rows:", *rows(p, "\t")],
    "labels": lambda p: ["1,2,3,4,5,6,7", *rows(p, ",")],
    "labels and tabs": lambda p: ["\t".join("1234567"), *rows(p, "\t")],
    "columns": lambda p: ["columns:", *(",".join(c) or ",,," for c in p.columns)],
    "talon": lambda p: ["Talon:", *(": " + " ".join(c) for c in p.columns)],
    "talon last": lambda p: [*(": " + " ".join(c) for c in p.columns), "Talon:"],
}


@pytest.mark.parametrize("form", BOARDS)
def test_a_late_position_with_empty_columns(form):
    first_is_empty = LATE[-1]._replace(columns=tuple(sorted(LATE[-1].columns, key=len)))
    for position in [*LATE, first_is_empty]:
        if not (form == "talon last" and not position.columns[0]):
            assert read_one("\n".join(BOARDS[form](position))).layout == position.layout


def test_a_card_under_an_empty_cell_is_refused():
    lines = BOARDS["commas"](LATE[-1])
    lines[1], lines[-1] = lines[-1], lines[1]
    assert "out of line" in refusal("\n".join(lines)).message


def test_a_cell_too_many_or_too_few_is_refused():
    top, *lines = BOARDS["commas"](LATE[-1])
    for changed in ([f",{line}" for line in lines], [*lines[:-1], lines[-1][1:]]):
        assert "do not line up" in refusal("\n".join([top, *changed])).message


def test_an_empty_talon_is_a_dealt_stock_even_over_an_opening_deal():
    columns = played([]).position.masked().columns
    assert (
        "make a pack"
        in refusal("\n".join(["Talon:", *(": " + " ".join(c) for c in columns)])).message
    )


@pytest.mark.parametrize("before", [[], ["2d-7"]])
def test_a_line_among_the_moves_that_only_looks_like_a_key_is_a_bad_move(scorpion, before):
    assert errors(scorpion, *before, "C4:2D->C7", "5d-2") == [("bad-move", len(before), 1)]
    assert len(scorpion("validate - --json", record_text([*before, "seed:5"])).objects) == 2


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("♦5 = 2", "5d-2"),
        ("h9-1", "9h-1"),
        ("3/2", "3-2"),
        ("C3->C2", None),
        ("5x2", None),
        ("9hd3", None),
    ],
)
def test_a_move_is_suggested_only_if_it_names_the_same_card(text, guess):
    advice = refusal(record_text([text.replace(" ", "")])).help
    assert advice == f"did you mean {guess}?" if guess else "did you mean" not in advice


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        (record_text(["2d-7 {a 5d-2 note}"]), "'# a 5d-2 note'"),
        (record_text(["2d-7", "{a note}", "5d-2"]), "'# a note'"),
        (record_text(["{a long", "note}"]), "'# a"),
        (record_text(["2d-7 $4"]), "9h-3??"),
        (record_text(["2d-7$1"]), "9h-3!"),
        (record_text(["2d-7 1-0"]), "'result: won'"),
        (record_text(["2d-7 0-1"]), "'result: lost'"),
        ('[Event "x"]\n' + record_text(), "'event: x'"),
        (record_text(['[Event "a b"]']), "'event: a b'"),
    ],
)
def test_pgn_is_refused_with_our_spelling(text, ours):
    assert ours in refusal(text).help


def errors(scorpion, *lines, header=""):
    text = record_text(lines, header=header)
    (line,) = scorpion("validate - --json", text, status=1).objects
    found = [line["error"], *line.get("other_errors", ())]
    said = scorpion("validate -", text, status=1)
    assert said.err.count(": error: ") == len(found)
    assert f"; {len(found)} error" in said.out
    first = 4 + header.count("\n")
    return [(each["code"], each["line"] - first, each["column"]) for each in found]


@pytest.mark.parametrize(
    "lines", [["2d-7 (3h-6 # fine)", "Qh-5", "x 8h"], ["2d-7 (3h-6 # fine)", "(5d-2) 8h-1"]]
)
def test_a_parenthesis_in_a_comment_is_blamed_and_not_the_next_move(scorpion, lines):
    assert errors(scorpion, *lines) == [("bad-move", 0, 18)]
    assert "inside a comment" in refusal(record_text(lines)).message
    assert read_one(record_text(["2d-7 (3h-6 # :)", ")"])).variations


def test_validate_shows_each_error_that_follows_from_no_other(scorpion):
    lines = ["2d-7 (3h-5 3h-1 9x) (5d-2 Kh-1)", "5d-2 (8h-9 3h-1)", "8h-1 (Qd-1)", "Ah-1 (Ah-2)"]
    assert errors(scorpion, *lines, header="result: won\n") == [
        ("wrong-suit", 0, 7),
        ("bad-move", 0, 17),
        ("same-column", 0, 27),
        ("bad-move", 1, 7),
        ("wrong-rank", 2, 1),
        ("wrong-suit", 2, 7),
    ]


def test_a_wrong_result_follows_from_no_error_of_a_variation(scorpion):
    found = errors(scorpion, "2d-7 (3h-5)", header="result: won\n")
    assert [code for code, _line, _column in found] == ["wrong-suit", "wrong-result"]


def test_what_follows_a_variation_that_is_not_closed_is_not_blamed(scorpion):
    assert errors(scorpion, "2d-7 (3h-6", "3h-6", "Ah-1") == [("bad-move", 0, 6)]


def test_the_errors_of_one_game_are_at_most_a_hundred(scorpion):
    assert len(errors(scorpion, *["2d-7 (x)"], *["(x)"] * 300)) == 100


def test_a_note_of_pgn_hides_no_later_error(scorpion):
    found = errors(scorpion, "2d-7 {good} (3h-5) $1 5d-1")
    assert [column for _code, _line, column in found] == [6, 14, 20, 23]
