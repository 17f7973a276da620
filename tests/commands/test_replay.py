from tests.games import LOSS, VIEW_42, WIN, layout_text, put, record_text
from tests.programs import EXAMPLES


def test_a_won_game(scorpion, golden):
    assert scorpion("replay -", (EXAMPLES / "won.sco").read_bytes()).out == golden


def test_boards_after_each_move_with_the_hidden_cards(scorpion, golden):
    out = scorpion("replay - --boards --reveal --at 2", record_text(LOSS)).out
    assert out.count("stock: 8c Ah Qc") == 3
    assert out == golden


def test_a_refused_move_is_shown_with_its_board(scorpion, golden):
    put("game.sco", record_text(["2d-7", "3h-2", "5d-2"]))
    outcome = scorpion("replay game.sco", status=1)
    assert outcome.err.startswith("game.sco:5:1: error: ")
    assert f"{outcome.out}(standard error)\n{outcome.err}" == golden


def test_the_lowest_status_other_than_0_stands(scorpion):
    won, lost, bad = record_text(WIN, 5), record_text(LOSS), record_text(["deal"])
    assert scorpion("replay - --quiet --expect won", won + lost, status=3).out == "won\nlost\n"
    assert scorpion("replay - --quiet --expect won", lost + bad + won, 1).out == "lost\nwon\n"


def test_one_game_can_be_picked(scorpion):
    state = scorpion("replay - --json --game 2", record_text(["oops"]) + record_text(seed=7)).last
    assert (state["game"], state["seed"]) == (2, "7")


def test_flags_override_a_file_with_a_notice(scorpion):
    call = "replay - --json --variant hard --stock-rule anytime"
    outcome = scorpion(call, record_text(["deal"]))
    assert outcome.last["face_down"] == [4, 4, 4, 4, 0, 0, 0]
    assert "--variant hard overrides classic" in outcome.err
    assert "--stock-rule anytime overrides when-stuck" in outcome.err


def test_unknown_cards_replay_until_one_is_turned_up(scorpion):
    text = layout_text(VIEW_42, "?? ?? ??") + "\n".join(LOSS)
    *states, last = scorpion("replay - --json", text, status=1).objects
    assert (states[-1]["moves_made"], last["error"]["code"]) == (11, "unknown-cards")


def test_a_files_text_is_never_acted_on(scorpion):
    text = record_text(["2d-7 # \x1b[2J"], header='"a\\e": "[bold]\\e]0;x\\a"\n')
    out = scorpion("replay -", text).out
    assert "a\\x1b: [bold]\\x1b]0;x\\x07" in out
    assert "\x1b" not in out


def test_a_game_is_headed_by_its_file_only_where_several_may_be_read(scorpion):
    put("in/a.sco", record_text())
    assert scorpion("replay in").out == "in/a.sco:\n" + scorpion("replay in/a.sco").out
    assert "file" not in scorpion("replay in/a.sco --json").last
