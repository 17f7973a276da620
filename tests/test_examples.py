import runpy
import sys

import pytest

from scorpion_cli import Game, solve
from tests.games import read_one
from tests.programs import EXAMPLES, run_program

GAMES = {
    "won.sco": ("classic", "won"),
    "study.sco": ("classic", "playing"),
    "board.txt": ("classic", "playing"),
    "lost.sco": ("classic", "lost"),
    "classic.yaml": ("classic", "playing"),
    "hard.yaml": ("hard", "playing"),
    "easy.yaml": ("easy", "playing"),
    "table.yaml": ("classic", "playing"),
}


def test_every_example_is_tried_here():
    assert {path.name for path in EXAMPLES.glob("*.*")} == {
        *GAMES,
        "bot.py",
        "function_bot.py",
        "guessing_bot.py",
        "gym_env.py",
        "program_bot.py",
        "pipe.sh",
    }


@pytest.mark.parametrize("name", GAMES)
def test_a_game(scorpion, name):
    state = scorpion("replay - --json", (EXAMPLES / name).read_bytes()).last
    assert (state["variant"], state["status"]) == GAMES[name]


def test_the_typed_table_is_deal_5(scorpion):
    typed = scorpion("replay - --json", (EXAMPLES / "table.yaml").read_bytes()).last
    assert typed["columns"] == scorpion("play --seed 5 --json").last["columns"]


def test_what_the_study_claims_is_true():
    game = Game.from_record(read_one((EXAMPLES / "study.sco").read_bytes()))
    assert solve(game.steps[6].position).verdict == "unwinnable"
    assert [solve(game.branch(5, n).position).verdict for n in (0, 1)] == ["winnable"] * 2


def test_the_script():
    out = run_program([EXAMPLES / "pipe.sh"]).out
    assert out == "playing\ndeal 5: won\ndeal 42: cannot be won\n"


def test_the_bot():
    assert run_program([sys.executable, EXAMPLES / "bot.py", "42"]).out.startswith("deal 42: lost")


def test_the_arenas_bot_plays_the_same_games_as_a_function_and_as_a_program(scorpion):
    bots = f"{EXAMPLES}/function_bot.py:choose '{sys.executable} {EXAMPLES}/program_bot.py'"
    rows = scorpion(f"arena {bots} --seeds 1..60 --json --jobs 1").objects[:-2]
    games = [(row["seed"], row["outcome"], row["moves_made"], row["score"]) for row in rows]
    assert games[::2] == games[1::2]
    assert {row["outcome"] for row in rows} == {"won", "lost"}


def test_the_guessing_bot_never_forfeits(scorpion):
    row = scorpion(f"arena {EXAMPLES}/guessing_bot.py:choose --seeds 1..5 --json --jobs 1").last
    assert (row["summary"]["games"], row["summary"]["forfeits"]) == (5, 0)


def test_the_gymnasium_environment():
    from gymnasium.utils.env_checker import check_env

    example = runpy.run_path(str(EXAMPLES / "gym_env.py"))
    env = example["ScorpionEnv"]()
    check_env(env, skip_render_check=True)
    (_, info), is_over, rewards = env.reset(seed=1), False, 0
    while not is_over:
        allowed = [example["MOVES"][action] for action in info["action_mask"].nonzero()[0]]
        assert {*allowed} == {*env.game.position.legal_moves}
        action = example["MOVES"].index(env.game.position.legal_moves[0])
        _, reward, is_over, _, info = env.step(action)
        rewards += reward
    assert rewards == env.game.position.score - env.game.start.score > 0


def gym_env(**settings):
    return runpy.run_path(str(EXAMPLES / "gym_env.py"))["ScorpionEnv"](**settings)


@pytest.mark.parametrize("settings", [{}, {"only_winnable": False}])
def test_the_environment_deals_only_winnable_games_by_default(settings):
    env = gym_env(**settings)
    verdicts = set()
    for seed in range(10):
        env.reset(seed=seed)
        verdicts.add(solve(env.game.position).verdict)
    assert (verdicts == {"winnable"}) == (not settings)


@pytest.mark.parametrize("deal", [0, 42])
def test_the_environment_takes_a_deal_even_if_it_cannot_be_won(deal):
    env = gym_env()
    env.reset(options={"deal": deal})
    assert env.game.position == Game.from_seed(deal).position


def test_the_environment_draws_the_players_view(capsys):
    boards = {}
    for mode in (None, "ansi", "human"):
        env = gym_env(render_mode=mode)
        env.reset(options={"deal": 5})
        printed = capsys.readouterr().out.strip()
        boards[mode] = printed, env.render()
    board = str(Game.from_seed(5).position.masked())
    assert boards == {None: ("", None), "ansi": ("", f"{board}\n"), "human": (board.strip(), None)}
    with pytest.raises(ValueError, match="rgb_array"):
        gym_env(render_mode="rgb_array")
