"""Positions on one line, and boards from elsewhere."""

import re
from itertools import zip_longest

import pytest
from hypothesis import given

from notation import ScorpionError, Variant, parse_games
from notation.cards import SUIT_SYMBOLS
from notation.writing.board import title
from scorpion_cli import Game, Position, Step
from scorpion_cli.render import text
from tests.games import LOSS, played, positions, put, read_one, record_text, written

START = Game.from_seed(42).position
LINE = (
    "classic/when-stuck/5s10s5h.9cKh7d3h/Js4d7h.5cQd10h6d/Ks2hJc.Ac10c2s5d/Kd7sJd.Jh9h2d6s"
    "/As6cQs9s8h7cKc/Ad8s3c10d9d4s4h/4cQh3s8d2c6h3d/8cAhQc"
)
PACK = [*(card for row in zip(*START.columns, strict=True) for card in row), *START.stock]


def position_of(content):
    return Game.from_record(read_one(content), at=0).position


def grid(back="??", spell=str, gap=" ", variant="classic", by_column=False):
    columns = Game.from_seed(42, variant).position.masked().columns
    lines = columns if by_column else zip(*columns, strict=True)
    return "".join(gap.join(spell(c) if c.rank else back for c in line) + "\n" for line in lines)


def picture(card):
    return chr(0x1F0A0 + 16 * "shdc".index(card.suit) + card.rank + (card.rank > 11))


def numbered(rows, gap):
    return "".join(f"{number}{gap}{row}" for number, row in enumerate(rows.splitlines(True), 1))


def test_the_line_of_a_deal():
    assert (START.line, Position.from_line(LINE)) == (LINE, START)


@given(positions)
def test_any_position_survives_the_line_and_the_printed_board(position):
    for view, reveal in ((position, True), (position.masked(), False)):
        board = f"{title(position, None)}\n\n{text.board(Step(position), reveal)}\n"
        # Which suits are finished cannot always be told from a view.
        for again in (Position.from_line(view.line), position_of(view.line), position_of(board)):
            assert again._replace(completed=()) == view._replace(completed=())
            assert again.completed == view.completed or not reveal


def test_a_line_is_a_source_and_starts_a_game_in_a_file(scorpion):
    assert scorpion(f"play {LINE} --quiet", " ".join(LOSS)).out == "lost\n"
    assert scorpion(f"export {LINE} --format line --hide").out == START.masked().line + "\n"
    games = parse_games(f"seed: 1\n{LINE}  # so\n2d-7\n{LINE} 3h-6\n---\n{LINE}\n---\n5d-2")
    assert [written(game.moves) for game in games] == [[], ["2d-7"], ["3h-6"], ["5d-2"]]
    put(LINE, "seed: 7")
    assert scorpion(f"replay {LINE} --json").last["seed"] == "7"


@pytest.mark.parametrize(
    ("line", "words", "status"),
    [
        (LINE.replace("Kh", "Kd"), "Kd is doubled", 1),
        (LINE.replace("Kh", "Kx"), "'Kx' is not a card", 1),
        (LINE.replace("classic", "clasic"), "not a variant", 1),
        (LINE.rpartition("/")[0], "6 columns", 1),
        ("games/old/more/and/more.sco", "cannot read", 2),
    ],
)
def test_a_bad_line(scorpion, line, words, status):
    assert words in scorpion(f"replay {line}", status=status).err


VIEWS = {
    "spaces": grid(),
    "a spreadsheet": grid(spell=str.upper, gap=",").replace("\n", ",\r\n"),
    "quoted cells": grid('"??"', '"{}"'.format, ";"),
    "a title and letters": "Sunday, late\n\nA\tB\tC\tD\tE\tF\tG\n" + grid("XX", gap="\t"),
    "a title with a colon": "Game: Sunday\n" + grid(),
    "numbered rows": ",1,2,3,4,5,6,7\n" + numbered(grid("xx", gap=","), ","),
    "boxes": grid("[###]", lambda card: f"[{card.upper():>3}]"),
    "colours": grid(spell="\x1b[1;31m{}\x1b[0m".format),
    "hashes": grid("##"),
    "hashes and commas": grid("##", gap=",") + "stock:,##,##,##\n",
    "hashes and commas with spaces": grid("##", gap=", ") + "stock: ##, ##, ##\n",
    "hashes by column": grid("###", by_column=True),
    "pictures": grid("🂠", picture),
    "a code fence": f"Look:\n```\n{grid()}```\n",
    "a title above a fence": f"My game\n```text\n{grid()}stock: ?? ?? ??\n```\n---\n2d-7\n",
    "a Markdown table": "|1|2|3|4|5|6|7|\n"
    + "|---" * 7
    + "|\n"
    + "".join(f"|{row}|\n" for row in grid(gap="|").split()),
    "under rows": "rows:\n" + grid("##") + "player: me\n",
    "under rows, indented": "rows:\n"
    + "".join(f"  {row}  # a row\n" for row in grid().splitlines()),
    "under columns": "variant: classic\ncolumns:\n" + grid(by_column=True),
    "boxes with dashes": "rows:\n"
    + "".join(f"- {row}\n" for row in grid("[###]", "[{}]".format).splitlines()),
    "moves with no divider": grid() + "2d-7 5d-2\n",
}
DUMP = (
    "".join(
        " ".join(f"<{card}>" if depth < down else card for depth, card in enumerate(column)) + "\n"
        for column, down in zip(START.columns, START.face_down, strict=True)
    )
    .upper()
    .replace("10", "T")
)
WHOLE = {
    "PySolFC's dump": f"Talon: 8C AH QC\n{DUMP}",
    "a talon under columns": f"columns:\n{DUMP}talon: [8C] [AH] [QC]\n",
    "a pack": " ".join(PACK),
    "a pack, one to a line": "\n".join(PACK),
}


@pytest.mark.parametrize("case", VIEWS)
def test_a_table_as_the_player_sees_it(case):
    assert position_of(VIEWS[case]) == START.masked()


@pytest.mark.parametrize("case", WHOLE)
def test_a_table_with_every_card(case):
    assert position_of(WHOLE[case]) == START


def test_a_later_position_in_a_spreadsheet():
    view = played(LOSS[:9]).position.masked()
    rows = "".join(",".join(row) + "\n" for row in zip_longest(*view.columns, fillvalue=""))
    assert position_of(f"1,2,3,4,5,6,7\n{rows}stock: ?? ?? ??\n") == view


@pytest.mark.parametrize("variant", ["hard", "scorpion-ii", "three-blind-mice"])
def test_the_face_down_cards_name_the_variant(scorpion, variant):
    labels = " ".join("abcdefghij"[: Variant(variant).rules.columns])
    outcome = scorpion("replay - --json", f"{labels}\n{grid(variant=variant)}")
    assert outcome.last["variant"] == variant
    assert f"a line for each row, under {variant}" in outcome.err


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (grid(variant="hard"), "rows:.*columns:.*variant: hard"),
        (DUMP.replace("<", "").replace(">", ""), "rows:.*columns:"),
        (grid().replace(" Kh", "").replace("Kh ", ""), "has 6 cards, and most have 7"),
        ("1 2 3 4 5 6 7\n" + grid().replace("Kh ", ""), "out of line|do not line up"),
        (grid().replace("Kh", "Kc"), "Kc is doubled"),
        (grid().replace("Kh", "Kx"), "'Kx' is not a card"),
        (" ".join(PACK[1:]), "51 cards.*5s is missing"),
        ("?? " * 20_000, "more cards than a pack"),
        (grid() * 99, "more cards than a pack"),
    ],
    ids=range(9),
)
def test_a_board_that_is_in_doubt_is_never_guessed_at(content, words):
    with pytest.raises(ScorpionError, match=words) as raised:
        read_one(content)
    assert raised.value.code == "bad-deal"


def test_the_printed_board_names_its_deal_only_while_no_card_has_moved(scorpion):
    put("a.sco", record_text(LOSS))
    boards = "".join(scorpion(f"export a.sco --reveal --at {at}").out for at in (0, 12))
    assert [(each.seed, each.header) for each in parse_games(boards)] == [
        (42, {}),
        (None, {"from": "deal 42"}),
    ]
    assert (
        scorpion("hint -", scorpion("export --seed 42").out).out == scorpion("hint --seed 42").out
    )


def test_what_format_1_read_as_comments_and_free_keys_still_is():
    dashed = "".join(f"  - {' '.join(column)}  ##\n### ### Ah\n" for column in START.columns)
    record = read_one(f"## ##\ncolumns:\n{dashed}talon: Qc Ah 8c\n")
    assert (record.layout.stock, record.header) == (("??",) * 3, {"talon": "Qc Ah 8c"})


LATER = played(LOSS[:9]).position
LABELLED = [f"Column {n}: {' '.join(cards)}" for n, cards in enumerate(LATER.masked().columns, 1)]
ROWS = str(LATER).partition("\n\nstock")[0]
STOCK = "?? ?? ??"
OTHERS = {
    "labelled columns": "\n".join([*LABELLED, f"Stock: {STOCK}"]),
    "short labels": "\n".join([f"reserve: {STOCK}", *LABELLED[::-1]]).replace("Column ", "col"),
    "labels in Russian": "\n".join([*LABELLED, f"запас: {STOCK}"]).replace("Column", "Столбец"),
    "labelled lists under a heading": f"Reserve: [{STOCK}]\nTableau:\n"
    + "".join(f"  {line.replace(': ', ': [')}]  # so\n" for line in LABELLED),
    "an empty column in a word": "\n".join([*LABELLED, f"stock: {STOCK}"]).replace(
        ": \n", ": (empty)\n"
    ),
    "signs first": re.sub(r"(\w+)([cdhs])\b", lambda m: SUIT_SYMBOLS[m[2]] + m[1], ROWS)
    + f"\nstock: {STOCK}",
    "a reserve above": f"reserve: {STOCK}\n\n{ROWS}",
    "a heading and no labels": f"Reserve: [ {STOCK} ]\n\nTableau:\n\n" + ROWS.partition("\n")[2],
    "middle dots": f"stock: {STOCK}\n" + re.sub(" +", " ", ROWS.replace(".", "·")),
}


@pytest.mark.parametrize("case", OTHERS)
def test_a_later_position_as_other_programs_show_it(case):
    assert position_of(OTHERS[case]) == LATER.masked()


def test_with_no_labels_and_no_dots_the_cards_line_up_with_a_full_row():
    def bare(position):
        rows = str(position).partition("\n\n")[0].partition("\n")[2]
        return f"stock: {STOCK}\n" + rows.replace(".", " ")

    earlier = played(LOSS[:4]).position
    assert position_of(bare(earlier)) == earlier.masked()
    with pytest.raises(ScorpionError, match="mark each empty place"):
        read_one(bare(LATER))  # which has an empty column, and so no full row


def test_a_labelled_column_that_is_missing_is_named():
    with pytest.raises(ScorpionError, match="column 5 is expected"):
        read_one("\n".join(LABELLED[:4] + LABELLED[5:]))


def test_beside_a_seed_labelled_columns_are_notes_unless_they_are_a_whole_board():
    assert read_one("seed: 42\ncolumn 1: Kh\ncolumn 2: weak").header["column 1"] == "Kh"
    with pytest.raises(ScorpionError, match="not deal 42"):
        read_one("\n".join(["seed: 42", *LABELLED, f"stock: {STOCK}"]))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("score ", "score 1", "the footer says score"),
        ("8s-3", "8s-2", "last move"),
        ("8s-3", "deal", "last move"),
    ],
)
def test_a_board_that_contradicts_its_footer_is_refused(old, new, words):
    board = str(played(LOSS[:9]))
    assert position_of(board) == LATER.masked()
    with pytest.raises(ScorpionError, match=f"{words}.*with a dot") as raised:
        read_one(board.replace(old, new))
    assert raised.value.code == "bad-deal"
