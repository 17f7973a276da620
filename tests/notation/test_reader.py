"""Files as people and programs save them, each with the value that it must give."""

import io
import json

import pytest
import yaml

from notation import ScorpionError, deal, parse_games, read_games
from tests.games import DEAL_42, STOCK_42, VIEW_42, layout_text, read_one, record_text, run, written

MOVES = ["2d-7", "5d-2"]
PLAIN = record_text(MOVES, header="player: Zoë\n")
OPEN_COLUMNS = [column.replace("(", "").replace(")", "").split() for column in DEAL_42]
ROWS = [" ".join(row) for row in zip(*OPEN_COLUMNS, strict=True)]

SAVED = {
    "windows line ends": PLAIN.replace("\n", "\r\n"),
    "old mac line ends": PLAIN.replace("\n", "\r"),
    "doubled returns": PLAIN.replace("\n", "\r\r\n"),
    "unicode line ends": PLAIN.replace("\n", "\u2028"),
    "no last line end": PLAIN.strip(),
    "dos end of file": PLAIN + "\x1a",
    "utf-8 with a mark": PLAIN.encode("utf-8-sig"),
    "utf-16 with a mark": PLAIN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "blank lines": "\n" + PLAIN.replace("\n", " \t\n\n"),
    "indented": "".join(f"    {line}\n" for line in PLAIN.splitlines()),
    "no-break spaces": PLAIN.replace(" ", "\u00a0"),
    "a chat's fence": f"```yaml\n{PLAIN}```\n",
    "a word processor's dash": PLAIN.replace("---", "—"),
    "no divider": PLAIN.replace("---\n", ""),
    "dividers all round": f"# top\n---\n{PLAIN}---\n",
    "loose keys": "SEED:42\nStock_Rule : WHEN STUCK\nVARIANT: Classic\nplayer: Zoë\n2d-7 5d-2",
    "quoted": '"seed": "#42"\n\'player\': "Zo\\xeb"\n---\n2d-7\n5d-2\n',
    "version last": "player: Zoë\nseed: 42\nscorpion: 1\n---\n2d-7\n5d-2\n",
    "json header": '{"seed": 42, "player": "Zoë"}\n2d-7\n5d-2\n',
    "yaml braces": "{seed: 42,\n player: Zoë}\n---\n2d-7\n5d-2\n",
}


class Trickle(io.RawIOBase):
    """Gives one byte at a time, as a slow pipe may."""

    def __init__(self, data):
        self.rest = io.BytesIO(data)

    def read(self, _):
        return self.rest.read(1)


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_is_the_same_game(form, stream):
    (record,) = read_games(stream(as_bytes(SAVED[form])))
    assert (record.seed, record.header, written(record.moves)) == (42, {"player": "Zoë"}, MOVES)
    assert (record.variant, record.stock_rule) == ("classic", "when-stuck")


def items(key, lines, mark="  - "):
    return f"{key}:\n" + "".join(f"{mark}{line}\n" for line in lines) + f"stock: {STOCK_42}\n"


LAYOUTS = {
    "parentheses": items("columns", DEAL_42),
    "no parentheses": items("columns", map(" ".join, OPEN_COLUMNS)),
    "lists": items("columns", (f"[{column.replace(' ', ', ')}]" for column in DEAL_42)),
    "not indented": items("columns", DEAL_42, "- "),
    "tabs": items("columns", DEAL_42, "\t- "),
    "dashes": items("columns", DEAL_42, "  – "),
    "symbols": items("columns", (c.translate(str.maketrans("cdhs", "♣♦♥♠")) for c in DEAL_42)),
    "rows": items("rows", ROWS),
    "rows in a block": items("rows", ROWS, "  ").replace("rows:", "rows: |"),
    "with its seed": items("columns", DEAL_42) + "seed: 42\n",
    "unknown cards and a seed": "seed: 42\n" + layout_text(VIEW_42, "?? ?? ??"),
    "dumped by pyyaml": yaml.safe_dump({"columns": OPEN_COLUMNS, "stock": STOCK_42.split()}),
    "dumped as json": json.dumps({"columns": DEAL_42, "stock": STOCK_42}, indent=2),
}


@pytest.mark.parametrize("form", LAYOUTS)
def test_a_typed_layout_is_the_same_deal(form):
    assert read_one(LAYOUTS[form]).layout == deal(42)


def test_bare_columns_are_turned_down_as_the_variant_says():
    assert read_one(LAYOUTS["no parentheses"] + "variant: hard\n").layout == deal(42, "hard")


def test_empty_parentheses_mean_that_nothing_is_face_down():
    text = LAYOUTS["no parentheses"].replace("- 5s", "- () 5s")
    assert read_one(text).layout.face_down == (0,) * 7


def test_an_absent_stock_is_unknown_under_a_deal_and_otherwise_dealt():
    assert read_one(items("columns", VIEW_42).split("stock")[0]).layout.stock == ("??",) * 3
    later = read_one(f"columns:\n- {run('Kh', '2h')}\n-\n- ''\n- []\n- Ah\n-\n-\n").layout
    assert ([len(column) for column in later.columns], later.stock) == ([12, 0, 0, 0, 1, 0, 0], ())


def test_unknown_cards_may_stand_in_a_list():
    text = items("columns", VIEW_42).replace(STOCK_42, "[??, ??, ??]")
    assert read_one(text).layout.stock == ("??",) * 3


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("No", "No"),
        ("010", "010"),
        ("~", "~"),
        ("", ""),
        ("12:30", "12:30"),
        ("try 3h-6: it wins", "try 3h-6: it wins"),
        ("game #3", "game"),
        ("'game #3'", "game #3"),
        ("two\n  lines", "two lines"),
        ("|\n  seed: 7\n  # text\n  ---\n  3h-6", "seed: 7\n# text\n---\n3h-6\n"),
        ("[a, {b: 010}]", "[a, {b: 010}]"),
    ],
)
def test_every_value_is_text(typed, value):
    record = read_one(record_text(MOVES, header=f"notes: {typed}\n"))
    assert (record.header, written(record.moves)) == ({"notes": value}, MOVES)


def test_wasp_is_easy():
    assert read_one("seed: 1\nvariant: WASP").variant == "easy"


def test_a_near_miss_is_a_free_key_when_the_header_has_the_real_one():
    assert read_one("seed: 1\nspeed: fast").header == {"speed": "fast"}


def test_moves_and_comments_keep_their_places():
    record = read_one("# top\nseed: 42\n---\n# first\n1. 2d-7  5d 2 # both\n")
    assert [record.place_of(index)[:3] for index in (0, 1)] == [(5, 4, 4), (5, 10, 4)]
    assert [(c.text, c.anchor, c.inline, c.place[:2]) for c in record.comments] == [
        (" top", "", False, (1, 1)),
        (" first", 0, False, (4, 1)),
        (" both", 1, True, (5, 15)),
    ]


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
@pytest.mark.parametrize(
    ("encoding", "name", "line"),
    [
        ("cp1251", "Её ход", 3),
        ("koi8-r", "Иван", 3),
        ("cp866", "Иван", 3),
        ("cp1252", "Zoë", 3),
        ("utf-16-le", "Ann", 1),
    ],
)
def test_any_other_encoding_is_read_only_when_it_is_named(stream, encoding, name, line):
    data = record_text(header=f"player: {name}\n").encode(encoding)
    with pytest.raises(ScorpionError, match="--encoding") as raised:
        next(read_games(stream(data)))
    assert (raised.value.code, raised.value.place.line) == ("bad-file", line)
    assert next(read_games(stream(data), encoding=encoding)).header == {"player": name}


@pytest.mark.parametrize(
    ("written_as", "mark", "named"),
    [
        ("utf-32-le", "\ufeff", "utf-32"),
        ("utf-32-be", "\ufeff", "utf-32"),
        ("utf-32-le", "\ufeff", "utf-32-le"),
        ("utf-32-le", "", "utf-32"),
        ("utf-32-be", "", "utf-32-be"),
    ],
)
def test_utf32_is_read_when_it_is_named(written_as, mark, named):
    data = io.BytesIO((mark + PLAIN).encode(written_as))
    assert next(read_games(data, encoding=named)).header == {"player": "Zoë"}


def test_a_byte_order_mark_comes_before_the_encoding_that_is_named():
    for data in (PLAIN.encode("utf-16"), PLAIN.encode("utf-8-sig")):
        assert next(read_games(io.BytesIO(data), encoding="cp1251")).header == {"player": "Zoë"}


def test_the_games_before_a_line_that_is_not_text_are_read():
    errors, data = [], PLAIN.encode() + PLAIN.encode("cp1252") + PLAIN.encode()
    assert len(list(read_games(io.BytesIO(data), on_error=errors.append))) == 1
    assert [(error.game, error.place.line) for error in errors] == [(2, 9)]


OTHER = record_text(["9h-1"], seed=5)
JOINED = {
    "plainly": [PLAIN, OTHER],
    "with marks": [PLAIN.encode("utf-8-sig"), OTHER.encode("utf-8-sig")],
    "with no line end between": [PLAIN.strip(), OTHER],
    "after an open comment": [PLAIN + "# end", OTHER.encode("utf-8-sig")],
    "utf-16 twice": [PLAIN.encode("utf-16"), OTHER.encode("utf-16")],
    "with no version": [PLAIN, "seed: 5\n9h-1\n"],
}


@pytest.mark.parametrize("how", JOINED)
def test_joined_files_are_one_file(how):
    records = read_games(io.BytesIO(b"".join(map(as_bytes, JOINED[how]))))
    assert [(r.seed, written(r.moves)) for r in records] == [(42, MOVES), (5, ["9h-1"])]


@pytest.mark.parametrize("between", ["---\n", "scorpion: 1\n"])
def test_a_deal_file_ends_at_a_divider_or_a_second_version(between):
    assert [r.seed for r in parse_games(f"scorpion: 1\nseed: 1\n{between}seed: 2\n")] == [1, 2]


def test_a_blank_line_tells_whose_a_comment_between_games_is():
    first, second = parse_games(f"{PLAIN}# closes\n\n# heads\n{OTHER}")
    assert [[c.text for c in r.comments] for r in (first, second)] == [[" closes"], [" heads"]]


def test_games_come_before_the_file_ends():
    stream = io.BytesIO(PLAIN.encode() * 100_000)
    assert next(read_games(stream)).seed == 42
    assert stream.tell() <= 1 << 17


def test_one_bad_game_spoils_no_other():
    errors = []
    text = PLAIN + "seed: x\n---\n2d-7\n" + '{"seed": \n' + OTHER + "oops\n" + PLAIN
    records = list(read_games(io.BytesIO(text.encode()), on_error=errors.append))
    assert [record.origin.game for record in records] == [1, 5]
    assert [(e.game, e.code) for e in errors] == [(2, "bad-file"), (3, "bad-file"), (4, "bad-move")]
