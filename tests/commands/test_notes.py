"""The comments that Scorpion writes are found by their tags, and give no hidden card away."""

import re

import pytest

from scorpion_cli.engine.notes import Note, Tag
from tests.games import BLUNDER, put, read_one, record_text

MINE = ["solver: mine", "the main line reaches this table too, after move 3", "[%clk 0:05] quick"]
NOTED = [*(f"{move}  # {note}" for move, note in zip(BLUNDER, MINE, strict=False)), *BLUNDER[3:7]]
DEAL_56 = (
    "classic/when-stuck/4dKdKc.Ks10d3d9s/5hQsAs.Kh2h8hJh/6s7d2c.5dQhJc9h/7h4hAd.Ac7c8c6d"
    "/10s6h2d10hJdAh3h/4sQcJs8s10c5s5c/3c3s6c7s8dQd9d/2s4c9c"
)


@pytest.mark.parametrize(
    "call", ["review a.sco", "solve a.sco --at 5", "games a.sco b.sco --merge"]
)
def test_the_users_comments_stay_and_ours_have_tags(scorpion, call):
    put("a.sco", record_text(NOTED, 5))
    put("b.sco", record_text(["9h-1", "Jc-5", "7d-3"], 5, "player: Bob\n"))
    comments = re.findall("# (.*)", scorpion(call).out)
    assert [each for each in comments if not Note.read(each).tags] == MINE != comments


def test_a_tag_holds_any_text():
    note = Note({Tag.ENDS: "1", Tag.PLAYER: "A] 100%5D [%mark ?]"}, "words")
    assert Note.read(note.text) == note


def test_the_words_are_in_the_language_of_the_run_and_the_page_shows_them(scorpion):
    english = scorpion("review -", record_text(BLUNDER[:7], 5)).out
    russian = scorpion("review - --lang ru", english).out
    assert "хвост" in russian and " the " not in russian
    assert scorpion("review -", russian).out == english


def test_what_the_user_adds_to_a_reviews_notes_is_kept(scorpion):
    out = scorpion("review -", record_text(BLUNDER[:6], 5)).out
    edited = out.replace(
        "Kc-6?  # [%chance 0.24] [%mark ?]", "Kc-6??  # [%chance 0.24] [%mark ?] oh"
    )
    again = scorpion(
        "review - --reveal",
        edited.replace("(5h-5", "(5h-5!").replace("# [%plan 0]", "(5h-5!)\n# [%plan 0]", 1),
    ).out
    record = read_one(again)
    assert (record.marks[3], record.variations[3][0].marks) == ("??", {0: "!"})
    assert "Kc-6??  # oh\n" in again
    assert scorpion("review - --reveal", again).out == again


def test_an_undecided_review_leaves_the_earlier_one(scorpion):
    reviewed = scorpion("review -", record_text(BLUNDER[:6], 5)).out
    assert scorpion("review - --max-nodes 1", reviewed, status=4).out == reviewed


def test_a_merge_in_another_language_adds_nothing(scorpion):
    put("a.sco", record_text(BLUNDER[:2], 5, "player: Ann\n"))
    put("b.sco", record_text(["9h-1"], 5, "player: Bob\n"))
    put("both.sco", both := scorpion("games a.sco b.sco --merge").out)
    assert scorpion("games both.sco b.sco --merge --lang ru").out == both


@pytest.mark.parametrize("form", ["sco", "html", "json"])
def test_the_review_of_an_unfinished_game_does_not_depend_on_a_card_that_it_left_hidden(
    scorpion, form
):
    swapped = re.sub("2c|4d", lambda card: {"2c": "4d", "4d": "2c"}[card[0]], DEAL_56)
    reviews = (
        scorpion(f"review - --format {form}", f"{line}\n8s-1 10s-6 2h-6\n")
        for line in (DEAL_56, swapped)
    )
    one, other = (each.out.split("\n---\n")[-1] for each in reviews)
    assert one == other


@pytest.mark.parametrize("form", ["sco", "html", "json"])
def test_why_a_deal_cannot_be_won_names_a_hidden_card_only_on_request(scorpion, form):
    game = record_text([], 17)
    assert "own face-down 5" not in scorpion(f"review - --format {form}", game).out
    assert "own face-down 5" in scorpion(f"review - --format {form} --reveal", game).out


def test_a_page_keeps_back_what_a_review_under_reveal_wrote_of_hidden_cards(scorpion):
    notes = scorpion("review - --reveal", record_text(BLUNDER[:7], 5)).out
    assert '"Ah-' in scorpion("export - --format html --reveal", notes).out
    page = scorpion("export - --format html", notes).out
    assert "Ah" not in page.partition('"lines":')[2] and '"withheld":"' in page
    notes = scorpion("review - --reveal", record_text([], 17)).out
    assert "own face-down 5" not in scorpion("export - --format html", notes).out


def test_a_merge_keeps_a_reviews_lines_apart_from_the_games(scorpion):
    put("a.sco", scorpion("review -", record_text(BLUNDER, 5)).out)
    put("b.sco", record_text([*BLUNDER[:5], "5h-6"], 5))
    merged = scorpion("games a.sco b.sco a.sco --merge").out
    for text in (merged, scorpion("review -", merged).out):
        assert [len(line.moves) for line in read_one(text).variations[5]] == [1, 1, 2, 47]
