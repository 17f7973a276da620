"""Other YAML readers get the same values from our files, and we read what they dump."""

import json
from datetime import date

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from notation import Record, ScorpionError, deal, format_game
from notation.syntax.scalars import flow_text
from scorpion_cli import Game
from scorpion_cli.render.json_lines import state_object
from tests.games import games, read_one
from tests.samples import scaled

CHANGED = """010 1e3 0o17 0x1F 1_000 1:30 +1 .5 1.50 -.INF No y OFF null True 2026-02-30 2026-1-2
    9007199254740993""".split()
WORDS = [
    *CHANGED,
    "7",
    "2026-12-24",
    "#",
    "a:b",
    "http://x",
    "it's",
    '"',
    "[",
    "}",
    "- a",
    "\n",
    "ёж",
]
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=9), max_size=25).map(" ".join)
texts |= st.sampled_from(WORDS)
keys = st.sampled_from(["notes", "my player", "no", "1e3", "010", "Игрок", "a: b", "#", "null"])
values = st.recursive(
    texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=2),
    max_leaves=4,
)
headers = st.dictionaries(keys, values, max_size=3)


def as_text(value):
    if isinstance(value, list):
        return [as_text(item) for item in value]
    if isinstance(value, dict):
        return {key: as_text(item) for key, item in value.items()}
    assert type(value) in (str, int, date)
    return str(value)


def as_kept(header):
    return {
        key: value if isinstance(value, str) else flow_text(value) for key, value in header.items()
    }


@given(headers, st.sampled_from([False, None, True]), st.booleans())
@settings(max_examples=scaled(300))
def test_what_pyyaml_dumps_is_read_and_what_is_written_pyyaml_reads(header, flow, as_unicode):
    whole = json.loads(json.dumps({"seed": "5", **header}))  # no object twice, so no alias
    dumped = yaml.dump(
        whole,
        default_flow_style=flow,
        allow_unicode=as_unicode,
        sort_keys=False,
        explicit_start=as_unicode,
    )
    if "\x85" in dumped or "\u2028" in dumped or "\u2029" in dumped:
        return  # these are line ends in any file of games
    record = read_one(dumped)
    assert record.header == as_kept(header)
    loaded = as_text(yaml.safe_load(format_game(record)))
    assert {key: loaded[key] for key in header} == header


@pytest.mark.parametrize("text", [*CHANGED, "._", "+.", "+_", ".e+3"])
def test_what_some_reader_would_change_is_in_quotes(scorpion, text):
    out = scorpion("fmt -", f"seed: 1\na: {text}\nb: [x, {text}]\n'{text}': c\n").out
    assert out.count(f"'{text}'") + out.count(f'"{text}"') == 3


def test_dates_and_whole_numbers_stay_bare():
    header = {"date": "2026-12-24", "round": "9007199254740992"}
    text = format_game(Record(deal(1), seed=2**53 + 1, header=header))
    assert text.endswith("seed: '9007199254740993'\ndate: 2026-12-24\nround: 9007199254740992\n")


@given(games, st.sampled_from([False, None, True]))
def test_a_dumped_state_is_its_position(game, flow):
    state = json.loads(json.dumps(state_object(game, 1, reveal=True)))
    assert (
        Game.from_record(read_one(yaml.dump(state, default_flow_style=flow))).position
        == game.position
    )


@pytest.mark.parametrize(
    "text",
    [
        "%YAML 1.2\n---\nseed: 5\n...\n",
        "--- {seed: 5}",
        "seed: 5\nresult: null\nvariant: ~\n",
        "notes: >-\n  a\n  b\nseed: '5'",
    ],
)
def test_other_spellings_of_a_header(text):
    assert read_one(text).seed == 5


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        ("&id001 [a]", "out in full"),
        ("*id001", "out in full"),
        ("!!str 5", "tag out"),
        ("*very* good", "starts with *"),
        ("!wow", "starts with !"),
    ],
)
def test_the_advice_for_an_alias_fits_what_was_typed(value, advice):
    with pytest.raises(ScorpionError) as raised:
        read_one(f"seed: 1\nnotes: {value}\n")
    assert advice in raised.value.help


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('["why?", b]', '["why?", b]'),
        ("['http://x/y?z=1']", '["http://x/y?z=1"]'),
        ('"a"\t# so', "a"),
        ("'it''s' # so", "it's"),
        ("| # so\n  a\tb?", "a\tb?\n"),
        ("[5\" disk, it's, 'a]']", """["5\\" disk", "it's", "a]"]"""),
        ('"\\ud800"', "bad-file"),
        ('"\\UFFFFFFFF"', "bad-file"),
        ("[why?, b]", '["why?", b]'),
        ("[http://x/y?z=1]", '["http://x/y?z=1"]'),
        ("[a,\tb\tc\t]", '[a, "b\\tc"]'),
        ("|\t# so\n  a\tb?", "a\tb?\n"),
        ("\n  a:\tb\t\n  c: d", "{a: b, c: d}"),
        ("[a:]", "bad-file"),
    ],
)
def test_an_odd_value_is_read_as_every_release_has_read_it(value, expected):
    try:
        record = read_one(f"seed: 1\ntags: {value}\n2d-7\n")
        assert (record.header, len(record.moves)) == ({"tags": expected}, 1)
    except ScorpionError as error:
        assert error.code == expected


@given(games)
def test_written_columns_are_read_as_yaml_reads_them(game):
    text = format_game(Game.from_position(game.position).to_record())
    assert read_one(text) == read_one(text.replace("\n  - ", "\n    - "))
