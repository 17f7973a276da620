import pytest

from tests.games import put, read_one, record_text
from tests.programs import EXAMPLES

MESSY = "# Friday\r\nSEED:0042 # lucky\r\nplayer: Ёж\r\n1. 2♦ → 3♦ # safe\r\n2. 3 2"
TIDY = """\
# Friday
scorpion: 2
variant: classic
stock-rule: when-stuck
seed: 42  # lucky
player: Ёж
---
2d-7  # safe
5d-2
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_rewritten_in_the_written_form(scorpion, encoding):
    path = put("games/a.sco", MESSY.encode(encoding))
    scorpion("fmt games")
    assert path.read_bytes() == TIDY.encode()


def test_standard_input_goes_to_standard_output(scorpion):
    assert scorpion("fmt -", MESSY).out == scorpion("fmt -", TIDY).out == TIDY


def test_check_changes_nothing(scorpion):
    path = put("a.sco", MESSY)
    assert "a.sco" in scorpion("fmt --check a.sco", status=1).err
    assert path.read_bytes() == MESSY.encode()
    assert scorpion("fmt --check -", TIDY) == ("", "")


def test_diff_is_check_that_shows_the_changes(scorpion):
    before = TIDY.replace("scorpion: 2", "scorpion: 1").replace("5d-2\n", "5♦")
    path = put("a.sco", before)
    lines = scorpion("fmt --diff a.sco", status=1).out.splitlines()
    changes = ["--- a.sco", "+++ a.sco", "-scorpion: 1", "+scorpion: 2", "-5♦", "+5d-2"]
    assert [line for line in lines if line[0] in "+-"] == changes
    assert (lines[-2], path.read_text("utf-8")) == ("\\ No newline at end of file", before)
    assert scorpion("fmt --diff -", TIDY) == ("", "")


def test_check_passes_only_what_would_be_left_unchanged(scorpion):
    scorpion("fmt --check -", TIDY.replace("Ёж", "1e3"), status=1)


def test_a_tidy_file_is_not_touched(scorpion):
    path = put("a.sco", TIDY)
    before = path.stat().st_ino
    scorpion("fmt a.sco")
    assert path.stat().st_ino == before


def test_a_file_with_any_bad_game_is_left_and_the_others_are_done(scorpion):
    bad = MESSY + "\n" + record_text(["2d-1"])
    paths = put("a.sco", bad), put("b.sco", MESSY)
    scorpion("fmt a.sco b.sco", status=1)
    assert [path.read_bytes().decode() for path in paths] == [bad, TIDY]


def test_a_key_that_is_free_only_beside_rows_is_not_lost(scorpion):
    content = (EXAMPLES / "table.yaml").read_bytes() + b"row: front\n"
    path = put("a.yaml", content)
    scorpion("validate a.yaml")
    scorpion("fmt a.yaml")
    scorpion("fmt --check a.yaml")
    before, after = read_one(content), read_one(path.read_bytes())
    assert (after.layout, after.header) == (before.layout, {"row": "front"})


@pytest.mark.parametrize(
    "lines",
    [
        f"tags: [{','.join('a' * 22_000)}]\n",
        "tags:\n" + "- 'a, b: #c'\n" * 6000,
        "tags:\n" + "".join(f"  k{n}: {'v' * 30}\n" for n in range(2000)),
        f"tags:\n- {'я' * 30_000}\n- {'#' * 9000!r}\n- b {'x' * 9000}\n",
        "notes:" + "x" * 65_530 + "\n",
        "notes: " + "\x7f#" * 30_000 + "\n",
        "2d#" + "x" * 65_533 + "\n",
    ],
    ids=["list", "block list", "mapping", "long items", "one word", "escapes", "comment"],
)
def test_what_validates_is_formatted_though_a_line_would_grow_too_long(scorpion, lines):
    text = f"seed: 42\n{lines}"
    before, after = read_one(text), read_one(tidy := scorpion("fmt -", text).out)
    assert after.header == before.header
    assert [each.text for each in after.comments] == [each.text for each in before.comments]
    scorpion("fmt --check -", tidy)


def test_a_code_page_is_rewritten_only_when_it_is_named(scorpion):
    data = MESSY.replace("2♦ → 3♦", "2б").encode("cp1251")
    path = put("a.sco", data)
    assert "--encoding cp1251" in scorpion("fmt a.sco", status=1).err
    assert path.read_bytes() == data
    scorpion("fmt a.sco --encoding cp1251")
    assert path.read_bytes() == TIDY.encode()


def test_a_link_and_the_permissions_stay(scorpion, tmp_path):
    path = put("a.sco", MESSY)
    path.chmod(0o600)
    (tmp_path / "link").symlink_to(path)
    scorpion("fmt link")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (TIDY.encode(), 0o600)


def test_naming_an_encoding_never_garbles_a_file_that_is_utf8_already(scorpion):
    old, new = (
        put("club/a.sco", MESSY.replace("♦", "d").replace("→", "-").encode("cp1251")),
        put("club/b.sco", TIDY),
    )
    for _time in range(2):
        assert "b.sco" in scorpion("fmt club --encoding cp1251", status=1).err
        assert old.read_bytes() == new.read_bytes() == TIDY.encode()


@pytest.mark.parametrize("flags", ["", "--check"])
@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
def test_a_file_that_holds_json_stays_json(scorpion, name, flags):
    state = scorpion("export --seed 5 --format json").out
    path = put(name, f"\ufeff {state}")
    assert "holds JSON" in scorpion(f"fmt {name} {flags}", status=2).err
    assert path.read_text("utf-8") == f"\ufeff {state}"
    assert scorpion("fmt -", state).out.startswith("scorpion: 2")
