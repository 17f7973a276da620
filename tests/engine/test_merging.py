"""Games of one deal, folded into one record."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notation import Comment, ScorpionError, Variation, format_game, parse_games
from notation.free_keys import without_outcome
from notation.moves import MARKS
from scorpion_cli import Game, merge
from tests.games import BLUNDER, LOSS, WIN, played, put, read_one, record_text, written
from tests.samples import scaled


def merged(*texts):
    return format_game(merge(parse_games("".join(texts))).to_record())


def body(*lines_of_games):
    return merged(*map(record_text, lines_of_games)).partition("---\n")[2].splitlines()


def annotate(random, line, start, depth=0):
    """Few moves and few texts, so that games often share them."""
    game = Game.from_position(start)
    for index in range(random.randint(bool(depth), 5)):
        if not (legal := game.position.legal_moves):
            break
        if depth < 2 and random.random() < 0.2:
            line.variations[index] = [annotate(random, Variation(), game.position, depth + 1)]
        line.moves.append(game.play(random.choice(legal[:2])).move)
        if random.random() < 0.2:
            line.marks[index] = random.choice(MARKS)
        for anchor, inline in ((index, True), (index + 1, False), (index + 1, False)):
            if random.random() < 0.2:
                line.comments.append(Comment(random.choice([" a", " b", "c)"]), anchor, inline))
    if random.random() < 0.3:
        line.comments.insert(0, Comment(random.choice([" top", " a"]), ""))
    return line


def contents(line, before=()):
    """Each way to a position, with the marks of its last move and the comments at it."""
    found = {}

    def at(count):
        return found.setdefault((*before, *line.moves[:count]), Counter())

    for index in range(len(line.moves)):
        at(index + 1).update([line.marks[index]] if index in line.marks else [])
    for comment in line.comments:
        at(comment.position)[comment.text.strip()] += 1
    for index, variations in line.variations.items():
        for variation in variations:
            for way, notes in contents(variation, (*before, *line.moves[:index])).items():
                found.setdefault(way, Counter()).update(notes)
    return found


@settings(max_examples=scaled(150))
@given(st.randoms(use_true_random=True), st.integers(2, 5))
def test_every_line_mark_and_comment_is_in_the_tree_which_reads_again(random, count):
    records = []
    for _ in range(count):
        record = Game.from_seed(5).to_record()
        record.header = random.choice([{}, {"player": "ann"}, {"player": "bob\nb"}])
        record.header |= random.choice([{}, {"outcome": "resigned"}])
        records.append(read_one(format_game(annotate(random, record, Game(record).start))))
    text = format_game(merge(records).to_record())
    tree = read_one(text)
    Game.from_record(tree)
    held = contents(tree)
    assert tree.moves[: len(records[0].moves)] == records[0].moves
    assert tree.header == next(each.header for each in records if each.moves == tree.moves)
    for record in records:
        for way, notes in contents(record).items():
            for note, times in notes.items():
                is_in_a_comment = (
                    note in MARKS and f"[%also {note}] {way[-1]} is also marked {note}" in held[way]
                )
                assert held[way][note] >= (1 if note in MARKS else times) or is_in_a_comment
            assert way in held or not way
        if without_outcome(record.header).items() - tree.header.items():
            assert any("player" in note for note in held[tuple(record.moves)])
    assert {way for way in held if way} == {w for r in records for w in contents(r) if w}
    assert format_game(merge([tree, *records, tree]).to_record()) == text


def test_a_later_game_is_a_variation_from_where_it_leaves_the_tree():
    assert body(
        ["2d-7!  # mine", "5d-2"], ["2d-7?", "8h-4  # theirs", "(3h-6)"], ["2d-7 3h-6 5d"]
    ) == [
        "2d-7!  # mine",
        "# [%also ?] 2d-7 is also marked ?",
        "5d-2",
        "(8h-4  # theirs",
        " )",
        "(3h-6 5d-2)",
    ]


def test_a_main_line_that_grows_has_the_result_and_the_header_of_the_game_that_ends_it():
    keys = "result: playing\nplayer: ann  # new\noutcome: resigned\nReview_Slips: 1\n"
    tree = read_one(merged(record_text(WIN[:9], 5, keys), record_text(WIN, 5, "player: bob\n")))
    assert (tree.result, tree.header, written(tree.moves)) == ("won", {"player": "bob"}, WIN)
    above, note = tree.comments
    assert (above.text, above.inline, note.position) == (" new", False, 9)
    assert note.text.endswith("[%player ann] a game ends here (player: ann; outcome: resigned)")
    assert merged(format_game(tree), record_text(WIN[:9], 5, keys)) == format_game(tree)


def test_games_of_one_deal_under_other_rules_stay_apart_with_a_notice(scorpion):
    games = record_text(LOSS) + record_text(LOSS[:2], header="stock-rule: anytime\n")
    out, err = scorpion("games - --merge", games)
    assert (out.count("seed: 42"), "kept apart" in err) == (2, True)


def test_a_variation_does_not_lengthen_the_main_line():
    assert body(["2d-7"], ["3h-6 (2d-7 5d-2)"]) == ["2d-7", "(3h-6)", "(2d-7 5d-2)"]


def test_a_table_that_the_main_line_reaches_too_is_noted_once():
    main, other = ["2d-7 5d-2 8h-4 3h-6"], ["5d-2 2d-7 8h-4 3h-6"]
    note = " # [%same 2] [%sum 131d41] the main line reaches this table too, after move 2"
    assert body(main, other)[1:4] == ["(5d-2 2d-7", note, " 8h-4 3h-6)"]
    again = merged(merged(record_text(main), record_text(other)), record_text(["3h-6"]))
    assert again.count("reaches") == 1


def test_only_games_of_one_start_merge_and_they_stay_as_they_were():
    first = played(LOSS[:2])
    merge([first, played(LOSS)])
    assert first.moves_made == 2
    for games in ([], [first, played([], 5)], [first, played([], 42, "easy")], [None], 5):
        with pytest.raises(ScorpionError, match=r"merge|must be of type"):
            merge(games)


def test_each_deal_takes_the_place_of_its_first_game(scorpion):
    games = record_text(BLUNDER, 5) + record_text(LOSS) + record_text(WIN, 5)
    rows = scorpion("games - --merge --json", games).objects
    assert [(row["game"], row["status"]) for row in rows] == [(1, "lost"), (2, "lost")]
    best_first = scorpion("games - --merge --sort -score --where deal=5", games).out
    assert (written(read_one(best_first).moves), len(read_one(best_first).variations)) == (WIN, 1)


@pytest.mark.parametrize(
    ("limit", "value"),
    [
        ("scorpion_cli.engine.merging.MAX_MOVES", 60),
        ("scorpion_cli.engine.tree.MAX_VARIATION_DEPTH", 0),
        ("notation.writing.records.MAX_GAME_BYTES", 400),
    ],
)
def test_a_tree_past_the_limits_is_refused_whole(scorpion, monkeypatch, limit, value):
    games = record_text(WIN, 5) + record_text(LOSS) + record_text(BLUNDER, 5)
    path = put("a.sco", games)
    monkeypatch.setattr(limit, value)
    out, err = scorpion("games a.sco --merge", status=1)
    assert (read_one(out).seed, "[too-large]" in err) == (42, True)
    scorpion("games a.sco --merge -o a.sco --force", status=1)
    assert path.read_text() == games
