import io
from random import Random

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from notation import Comment, Record, ScorpionError, deal, format_game, parse_games, read_games
from notation.writing.records import FileWriter
from scorpion_cli import Game
from scorpion_cli.render.error_text import error_text
from tests.games import games, positions, read_one
from tests.programs import EXAMPLES
from tests.samples import scaled

MESSY = """\
# Above all
Player: No  # a name
tags: [evening, {deck: 010}]
# about the deal
COLUMNS:  # by hand
  # the hearts
  - [K♥, Q♥, J♥, T♥, 9♥, 8♥, 7♥, 6♥, 5♥, 4♥, 3♥]  # nearly done
  - (2h) ah
  -
  -
  -
  -
  -
notes: |
  two
  # lines
date: 2026-12-24
# before the first move
1. Kh → 4, Kh to 5 # back and forth
# the end
"""
ODD = ["No", "010", "", " a ", "a: b", "#3", "a #b", "---", "[", "*a", "a\n---\nseed: 1\n", "\x1b"]
ODD += [
    "\n",
    "a\n\n",
    " a\nb",
    "scorpion: 1",
    "a\u2028b",
    "\ufeffscorpion: 1",
    "'",
    "2d-7",
    "x " * 3000,
]

values = st.sampled_from(ODD) | st.text(max_size=30) | st.text("a \n#:-|'\"\t", max_size=12)
keys = st.sampled_from(["player", "date", "my notes", "Игрок", "a: b", "#", "1", "2d-7", "{", ""])
comment_texts = st.text(st.characters(exclude_categories=("Cc", "Cs", "Zl", "Zp")), max_size=20)


@st.composite
def records(draw):
    record = draw(games).to_record()
    record.spelled_out = draw(st.booleans())
    record.header = draw(st.dictionaries(keys, values, max_size=3))
    for index in sorted(draw(st.sets(st.integers(0, len(record.moves)), max_size=4))):
        inline = index < len(record.moves) and draw(st.booleans())
        record.comments.append(Comment(draw(comment_texts).rstrip(), index, inline))
    return record


def without_places(record):
    record.comments = [comment._replace(place=None) for comment in record.comments]
    return record


def test_the_written_form(golden):
    assert format_game(read_one(MESSY)) == golden


def test_writing_keeps_every_comment_and_value():
    before = read_one(MESSY)
    after = read_one(format_game(before))
    assert after.header == before.header
    assert len(before.comments) == 9
    assert {c[:3] for c in after.comments} == {c[:3] for c in before.comments}


@given(st.lists(records(), min_size=1, max_size=3))
def test_what_is_written_reads_back_the_same(records):
    text = "".join(map(FileWriter().add, records))
    assert [without_places(record) for record in parse_games(text)] == records


@given(positions)
def test_any_position_reads_back_the_same(position):
    record = Record(position.layout, position.variant, position.stock_rule)
    assert Game.from_record(read_one(format_game(record))).position == position


@given(values)
def test_a_deal_file_is_plain_yaml(value):
    text = format_game(Record(deal(1), seed=1, header={"notes": value}, spelled_out=True))
    assert yaml.load(text, yaml.BaseLoader)["notes"] == value


def test_a_line_end_in_a_comment_does_not_become_a_move():
    record = Record(deal(42), seed=42, comments=[Comment("a\n2d-7\r5d-2", 0)])
    assert read_one(format_game(record)).moves == []


@pytest.mark.parametrize(
    "change",
    [
        {"header": {"Seed": "7"}},
        {"header": {"moves": ""}},
        {"header": {"reslut": ""}},
        {"comments": [Comment("x" * 70_000, 0)]},
    ],
)
def test_what_could_not_be_read_again_is_not_written(change):
    with pytest.raises(ScorpionError):
        format_game(Record(deal(1), seed=1, **change))


def mutated(random, samples):
    signs = [*(bytes([sign]) for sign in b"\n\r\0\t #:-[]{}()'\"|&?\xff\xd0"), b"\xef\xbb\xbf"]
    data = random.choice(samples)
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(data) + 1)
        borrowed = random.choice(samples)[random.randrange(200) :][: random.randrange(40)]
        piece = random.choice((b"", random.choice(signs), random.randbytes(1), borrowed))
        data = data[:start] + piece + data[start + random.choice((0, 0, 1, 9)) :]
    return data


def test_any_bytes_give_games_or_coded_errors(scorpion):
    state = scorpion("export --seed 5 --format json").out
    samples = [path.read_bytes() for path in sorted(EXAMPLES.glob("*.[sy][ca]*"))]
    samples += [MESSY.encode(), MESSY.encode("utf-16"), state.encode()]
    random = Random(1)
    errors, valid = [], 0
    for _ in range(scaled(3000)):
        for record in read_games(io.BytesIO(mutated(random, samples)), on_error=errors.append):
            text = format_game(record)
            assert format_game(read_one(text)) == text
            try:
                valid += Game.from_record(record).moves_made >= 0
            except ScorpionError as error:
                errors.append(error)
    assert all(error.place and error.code in error_text(error) for error in errors)
    assert valid > scaled(200)
    assert {"bad-file", "bad-deal", "bad-move", "wrong-result"} <= {e.code for e in errors}
