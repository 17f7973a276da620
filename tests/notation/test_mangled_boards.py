"""A printed board whose white space was changed on the way is read rightly.

One that version 1.2 printed has no dots in its empty places, and may be refused instead.
"""

import re
from collections import Counter
from functools import cache
from itertools import zip_longest
from random import Random
from textwrap import dedent, indent

import pytest

from notation import ScorpionError, Variant
from notation.writing.board import title
from scorpion_cli import Game, Step
from scorpion_cli.render import text
from tests.games import WIN, played, random_game, read_one
from tests.samples import scaled, some

RUSSIAN = {
    "Deal 5": "Расклад 5",
    ", stock": ", запас",
    "stock:": "запас:",
    "reserve:": "резерв:",
    "finished:": "собрано:",
    "score": "очки",
    "last move": "последний ход",
    "dealt": "сдан",
    "none": "нет",
}


def stripped(board):
    return re.sub(r"(?m)^[ \t]+", "", board)


def unexpanded(board, size=8):
    """As `unexpand -a` does."""
    return re.sub(rf".{{{size}}}", lambda part: re.sub("  +$", "\t", part[0]), board)


INTACT = {
    "as printed": str,
    "indented": lambda board: indent(board, "     "),
    "indented by a tab": lambda board: indent(board, "\t"),
    "dedented": dedent,
    "fenced": "```\n{}```\n".format,
    "padded": lambda board: re.sub(r"(?m)^.+", lambda line: line[0].ljust(80), board),
    "unexpanded": unexpanded,
}
MANGLED = {
    "first line stripped": str.lstrip,
    "unexpanded by 4": lambda board: unexpanded(board, 4),
    "tabs of 8 expanded by 4": lambda board: unexpanded(board).expandtabs(4),
    "tabs of 4 expanded by 8": lambda board: unexpanded(board, 4).expandtabs(8),
    "halved": lambda board: board.replace("  ", " "),
    "stripped": stripped,
    "stripped, then indented": lambda board: indent(stripped(board), "  "),
    "rows stripped": lambda board: re.sub(r"(?m)^ +(?![ 1])|^ +(?=10)", "", board),
    "squeezed": lambda board: re.sub(" +", " ", board),
    "stripped and squeezed": lambda board: re.sub(" +", " ", stripped(board)),
    "squeezed but for the indent": lambda board: re.sub(r"(?<=\S) +", " ", board),
    "squeezed to two": lambda board: re.sub("  +", "  ", board),
    "runs to tabs": lambda board: re.sub(" +", "\t", board),
    "long runs to tabs": lambda board: re.sub("  +", "\t", board),
    "stripped, runs to tabs": lambda board: re.sub(" +", "\t", stripped(board)),
    "fours to tabs": lambda board: board.replace("    ", "\t"),
    "indentation to tabs of 4": lambda board: re.sub(
        r"(?m)^ +", lambda indentation: indentation[0].replace("    ", "\t"), board
    ),
    "indentation to tabs of 2": lambda board: re.sub(
        r"(?m)^ +", lambda indentation: indentation[0].replace("  ", "\t"), board
    ),
    "unexpanded and stripped": lambda board: stripped(unexpanded(board)),
}


@cache
def boards():
    """Each with the position that it shows: with and without title and footer, in two languages."""
    random = Random(13)
    games = [played(WIN[:count], 5) for count in some(range(0, len(WIN) + 1, 2))]
    games += [random_game(random, each, each.rules.stock_rule) for each in [*Variant] * scaled(8)]
    found = []
    for game in games:
        for reveal in (False, True):
            shown = game.position if reveal else game.position.masked()
            top, body = title(shown, 5), text.board(Step(shown, game.last_step.move), reveal)
            bare = body.partition("   finished")[0]
            board = random.choice([f"{top}\n\n{body}", body, f"{top}\n\n{bare}"])
            for english, russian in RUSSIAN.items() if random.random() < 0.5 else ():
                board = board.replace(english, russian)
            found.append((board + "\n", shown))
    return found


def outcome(board, shown):
    try:
        position = Game.from_record(read_one(board)).position
    except ScorpionError as error:
        return error.code
    has_title = board.count(",") > board.rpartition("\n\n")[2].count(",")
    is_same = position.layout == shown.layout and (position.rules == shown.rules or not has_title)
    return "right" if is_same else "misread"


def without_dots(board):
    """As version 1.2 printed it, with `--` only for an empty column."""
    board = re.sub(
        r"(?m)(?<=[0-9]\n)(?!\n).*", lambda row: row[0].replace(" .", "--"), board, count=1
    )
    return re.sub(r"(?m) +$", "", board.replace(" .", "  "))


def outcomes(change, printed=str):
    return Counter(outcome(change(printed(board)), shown) for board, shown in boards())


@pytest.mark.parametrize("case", INTACT | MANGLED)
def test_no_change_of_spacing_moves_a_card(case):
    assert set(outcomes((INTACT | MANGLED)[case])) == {"right"}


@pytest.mark.parametrize("case", INTACT)
def test_an_older_board_that_still_shows_its_columns_is_read(case):
    assert set(outcomes(INTACT[case], without_dots)) == {"right"}


@pytest.mark.parametrize("case", MANGLED)
def test_an_older_board_that_is_mangled_is_read_rightly_or_is_a_bad_deal(case):
    assert set(outcomes(MANGLED[case], without_dots)) <= {"right", "bad-deal"}


@pytest.mark.parametrize("case", ["stripped", "runs to tabs", "tabs of 8 expanded by 4"])
def test_the_refusal_names_the_cause_and_the_cure(case):
    with pytest.raises(ScorpionError, match=r"do not line up.*mark each empty place"):
        read_one(MANGLED[case](without_dots(text.board(played(WIN[:30], 5).last_step))))


def table_of(view, cell, gap, blank=""):
    depth = max(map(len, view.columns))
    lines = [[str(number) for number in range(1, 8)]]
    lines += ([each[n] if n < len(each) else blank for each in view.columns] for n in range(depth))
    return "".join(gap.join(map(cell, line)) + "\n" for line in lines)


TYPED = {
    "left-aligned": lambda view: table_of(view, "{:4}".format, ""),
    "right-aligned": lambda view: table_of(view, "{:>4}".format, ""),
    "a spreadsheet's tabs": lambda view: table_of(view, str, "\t"),
    "tabs, none at the end": lambda view: re.sub("\t+\n", "\n", table_of(view, str, "\t")),
    "squeezed, with empty places marked": lambda view: table_of(view, str, " ", "--"),
}


@pytest.mark.parametrize("case", TYPED)
def test_a_later_position_is_read_from_other_tables_too(case):
    for count in range(2, 30, 3):
        view = played(WIN[:count], 5).position.masked()
        stock = " ".join(view.stock) or "dealt"
        assert outcome(f"{TYPED[case](view)}stock: {stock}\n", view) == "right"


def sheet_of(position):
    cells = [[str(card) for card in column] for column in position.masked().columns]
    return ["\t".join(row) for row in zip_longest(*cells, fillvalue="")]


def test_a_sheet_whose_lines_were_trimmed_is_never_misread():
    for moves in range(30):
        position = played(WIN[:moves], 5).position
        stock = "stock: " + " ".join(["??"] * len(position.stock))
        try:
            record = read_one("\n".join([*map(str.strip, sheet_of(position)), stock]))
        except ScorpionError as error:
            assert moves and error.code == "bad-deal"
        else:
            assert record.layout.columns == position.masked().columns


def test_a_talon_does_not_turn_the_rows_of_an_opening_deal_into_columns():
    position = Game.from_seed(5).position
    record = read_one("\n".join(["Talon: ?? ?? ??", *sheet_of(position)]))
    assert record.layout.columns == position.masked().columns
