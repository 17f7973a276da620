import io
from itertools import chain, repeat

import pytest

from notation import ScorpionError, read_games
from notation.limits import MAX_LINE_BYTES, MAX_MOVES, MAX_VALUE_DEPTH
from scorpion_cli.render.error_text import error_text
from tests.games import DEAL_42, STOCK_42, VIEW_42, layout_text, read_one, run

DEAL = layout_text(stock=STOCK_42)
# Each with its code and its line.
REFUSED = {
    "nothing": ("", "bad-file", 1),
    "comments alone": ("# a\n\n---\n", "bad-file", 1),
    "binary": (b"GIF89a\x01\0\x01\0\x80\0\0", "bad-file", 1),
    "damage": ("seed: 1\n# a\0b\n", "bad-file", 2),
    "a title": ("My game\nseed: 1\n", "bad-file", 1),
    "a semicolon alone": ("\n;", "bad-file", 2),
    "an equals sign": ("seed = 1\n", "bad-file", 1),
    "moves alone": ("\n2d-7\n", "bad-file", 2),
    "no deal": ("player: me\n", "bad-file", 1),
    "a result under the moves": ("seed: 42\n2d-7\nresult: playing\n", "bad-file", 3),
    "a letter changed": ("seed: 1\nvarient: hard\n", "bad-file", 2),
    "a letter dropped": ("seed: 1\nstockrule: anytime\n", "bad-file", 2),
    "a letter added": ("seeds: 1\n", "bad-file", 1),
    "letters swapped": ("seed: 1\nreslut: won\n", "bad-file", 2),
    "a repeated key": ("seed: 1\nplayer: a\nPlayer: b\n", "bad-file", 3),
    "a moves key": ("seed: 1\nMoves: [2d-7]\n", "bad-file", 2),
    "moves that could be a note": ("seed: 42\nnotes: a\n  2d-7\n", "bad-file", 3),
    "a misspelt variant": ("seed: 1\nvariant: clasic\n", "bad-file", 2),
    "a seed that is a comment": ("seed: #42\n", "bad-file", 1),
    "a seed that is a list": ("seed: [42]\n", "bad-file", 1),
    "an alias": ("seed: 1\nnotes: &a b\n", "bad-file", 2),
    "a tag": ("seed: 1\nnotes: !!python/name:os.system\n", "bad-file", 2),
    "an open quote": ('seed: 1\nnotes: "a\n', "bad-file", 2),
    "broken json": ('{"seed": 1,\n "a" 2}\n', "bad-file", 2),
    "version zero": ("scorpion: 0\nseed: 1\n", "bad-file", 1),
    "a newer format": ("moves: new\nscorpion: 3\n", "newer-format", 2),
    "doubled and missing": (DEAL.replace("Kh", "Kd"), "bad-deal", 4),
    "part of a suit": (layout_text([run("Kh", "3h")]), "bad-deal", 4),
    "no such card": (DEAL.replace("Qd", "Qx"), "bad-deal", 6),
    "eight columns": (layout_text([*DEAL_42, ""]), "bad-deal", 4),
    "an open parenthesis": (DEAL.replace("5h)", "5h"), "bad-deal", 5),
    "face down on top": (DEAL.replace("Kc", "(Kc)"), "bad-deal", 9),
    "a face-up unknown": (DEAL.replace("Kc", "??"), "bad-deal", 9),
    "too many unknowns": (layout_text([*VIEW_42[:6], "(??) " + VIEW_42[6]]), "bad-deal", 4),
    "a short stock": (DEAL.replace(" Qc", ""), "bad-deal", 12),
    "a short row": ("rows:\n" + "- As 2s\n" * 7, "bad-deal", 2),
    "rows and columns": (DEAL + "rows: []\n", "bad-deal", 4),
    "another seed's cards": (DEAL + "seed: 43\n", "bad-deal", 4),
    "a missing column": ("seed: 42\n2d-7\n5d-8\n", "bad-move", 3),
    "a house rule": ("seed: 1\nvariant: classic,runs=fly\n", "bad-file", 2),
    "ten columns": (layout_text([*DEAL_42, "", "", ""]), "bad-deal", 4),
    "a word": ("seed: 42\n2d-7 oops\n", "bad-move", 2),
    "a move with a colon": ("seed: 42\n2d-7: good\n", "bad-move", 2),
    "one move or two": ("seed: 42\n2d 3d\n", "ambiguous-move", 2),
    "control characters": ("seed: 42\n\x1b[2J[bold]\x9b\u202e\n", "bad-move", 2),
}


def refusal(content):
    with pytest.raises(ScorpionError) as raised:
        read_one(content if isinstance(content, bytes) else content.encode())
    return raised.value


@pytest.mark.parametrize("case", REFUSED)
def test_a_fault_has_its_code_and_line(case):
    content, code, line = REFUSED[case]
    error = refusal(content)
    assert (error.code, error.place.line) == (code, line)


def test_the_words_for_each_fault(golden):
    shown = (error_text(refusal(row[0]).at(file=case)) for case, row in REFUSED.items())
    assert "\n\n".join(shown) + "\n" == golden


def test_a_bad_pack_names_the_doubled_and_the_missing_card():
    assert "Kd is doubled; Kh is missing" in refusal(DEAL.replace("Kh", "Kd")).message


def test_control_characters_are_shown_and_never_sent():
    shown = error_text(refusal(REFUSED["control characters"][0]))
    assert "\\x1b[2J[bold]\\x9b\\u202e" in shown
    assert all(map(str.isprintable, shown.splitlines()))


class Endless(io.RawIOBase):
    def __init__(self, start, more):
        self.chunks = chain([start], repeat(more * (50_000 // len(more))))
        self.given = 0

    def read(self, _):
        chunk = next(self.chunks)
        self.given += len(chunk)
        assert self.given < 2 << 20, "reading went on past the limit"
        return chunk


@pytest.mark.parametrize(
    ("start", "more"),
    [
        (b"seed: 1\n", b"2d-7 "),
        (b"seed: 1\n", b"2d-7\n"),
        (b"seed: 1\n", b"# a comment\n"),
        (b"seed: 1\n", b"         \n"),
        (b"seed: 1\n", b"notes: and more of them\n"),
        (b"seed: 1\nnotes: |\n", b"  some more text\n"),
        (b'{"notes": [\n', b'"some more text",\n'),
        ("seed: 1\n".encode("utf-16"), "я".encode("utf-16-le")),
    ],
)
def test_endless_input_is_refused_without_being_read(start, more):
    with pytest.raises(ScorpionError) as raised:
        next(read_games(Endless(start, more)))
    assert raised.value.code == "too-large"


@pytest.mark.parametrize(
    ("limit", "text_of"),
    [
        (MAX_MOVES, lambda n: "seed: 1\n" + "2d-7\n" * n),
        (MAX_LINE_BYTES, lambda n: "seed: 1\n" + "#" * n + "\n"),
        (MAX_LINE_BYTES // 2 - 1, lambda n: "seed: 1\n##" + "я" * n + "\n"),
        (MAX_VALUE_DEPTH, lambda n: "seed: 1\nnotes: " + "[" * n + "]" * n),
        (MAX_VALUE_DEPTH, lambda n: '{"seed": 1, "notes": ' + "[" * n + "]" * n + "}"),
    ],
    ids=["moves", "line", "line in bytes", "yaml depth", "json depth"],
)
def test_each_limit_is_exact(limit, text_of):
    assert read_one(text_of(limit)).seed == 1
    assert refusal(text_of(limit + 1)).code == "too-large"


def test_the_game_after_one_that_is_too_large_is_read():
    errors = []
    data = b"seed: 1\n" + b"x" * 300_000 + b"\n2d-7\nscorpion: 1\nseed: 2\n"
    assert [r.seed for r in read_games(io.BytesIO(data), on_error=errors.append)] == [2]
    assert [error.code for error in errors] == ["too-large"]
