"""A program written against release 0a02de8. It uses all that it added, and is never edited."""

import pickle
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path

from notation import Card, Move, Rules, StockRule, Variant, Variation, deal, format_game, read_games
from notation import read_move as read
from scorpion_cli import (
    Cause,
    Game,
    Judgement,
    Odds,
    Position,
    Review,
    analyze,
    ease,
    guesses,
    hint,
    odds,
    review,
    solve,
)

HERE = Path(__file__).parent

# The rules as a value.
mice = Game.from_seed(7, "three-blind-mice")
rules = mice.position.rules
assert isinstance(rules, Rules)
assert (rules.columns, rules.rows, rules.stock_size) == (10, 5, 2)
assert (rules.kings_only, rules.runs_stay, rules.stock_rule) == (True, False, StockRule.RESERVE)
assert rules.face_down == Variant.THREE_BLIND_MICE.rules.face_down == (0,) * 7 + (3,) * 3
assert Variant("classic,runs=stay").rules.runs_stay
assert Variant.read("Wasp II") is Variant.WASP_II and Variant.SCORPION_II == "scorpion-ii"
assert deal("ms32000") != deal(32000)
assert read("3d 10", 10) == Move(Card("3d"), 10)

# A position on one line, and the score.
start = Game.from_seed(42).position
assert start.line.startswith("classic/when-stuck/5s10s5h.9cKh7d3h/")
assert Position.from_line(start.line) == start
assert (start.score, start.play("2d-7").position.score) == (1, 2)

# Marks and variations.
game = Game.from_seed(42)
game.play("2d-7")
game.mark("!")
game.add_variation(["5d", "2d"])
game.add_variation(Variation([Move(Card("3h"), 6)], marks={0: "?"}))
assert game.marks == {0: "!"} and len(game.variations[0]) == 2
assert [str(move) for move in game.branch(0).moves] == ["5d-2", "2d-7"]
assert game.branch(0, 1).marks == {0: "?"}
assert format_game(game.to_record()).endswith("---\n2d-7!\n(5d-2 2d-7)\n(3h-6?)\n")

record = next(read_games(HERE / "reviewed.sco"))
assert record.marks == {3: "?", 5: "?"} and record.rules == start.rules
assert record.variations[5][0].place_of(0).text == "(5h-6)"

# Odds, guesses and ease.
found = odds(start)
assert isinstance(found, Odds) and found.guesses > 0 and not found.exact
assert next(iter(found.keeps)) == hint(start).move
assert Odds({}, 0, False) == Odds(keeps={}, guesses=0, exact=False, undecided=0)
assert all(each.masked() == start.masked() for each in islice(guesses(start, seed=3), 5))
assert 0 < ease(Game.from_seed(5).position) < 1

# A review.
lost = Game.from_record(record, at=6)
judged = review(lost, max_nodes=100_000)
assert isinstance(judged, Review) and judged.cause is Cause.MISTAKE == "mistake"
assert judged.analysis[:2] == analyze(lost)[:2] == (True, 6)
assert isinstance(judged.why, str) and isinstance(judged.verdict, str)
assert solve(lost.steps[5].position.play(judged.analysis.win[0]).position).verdict == "winnable"
last = judged.moves[-1]
assert isinstance(last, Judgement) and last.winnable is False and last.guesses > 0
assert str(last.move) == "9d-4" and last.keeps < last.best_keeps and last.mark in ("?", "??")
assert Judgement(last.move) == Judgement(last.move, None, None, None, None, None, 0)
assert {"analysis", "cause", "why", "verdict", "moves"} <= set(asdict(judged))
assert replace(judged, verdict="mine").verdict == "mine"
assert Review(judged.analysis, None, None, "mine").moves == ()
assert pickle.loads(pickle.dumps(judged)) == judged
assert {cause.value for cause in Cause} >= {"deal", "mistake", "bad-luck"}

print("the program works")
