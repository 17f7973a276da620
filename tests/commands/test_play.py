import re

import pytest
from typer.main import get_command

from notation import IllegalMoveError, Variant
from scorpion_cli import Game, Position, solve
from scorpion_cli.commands.app import build_app
from scorpion_cli.prompt.commands import COMMANDS
from tests.games import BLUNDER, LOSS, VIEW_42, WIN, layout_text, played, put, record_text, run


def lines(*items):
    return "".join(f"{item}\n" for item in items)


def test_a_piped_game_prints_what_replay_would(scorpion):
    replayed = scorpion("replay -", record_text(WIN, 5))
    assert scorpion("play --seed 5", " ".join(WIN)) == replayed
    assert replayed.out.endswith("result: won after 52 moves\n")


def test_a_transcript_with_commands(scorpion, golden):
    typed = lines("2d", "moves", "3h-2", "5d 2", "undo 2", "redo", "board", "help", "save a.sco")
    outcome = scorpion("play --seed 42 --keep-going", typed + "new #5\nrestart", status=1)
    assert f"{outcome.out}\n(standard error)\n{outcome.err}" == golden


def test_the_state_object(scorpion):
    state = scorpion("play --seed 42 --json", "2d-7").last
    assert state.pop("columns")[0] == ["??", "??", "??", "9c", "Kh", "7d", "3h"]
    assert state.pop("line").startswith("classic/when-stuck/xxxxxx.9cKh7d3h/xxxxxx.5cQd10h6d/")
    assert state == {
        "game": 1,
        "variant": "classic",
        "stock_rule": "when-stuck",
        "seed": "42",
        "moves_made": 1,
        "last_move": "2d-7",
        "turned_up": [],
        "status": "playing",
        "face_down": [3, 3, 3, 3, 0, 0, 0],
        "stock": ["??", "??", "??"],
        "completed": [],
        "score": 2,
        "legal": ["3h-6", "5d-2", "8h-4"],
        "kinds": ["build"] * 3,
    }


def test_reveal_shows_the_hidden_cards(scorpion):
    assert scorpion("play --seed 42 --json --reveal").last["stock"] == ["8c", "Ah", "Qc"]


def test_each_move_or_command_gets_one_line_and_the_rest_get_none(scorpion):
    typed = lines("2d 5d", "", "# note", "moves", "help", "rules", "board", "undo", "quit", "3h")
    states = scorpion("play --seed 42 --json", typed).objects
    assert [state["moves_made"] for state in states] == [0, 1, 2, 2, 2, 2, 2, 1]


def test_hint_solve_and_review_add_their_objects(scorpion, small_samples):
    typed = lines(*BLUNDER[:5], "hint", "solve", BLUNDER[5], "review")
    *_, hinted, solved, _, analysed = scorpion("play --seed 5 --json", typed).objects
    assert hinted["hint"]["move"] in hinted["legal"]
    assert solved["solve"]["verdict"] == "winnable"
    assert analysed["review"]["losing_move"] == 6


def test_the_first_refusal_ends_the_run(scorpion):
    *states, last = scorpion("play --seed 42 --json", "2d-7\n5d-2 5d-1 3h-6", status=1).objects
    assert len(states) == 3
    assert [last["error"][key] for key in ("code", "line", "column")] == ["wrong-suit", 2, 6]


def test_keep_going_outlives_a_refusal_and_still_ends_with_1(scorpion):
    typed = lines("oops", "x" * 70_000, "2d-7")
    objects = scorpion("play --seed 42 --json --keep-going", typed, status=1).objects
    assert [o["error"]["code"] for o in objects[1:3]] == ["bad-move", "too-large"]
    assert objects[3]["last_move"] == "2d-7"


@pytest.mark.parametrize(
    "command", ["undo", "undo x", "redo", "new x", "save", "save no/such.sco", "hint me"]
)
def test_a_command_that_cannot_be_done(scorpion, command):
    assert scorpion("play --seed 1 --json", command, 1).last["error"]["code"] == "bad-command"


@pytest.mark.parametrize(("expect", "status"), [("lost", 0), ("won", 3), ("playing", 3)])
def test_quiet_and_expect(scorpion, expect, status):
    call = f"play --seed 42 --quiet --expect {expect}"
    assert scorpion(call, " ".join(LOSS), status).out == "lost\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_piped_moves_are_read_like_a_file(scorpion, encoding):
    typed = "2б на 3б\r\n5б–2\r\n".encode(encoding)
    named = " --encoding cp1251" * (encoding == "cp1251")
    assert scorpion(f"play --seed 42 --json{named}", typed).last["moves_made"] == 2


def test_a_record_is_gone_on_with_from_its_end_or_from_at(scorpion):
    put("a.sco", record_text(LOSS[:5]))
    assert [s["moves_made"] for s in scorpion("play a.sco --json", LOSS[5]).objects] == [5, 6]
    assert scorpion("play a.sco --json --at -3", "undo").last["last_move"] == LOSS[0]


@pytest.mark.parametrize("variant", [*Variant, "hard,runs=stay"])
def test_a_deal_that_is_picked_can_be_won(scorpion, variant):
    for state in scorpion(f"play --json --variant {variant}", "new\nnew\n").objects:
        assert solve(Game.from_seed(int(state["seed"]), variant).position).verdict == "winnable"


def test_any_takes_the_first_deal_and_says_its_number(scorpion, monkeypatch):
    monkeypatch.setattr("scorpion_cli.advice.dealing.random_seed", iter([42, 42, 42, 5]).__next__)
    put("home/a.sco", record_text(LOSS))
    assert scorpion("play --any").out.startswith("Deal 42 ")
    assert "deal 5" in scorpion("play --quiet").err


def test_a_table_with_unknown_cards_cannot_be_played(scorpion):
    put("a.yaml", layout_text(VIEW_42, "?? ?? ??"))
    assert "[unknown-cards]" in scorpion("play a.yaml", status=1).err


def test_a_pipe_saves_nothing_by_itself(scorpion, tmp_path):
    scorpion("play --seed 42", "2d-7")
    assert list(tmp_path.iterdir()) == []


def test_a_game_number_with_no_file_is_warned_of(scorpion):
    assert "warning: --game is ignored" in scorpion("play --game 2").err


def test_an_expectation_holds_for_every_game_of_the_run(scorpion):
    typed = "\n".join([*LOSS, "new 5", *WIN])
    assert "the result is lost" in scorpion("play --seed 42 --expect won", typed, status=3).err
    scorpion("play --seed 5 --expect won", "\n".join([*WIN, "new 5", *WIN]))


def test_resigning_on_a_pipe(scorpion):
    typed = "2d-7\nresign\n5d-2\nundo\nresign\nnew 5\nKh-1"
    call = "play --seed 42 --json --keep-going --record a.sco"
    _, _, resigned, refusal, undone, again, new, last = scorpion(call, typed, status=1).objects
    assert (resigned["outcome"], resigned["legal"], resigned["kinds"]) == ("resigned", [], [])
    assert (refusal["error"]["code"], refusal["error"]["game"]) == ("game-over", 1)
    assert ["outcome" in state for state in (undone, again, new)] == [False, True, False]
    assert last["error"]["game"] == 2
    assert scorpion("games a.sco --json").objects[0]["header"]["outcome"] == "resigned"
    assert scorpion("play --seed 42", "2d-7 resign").out.endswith("result: resigned after 1 move\n")


@pytest.mark.parametrize(
    "words", ["hard 5", "5 hard", "HARD #5", "--variant hard --seed 5", "усложнённый 5"]
)
def test_new_takes_a_variant_with_a_number(scorpion, words):
    state = scorpion("play --seed 42 --json", f"new {words} moves").last
    assert (state["variant"], state["seed"], state["game"]) == ("hard", "5", 2)


@pytest.mark.parametrize("words", ["tough 5", "5 6", "hard 5 daily"])
def test_a_number_leaves_no_deal_to_pick(scorpion, words):
    _opening, refusal = scorpion("play --seed 42 --json", f"new {words}", status=1).objects
    assert "names one deal" in refusal["error"]["message"]


def test_a_state_says_what_kind_each_move_is(scorpion):
    put(
        "a.yaml",
        layout_text([run("Kh", "4h"), "(2h) 3h", "(As) Ks", run("Qs", "2s"), "Ah"], variant="easy"),
    )
    state = scorpion("play a.yaml --json").last
    kinds = dict(zip(state["legal"], state["kinds"], strict=True))
    expected = {"3h-1": "build", "Ks-6": "lift", "9h-6": "park", "Kh-6": "shift", "Qs-7": "shift"}
    assert expected.items() <= kinds.items()
    view = Position.from_line(state["line"])
    assert {move: view.kind_of(move) for move in kinds} == kinds
    assert (view.kind_of("3h"), played(LOSS[:11]).position.masked().kind_of("d")) == (
        "build",
        "deal",
    )
    with pytest.raises(IllegalMoveError):
        view.kind_of("9h-2")


@pytest.mark.parametrize("seed", ["5", "ms123456", "12345678901234567890"])
def test_a_states_seed_makes_its_game(scorpion, seed):
    state = scorpion(f"play --seed {seed} --json").last
    game = Game.from_seed(state["seed"])
    assert (game.position.masked().line, str(game.seed)) == (state["line"], seed)


def test_the_help_groups_every_option(scorpion):
    for name in ("play", "coach"):
        text = scorpion(f"{name} --help").out
        titles = re.findall(r"(?m)^(\w.*):$", text)
        assert titles == ["The deal", "The rules", "On the screen", "Recording", "Scripts"]
        options = get_command(build_app()).commands[name].params
        assert [o.name for o in options if o.opts[0] not in text and o.name != "file"] == []
        assert "\n  SOURCE" in text


def test_every_command_of_the_prompt_is_explained(scorpion):
    out = scorpion("play --seed 5", "".join(f"help {name}\n" for name in ["deal", *COMMANDS])).out
    assert all(f"\n{name}: " in out for name in COMMANDS) and "after 0 moves" in out
