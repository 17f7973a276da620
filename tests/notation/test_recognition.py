"""Under a folder, files of games are told from other programs' YAML."""

import io
import json
from itertools import chain, repeat

import pytest

from notation import ScorpionError
from notation.reading.decoding import read_chunks, read_lines
from notation.reading.recognition import Recognition, recognise
from scorpion_cli import Game
from scorpion_cli.render import text
from scorpion_cli.render.json_lines import state_object
from tests.games import WIN, played
from tests.notation.test_pasted import LINE, VIEWS, WHOLE

STATE = state_object(Game.from_seed(42), 1, reveal=True)
MARKED = [
    "scorpion: 1\nseed: 42\n",
    "\ufeffScorpion:1\r\n",
    "seed: 42\n---\n2d-7\n\n'scorpion' : 1\n",
    "# a note\n  date: today\n  SCORPION: 1\n",
    "a: 1\n---\n    scorpion: 1\n",
    "%YAML 1.2\n--- {notes: it's, scorpion: 1}\n",
    json.dumps({"notes": ["}", {"a": "\\"}], "scorpion": 1}, indent=2),
]
UNMARKED = [
    "seed:42",
    '"Rows":\n- a\n',
    "  player: me\n  columns:\n    - a\n",
    "seed: 1\ntool:\n  scorpion: 1\n",
    "{a: [1, 2],\n seed: 5}",
    json.dumps(STATE),
    json.dumps(STATE, indent=1),
    f"{LINE} 2d-7\n",
    text.board(played(WIN, 5).last_step),
    *VIEWS.values(),
    *WHOLE.values(),
]
FOREIGN = [
    "",
    "# seed: 1\n",
    "defaults:\n  - _self_\ntrainer:\n  seed: 1\n",
    "  trainer:\n    seed: 1\n",
    "kind: Pod\n---\nkind: Job\nspec:\n# off\n  rows: 3\n",
    "base: &base !tag\n  seed: 1\nother:\n  <<: *base\n",
    "run: |\n  ---\n  seed: 1\n  scorpion: 1\n",
    "--- |\n  seed: 1\n",
    "- seed: 1\n  rows: 2\n-\n  columns: 3\n",
    '[\n  {\n    "seed": 1\n  }\n]\n',
    "a/b/c/d/e\n",
    f"line:\n  {LINE}\n",
    "timeouts:\n" + "  5s 10s 2h 3d\n" * 9,
    '{"a": {"b": 1, "seed": 1}, "c": "x, seed: 1", "d": ["rows"]}',
    "seeds: 1\nrandom_seed: 2\n",
]


def kind_of(data):
    return recognise(read_lines(read_chunks(io.BytesIO(data)), None, print))


@pytest.mark.parametrize(
    ("kind", "contents"), [*zip(Recognition, (MARKED, UNMARKED, FOREIGN), strict=True)]
)
def test_only_the_top_level_tells_what_a_file_is(kind, contents):
    assert [each for each in contents if kind_of(each.encode()) is not kind] == []


def test_nothing_is_read_after_the_mark():
    assert recognise(chain([["scorpion: 1"]], repeat(["a: b"]))) is Recognition.MARKED


def test_binary_data_is_an_error():
    with pytest.raises(ScorpionError, match="not a text file"):
        kind_of(b"\x89PNG\0\0\0")
