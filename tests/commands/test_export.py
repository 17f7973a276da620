import re
from pathlib import Path

import pytest
import yaml

from notation import read_games
from scorpion_cli import Game
from tests.games import LOSS, WIN, played, put, read_one, record_text, written

HIDDEN_42 = "5s 10s 5h Js 4d 7h Ks 2h Jc Kd 7s Jd 8c Ah Qc".split()
GAME = record_text(WIN, 5, "player: me\n")


@pytest.mark.parametrize("form", ["text", "yaml", "json", "svg"])
def test_a_position_in_each_format(scorpion, golden, form):
    assert scorpion(f"export - --at 49 --format {form}", GAME).out == golden


def test_moves_can_be_piped_into_play(scorpion):
    assert scorpion("export - --at 3 --format moves", GAME).out == "9h-1\n5h-3\nJc-5\n"


@pytest.mark.parametrize("at", [0, 1, 21, 48, 52])
@pytest.mark.parametrize("form", ["yaml", "json"])
def test_a_snapshot_loads_as_the_same_position(scorpion, form, at):
    record = read_one(scorpion(f"export - --at {at} --format {form}", GAME).out)
    assert Game.from_record(record).position == played(WIN[:at], 5).position
    assert record.seed == (None if at else 5)


@pytest.mark.parametrize("form", ["yaml", "json"])
def test_a_hidden_snapshot_loads_as_the_view_and_names_no_deal(scorpion, form):
    text = scorpion(f"export - --format {form} --hide", record_text(LOSS[:3])).out
    assert Game.from_record(read_one(text)).position == played(LOSS[:3]).position.masked()
    assert "42" not in text


@pytest.mark.parametrize("form", ["text", "svg", "html"])
def test_the_other_formats_show_hidden_cards_only_when_asked(scorpion, form):
    def shown(flag):
        words = re.findall(r"\w+", scorpion(f"export --seed 42 --format {form} {flag}").out)
        return set(words) & set(HIDDEN_42)

    assert shown("") == set()
    assert shown("--reveal") >= set(HIDDEN_42[:12])
    assert "Deal 42" not in scorpion(f"export --seed 42 --format {form} --hide").out


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.svg", "<svg"),
        ("a.HTML", "<!doctype"),
        ("a.yml", "scorpion:"),
        ("a.json", "{"),
        ("a", "Deal"),
    ],
)
def test_the_extension_picks_the_format(scorpion, name, start):
    assert scorpion(f"export --seed 1 -o {name}").out == ""
    assert Path(name).read_text(encoding="utf-8").startswith(start)


def test_only_force_overwrites(scorpion):
    path = put("a.txt", "mine")
    scorpion("export --seed 1 -o a.txt", status=2)
    assert path.read_bytes() == b"mine"
    scorpion("export --seed 1 -o a.txt --force")
    assert path.read_bytes().startswith(b"Deal 1")


def test_one_of_several_games_must_be_picked(scorpion):
    assert "--game" in scorpion("export -", GAME * 2, status=2).err


def test_deal_files_are_a_yaml_stream(scorpion, golden):
    out = scorpion("deal --seed 41 --count 2 --variant hard").out
    assert [document["seed"] for document in yaml.safe_load_all(out)] == [41, 42]
    assert out == golden


def test_winnable_deals_skip_the_others(scorpion):
    out = scorpion("deal --seed 1 --count 3 --winnable").out
    assert re.findall(r"seed: (\d+)", out) == ["5", "37", "49"]


def test_a_game_is_taken_out_whole_or_cut(scorpion):
    out = scorpion("export - --game 2 --at 3 --format sco", record_text() + GAME).out
    assert (written(read_one(out).moves), read_one(out).header) == (WIN[:3], {"player": "me"})


def test_a_file_named_sco_gets_the_record(scorpion):
    assert scorpion("export - -o a.sco", GAME).err == ""
    assert next(read_games("a.sco")).moves == read_one(GAME).moves != []


@pytest.mark.parametrize("form", ["sco", "html", "text", "svg", "yaml", "json", "line"])
def test_hide_leaves_out_whatever_gives_the_deal_away(scorpion, form):
    game = Game.from_seed(31337)
    move = f"{game.position.legal_moves[0]} # mine, for the {game.position.stock[0]}"
    moves = ["# deal 31337", move, "# [%solve] it is lost"]
    text = record_text(moves, "31337 # lucky", "source: PySolFC 31337\n")
    out, err = scorpion(f"export - --hide --format {form}", text)
    assert not re.search(
        rf"31337|solver|mine|\b{game.position.stock[0]}\b",
        re.sub(r"(?s)<(style|script)>.*?</\1>", "", out),
    )
    assert ("comments are left out" in err) == (form in ("sco", "html"))


@pytest.mark.parametrize("form", ["sco", "html"])
def test_hide_drops_the_comments_of_variations_and_all_after_at(scorpion, form):
    text = record_text([f"{WIN[0]} (Jc-5 # the 3♣ is next", ")", *WIN[1:]], 5)
    out = scorpion(f"export - --hide --at 1 --format {form}", text).out
    assert [word in out for word in (WIN[0], "Jc-5", "is next", WIN[1])] == [
        True,
        True,
        False,
        False,
    ]


def test_a_hidden_record_replays(scorpion):
    assert (
        scorpion("replay - -q", scorpion("export - --hide --format sco", record_text(LOSS)).out).out
        == "lost\n"
    )
