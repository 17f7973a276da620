"""The variants, the reserve, house rules and the score."""

import pickle

import pytest

from notation import Record, Rules, ScorpionError, Variant, deal, read_move
from notation.variants import unlisted
from scorpion_cli import Game, hint, solve
from tests.games import (
    DEAL_42,
    LOSS,
    WIN,
    layout_text,
    played,
    put,
    read_one,
    record_text,
    run,
    table,
    written,
)

MICE = "three-blind-mice"


def code_of(game, move):
    with pytest.raises(ScorpionError) as raised:
        game.play(move)
    return raised.value.code


def test_three_blind_mice_is_dealt_row_by_row_with_a_reserve_of_two():
    position = Game.from_seed(42, MICE).position
    assert " ".join(column[0] for column in position.columns) == "5s Js Ks Kd As Ad 4c 10s 4d 2h"
    assert position.face_down == (0, 0, 0, 0, 0, 0, 0, 3, 3, 3)
    assert (position.stock_rule, position.masked().stock) == ("reserve", ("Ah", "Qc"))
    assert Record(deal(42, MICE), Variant(MICE)).stock_rule == "reserve"


def test_a_stock_of_two_is_dealt_on_two_columns():
    after = Game.from_seed(42, MICE, "anytime").play("deal").position
    assert [len(column) for column in after.columns] == [6, 6] + [5] * 8


def test_a_reserve_card_is_played_alone_and_takes_no_card_where_it_lies():
    game = table(run("Qh", "4h"), "Ah", stock="2h 3h Kh", stock_rule="reserve")
    assert written(game.position.legal_moves)[:3] == ["3h-1", "Kh-3", "Kh-4"]
    codes = [code_of(game, move) for move in ("deal", "Ah-2h", "2h-3", "2h-1")]
    assert codes == ["no-deal", "target-not-free", "empty-column-needs-king", "wrong-rank"]
    assert game.play("3h").position.stock == ("2h", "Kh")
    for move in ("2h", "Ah", "Kh", "Qh"):
        game.play(move)
    assert game.status == "won"


def test_a_game_can_be_lost_with_cards_in_the_reserve():
    assert table(f"{run('Kh', '3h')} Ah", stock="2h", stock_rule="reserve").status == "lost"


def test_a_run_that_stays_is_finished_only_as_a_whole_column():
    game = table(f"{run('Ks')} {run('Kh', '2h')}", "Ah", variant="classic,runs=stay")
    assert game.play("Ah-1").position.completed == ("c", "d")
    assert (game.play("Kh-2").completed, game.status) == (("h", "s"), "won")
    assert game.position.legal_moves == ()


@pytest.mark.parametrize("move", ["deal", "5h-3"])
def test_a_run_that_stays_can_be_undone(move):
    columns = run("Kh"), run("Ks", "4s")
    game = table(*columns, stock="As 2s 3s", variant="easy,runs=stay")
    assert "h" in game.position.completed
    assert "h" not in game.play(move).position.completed


def test_the_score():
    scores = [step.position.score for step in played(WIN, 5).steps]
    assert (scores[0], scores[1], scores[2], scores[-1]) == (0, 1, 5, 100)
    assert Game.from_seed(42, "hard").position.score == 0
    # 36, two runs gone, eleven built cards less the one on a face-down card, and one face down.
    assert (
        table(f"(Kh) {run('Qh', '2h')}", "Ah", "As", run("Ks", "2s")).position.score
        == 36 + 32 + 21 - 3
    )


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Easy, Runs=Stay, empty=any, face-down=2222000", "easy,face-down=2222000,runs=stay"),
        ("wasp runs = stay Face Down=3333000", "easy,runs=stay"),
        ("classic,empty=any", "classic,empty=any"),
        ("Scorpion II,runs=leave", "scorpion-ii"),
        ("three_blind_mice,faceDown=0000000444", f"{MICE},face-down=0000000444"),
    ],
)
def test_house_rules_have_one_spelling(typed, name):
    variant = Variant.read(typed)
    assert variant == name
    assert variant is Variant(name) is pickle.loads(pickle.dumps(variant))
    assert (variant in list(Variant)) == ("," not in name)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("classic,face-down=222", "7 digits from 0 to 6"),
        ("classic,face-down=7000000", "7 digits from 0 to 6"),
        (f"{MICE},face-down=0000000555", "10 digits from 0 to 4"),
        ("classic,runs=fly", "leave or stay"),
        ("classic,colour=red", "empty=king|any"),
        ("classic,runs=stay,runs=stay", "twice"),
        ("runs=stay", "classic,runs=stay"),
    ],
)
def test_a_bad_house_rule_is_refused_with_the_choices(scorpion, typed, advice):
    assert advice in scorpion(f"deal --variant '{typed}'", status=2).err


def test_a_column_is_on_the_table_of_its_variant_only():
    assert read_move("9h-10").column == 10
    assert code_of(played([]), "2d-8") == code_of(played([], 42, MICE), "2d-11") == "bad-move"


def test_an_opening_is_dealt_anew_on_another_table(scorpion):
    text = layout_text(DEAL_42, "8c Ah Qc").replace("stock-rule: when-stuck\n", "")
    state = scorpion(f"replay - --variant {MICE} --json --reveal", text).last
    dealt = scorpion(f"play --seed 42 --variant {MICE} --json --reveal").last
    assert state == dealt | {"seed": None}


def test_a_later_position_does_not_fit_another_table(scorpion):
    text = scorpion("export - --format yaml", record_text(LOSS[:1])).out
    assert "7 columns, not 10" in scorpion(f"replay - --variant {MICE}", text, status=1).err


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("faceDown: 2222000", "classic,face-down=2222000"),
        ("rules: wasp", "easy"),
        ("Runs: stay", "classic,runs=stay"),
        ("empty: perhaps", "classic,empty=king"),
    ],
)
def test_a_free_key_that_looks_like_a_rule_is_warned_of_once(scorpion, line, meant):
    outcome = scorpion("replay - --json", f"scorpion: 1\nseed: 1\n{line}\n" * 2)
    assert outcome.last["variant"] == "classic"
    assert outcome.err.count(f"'variant: {meant}'") == 1


@pytest.mark.parametrize(
    ("stated", "dealt", "status"),
    [("classic", "scorpion-ii", 0), ("easy", "wasp-ii", 0), ("classic", "hard", 1)],
)
def test_unknown_cards_that_lie_as_in_another_variant_name_it(scorpion, stated, dealt, status):
    columns = Game.from_seed(42, dealt).position.masked().columns
    rows = "".join(f"- {' '.join(row)}\n" for row in zip(*columns, strict=True))
    assert (
        f"'variant: {dealt}'"
        in scorpion("export -", f"variant: {stated}\nrows:\n{rows}", status).err
    )


@pytest.mark.parametrize("call", ["play", "deal --winnable --seed 1"])
def test_the_search_for_a_winnable_deal_gives_up(scorpion, call):
    err = scorpion(f"{call} --variant classic,face-down=6666666", status=4).err
    assert "no such deal was found in 30,000 tries" in err


@pytest.mark.parametrize("stock_rule", ["when-stuck", "anytime", "reserve"])
def test_a_new_variant_is_one_line(scorpion, stock_rule):
    eights = unlisted("eights", Rules(face_down=(2, 2, 2, 0, 0, 0, 0, 0), rows=6))

    rules = f"--variant {eights} --stock-rule {stock_rule}"
    put("a.yaml", scorpion(f"deal --seed 1 --winnable {rules}").out)
    start = Game.from_record(read_one(scorpion("export a.yaml --format yaml").out)).position
    assert ([len(column) for column in start.columns], len(start.stock)) == ([6] * 8, 4)
    assert hint(start).move in start.legal_moves
    moves = " ".join(written(solve(start).moves))
    assert scorpion("play a.yaml --record a.sco --quiet", moves).out == "won\n"
    assert scorpion("replay a.sco").out.splitlines()[2].split() == list("12345678")
    assert "column 8: " in scorpion("export a.yaml --format svg").out
    assert '"width":8' in scorpion("export a.sco --format html").out
    assert "8 columns of 6 cards" in scorpion(f"rules {rules}").out
