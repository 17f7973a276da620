"""A review belongs to the line that it judged, and what the user has changed is the user's."""

import re
from functools import cache
from pathlib import Path

import pytest

from notation import format_game
from scorpion_cli import Game, review
from scorpion_cli.engine.spoilers import seen_cards
from scorpion_cli.render.annotate import with_review
from tests.games import BLUNDER, WIN, played, put, read_one, record_text, written
from tests.releases.test_releases import FOURTH, THIRD


@cache
def reviewed(moves=tuple(BLUNDER[:7]), header="outcome: resigned\n"):
    game = Game.from_record(read_one(record_text(moves, 5, header)))
    return format_game(with_review(game, review(game)).to_record())


def stale():
    """The last move is another, and the review is still there."""
    return reviewed().replace("\n5h-6", "\n7h-1")


def page(scorpion, text):
    return scorpion("export - --format html", text).out


def has_review(text):
    return "[%" in text or "review-" in text or "?" in text


def test_the_checksum_is_of_the_rules_the_start_and_the_main_line():
    game = played(WIN[:3], 5)
    assert game.checksum == "0d66e568"
    others = [played(WIN[:2], 5), played(WIN[:3], 5, "classic", "anytime"), played([], 6)]
    assert len({each.checksum for each in (game, played([], 5), *others)}) == 5


def test_a_review_is_sound_however_its_moves_are_spelled(scorpion):
    respelled = reviewed().replace("\nJc-5", "\nJ♣  # mine")
    assert scorpion("games - --where cause=mistake", respelled).err == ""


@pytest.mark.parametrize(
    "call",
    ["games - --json", "games - --group-by cause", "replay -", "export - --format html"],
)
def test_a_stale_review_is_shown_nowhere(scorpion, call):
    bare = record_text([*BLUNDER[:6], "7h-1"], 5, "outcome: resigned\n")
    shown = scorpion(call, stale())
    assert shown.out == scorpion(call, bare).out != scorpion(call, reviewed()).out
    assert "review it again" in shown.err


def test_a_review_is_stale_under_other_rules(scorpion):
    shown = scorpion("replay - --stock-rule anytime", reviewed())
    assert ("losing move" in shown.out, "review it again" in shown.err) == (False, True)


def test_fmt_keeps_a_stale_review_and_a_new_one_replaces_it(scorpion):
    assert scorpion("fmt -", stale()) == (stale(), "")
    assert scorpion("review -", stale()) == (reviewed((*BLUNDER[:6], "7h-1")), "")


@pytest.mark.parametrize(
    ("call", "typed"),
    [
        ("play a.sco --record a.sco", "7h-6"),
        ("play a.sco --record a.sco --at 1", "5h-5"),
        ("play a.sco --record a.sco", "restart 5h-3"),
        ("export a.sco --at 6 -o a.sco --force", ""),
        ("export a.sco --format yaml -o b.sco", ""),
        ("games a.sco longer.sco --merge -o a.sco --force", ""),
        ("games other.sco a.sco --merge -o a.sco --force", ""),
        ("games a.sco --strip review -o a.sco --force", ""),
    ],
)
def test_to_change_the_main_line_removes_the_review(scorpion, call, typed):
    put("a.sco", reviewed())
    put("longer.sco", record_text(BLUNDER, 5))
    put("other.sco", record_text(["5h-3"], 5))
    scorpion(call, typed)
    text = Path("b.sco" if "b.sco" in call else "a.sco").read_text("utf-8")
    assert not has_review(re.sub(r".*\[%ends.*", "", text))


def test_solve_removes_the_review_only_if_it_plays_on(scorpion):
    assert "[%lesson" in scorpion("solve -", reviewed(), status=3).out
    assert "[%lesson" not in scorpion("solve -", reviewed(tuple(BLUNDER[:4]))).out


def test_a_merge_keeps_the_review_of_the_game_that_ends_its_main_line(scorpion):
    games = reviewed(tuple(BLUNDER[:4])) + reviewed() + reviewed(("5h-3",))
    merged = scorpion("games - --merge", games).out
    assert merged.count("[%verdict") == reviewed().count("[%verdict")
    assert merged.count("review-of") == 1
    assert scorpion("games - --where cause=mistake", merged).err == ""


def test_a_users_mark_outlives_the_same_mark_of_a_review(scorpion):
    merged = scorpion("games - --merge", reviewed() + record_text([*BLUNDER[:5], "9d-4?"], 5)).out
    assert read_one(scorpion("games - --strip review", merged).out).marks == {5: "?"}
    put("a.sco", reviewed())
    scorpion("play a.sco --record a.sco", "undo\n?\nundo 6\n5h-3")
    assert re.findall(r"\S+\?", Path("a.sco").read_text("utf-8")) == ["9d-4?"]


def test_the_checksum_is_on_no_page_and_no_screen(scorpion):
    checksum = read_one(reviewed()).header["review-of"]
    put("a.sco", reviewed())
    scorpion("games a.sco --format html -o one")
    scorpion("review a.sco --group-by player --format html -o two")
    shown = [path.read_text("utf-8") for path in Path().glob("*/*.html")]
    shown += [scorpion(call).out for call in ("replay a.sco", "review a.sco --json")]
    assert [checksum in text for text in shown] == [False] * 6


@pytest.mark.parametrize("call", ["replay -", "export - --format html"])
def test_a_verdict_is_never_shown_from_inside_a_variation(scorpion, call):
    inner = (
        "(5h-3 9h-3 (Jc-5  # [%win 1] SECRET\n)\n# [%verdict] SECRET\n# [%why] SECRET\n# mine\n)"
    )
    shown = scorpion(call, record_text(["Jc-5", inner], 5)).out
    assert ("SECRET" in shown, "mine" in shown) == (False, True)


def test_a_verdict_that_may_name_a_hidden_card_is_kept_back_once_the_game_goes_on(scorpion):
    resigned = scorpion("review -", record_text([], 17, "outcome: resigned\n")).out
    assert "face-down 5♥" in page(scorpion, resigned)
    assert "face-down 5♥" not in page(scorpion, resigned.replace("outcome: resigned\n", ""))


def test_only_the_users_variations_turn_hidden_cards_up():
    def seen(*lines):
        return "3c" in seen_cards(Game.from_record(read_one(record_text(["Jc-5", *lines], 5))))

    assert (seen(), seen("(5h-3)"), seen("(5h-3  # [%plan 1]", ")")) == (False, True, False)


def test_a_variation_whose_moves_were_changed_is_the_users(scorpion):
    edited, count = re.subn(r"^\(5h-6(?= +#)", "(10d-1", reviewed(), count=1, flags=re.M)
    assert (count, "The better plan: 10d-1" in page(scorpion, edited)) == (1, False)
    again = scorpion("review -", edited).out
    assert "\n(10d-1)\n" in again
    assert again.replace("(10d-1)\n", "") == reviewed()


def test_a_note_whose_words_were_changed_is_the_users(scorpion):
    edited, count = re.subn(r"(# \[%.*\w\.)$", r"\1 MINE", reviewed(), flags=re.M)
    again = scorpion("review -", edited).out
    assert again.count("MINE") == count > 5
    assert not re.search(r"\[%.*MINE", again)
    assert scorpion("review -", again).out == again


def test_solve_and_a_merge_keep_a_changed_note_of_theirs_too(scorpion):
    solved = scorpion("solve --seed 17", status=3).out.rstrip() + " MINE\n"
    assert scorpion("solve -", solved, status=3).out.count("MINE") == 1
    games = record_text(["2d-7 5d-2"]) + record_text(["5d-2 2d-7"])
    merged = scorpion("games - --merge", games).out.replace("after move 2", "after move 2 MINE")
    assert scorpion("games - --merge", merged + record_text(["3h-6"])).out.count("MINE") == 1


def test_strip_leaves_out_a_review_or_everything(scorpion):
    moves = ("Jc-5!  # mine", "(5h-3)", *BLUNDER[1:7])
    header = "result: playing\nplayer: a  # me\nreview-by: b\n"
    mine = scorpion("fmt -", record_text(moves, 5, header)).out
    assert scorpion("games - --strip review", reviewed(moves, header)).out == mine
    bare = scorpion("fmt -", record_text(BLUNDER[:7], 5, "result: playing\nplayer: a\n")).out
    assert scorpion("games - --strip all", reviewed(moves, header)).out == bare


def test_the_reviews_of_earlier_releases_are_shown_and_can_be_stripped(scorpion):
    old = (FOURTH / "reviewed.sco").read_text("utf-8")
    assert "was a mistake, and lost the game" in page(scorpion, old)
    for text in (old, (FOURTH / "merged.sco").read_text("utf-8")):
        stripped = scorpion("games - --strip review", text).out
        assert "Jc-5!  # my own words\n(5h-3 9h-3)\n" in stripped
        assert not has_review(re.sub(r".*\[%ends.*", "", stripped))
    older = scorpion("games - --strip all", (THIRD / "reviewed.sco").read_bytes()).out
    assert not has_review(older) and written(read_one(older).moves)
