"""Under a folder, files of games are told from other programs' YAML."""

import io
import json

from notation.reading.reader import has_version_key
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
    "# Иван\nscorpion: 1\n".encode("cp1251"),
    "scorpion: 1\n".encode("utf-16"),
    "%YAML 1.2\n--- {notes: it's, scorpion: 1}\n",
    json.dumps({"notes": ["}", {"a": "\\"}], "scorpion": 1}, indent=2),
]
UNMARKED = [
    b"\x89PNG\0\0\0",
    "- name: a\n  scorpion: 1\n",
    '{"a": {"scorpion": 1}}',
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


def test_only_the_top_level_key_tells_that_a_file_holds_games():
    def is_marked(content):
        return has_version_key(io.BytesIO(content if type(content) is bytes else content.encode()))

    assert [each for each in MARKED if not is_marked(each)] == []
    assert [each for each in UNMARKED if is_marked(each)] == []
