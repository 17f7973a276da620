"""Chains, their tracing, and the bot that plays them."""

import re
from random import Random

import pytest
from hypothesis import assume, given, settings

from notation import read_move
from notation.language import set_language
from notation.layout import locate
from scorpion_cli import Game, chains
from scorpion_cli.advice.chain_play import chain_move
from scorpion_cli.advice.tracing import Hitch, Need, Trace, trace_every_column
from scorpion_cli.engine.foresight import foreseen
from scorpion_cli.engine.unknown_cards import unseen_cards
from scorpion_cli.render.chain_text import columns_text
from scorpion_cli.solver.knots import has_knot
from tests.advice.test_hints import with_hidden_cards_shuffled
from tests.face_up import along, chain_lengths, is_in_own_tail, turned
from tests.games import RULES, played, positions, put, record_text, run, table, written
from tests.samples import scaled, some

EXAMPLE = "5h-3 9h-3 Jc-5 7d-3".split()


def test_the_chains_of_the_guides_board():
    found = [
        (each.column, " ".join(written(each.moves))) for each in chains(played(EXAMPLE, 5).position)
    ]
    assert found == [(1, "Kh-6 3c-5"), (3, "Ks-6 10h-2 8d-5"), (4, "Kc-6 Qh-5 10d-6")]


@given(positions)
@settings(max_examples=scaled(400))
def test_each_column_has_a_chain_as_short_as_a_plain_search_finds(position):
    lengths = chain_lengths(position, most_tables=1500)
    assume(lengths is not None)
    found = chains(position)
    assert {each.column: len(each.moves) for each in found} == lengths
    assert [len(each.moves) for each in found] == sorted(lengths.values())
    assert found == chains(with_hidden_cards_shuffled(position, Random(1)))
    for column, moves in found:
        assert column in turned(position, along(position, moves)[0])


def test_a_run_that_leaves_turns_up_the_card_under_it():
    spades = ["Qs Js", "10s 9s", "8s 7s", "6s 5s", "4s 3s 2s"]
    position = table(f"(As) {run('Kh', '2h')}", "Ks Ah", *spades).position
    assert chains(position) == [(1, (read_move("Ah-1"),))]
    assert "once its run is finished" in columns_text(trace_every_column(position.masked()))


@given(positions)
@settings(max_examples=scaled(400))
def test_each_link_and_each_stop_is_true_on_the_board(position):
    view = position.masked()
    traces = trace_every_column(view)
    assert sorted(each.column for each in traces) == [
        n for n, d in enumerate(view.face_down, 1) if d
    ]
    for trace in traces:
        assert trace.top is view.columns[trace.column - 1][view.face_down[trace.column - 1]]
        if isinstance(trace, Trace):
            assert [link.move for link in reversed(trace.links)] == list(trace.moves)
            for link in trace.links:
                check_link(view, link)
        elif trace.stop:
            check_stop(position, trace.stop)
    assert not re.search(r"None|\?\?", columns_text(traces))


def card_on(view, card):
    column, depth = locate(view.columns, card)
    return next(iter(view.columns[column][depth + 1 :]), None)


def check_link(view, link):
    card = link.move.card
    if link.need is Need.EMPTY_COLUMN:
        assert view.columns[link.move.column - 1][:1] == ((link.other,) if link.other else ())
    elif link.need is Need.RESERVE:
        assert card.builds_on in view.stock
    else:
        assert is_in_own_tail(view, card) == (link.need is Need.CUT)
        assert card_on(view, card.builds_on) is (
            link.cover if link.need is Need.CUT else link.other
        )


def check_stop(position, stop):
    after = along(position, stop.after)[0]
    truths = {
        Hitch.HIDDEN: lambda: stop.card.builds_on in unseen_cards(position.masked()),
        Hitch.OWN_TAIL: lambda: is_in_own_tail(after, stop.card),
        Hitch.NO_COLUMN: lambda: all(after.columns) and stop.card.rank == 13,
        Hitch.CIRCLE: lambda: card_on(after, stop.card.builds_on) is not None,
    }
    assert truths[stop.hitch]()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_words_of_a_tracing(golden, language):
    """These boards have each kind of link between them, and the usual kinds of stop."""
    set_language(language)
    games = [
        played(EXAMPLE, 5),
        played([*EXAMPLE, "9d-4"], 5),
        *map(Game.from_seed, (4, 6, 41, 51, 883)),
    ]
    games.append(Game.from_seed(2, "three-blind-mice"))
    texts = (columns_text(trace_every_column(game.position.masked())) for game in games)
    assert "\n\n".join(texts) + "\n" == golden


def test_a_hint_leads_with_the_chain_and_has_no_spare_move(scorpion):
    path = put("a.sco", record_text(EXAMPLE, 5))
    found = scorpion(f"hint {path} --json").last
    assert found["plan"] == ["Kc-6", "Qh-5", "10d-6"]
    assert {"column": 4, "moves": found["plan"]} in found["chains"]
    assert found["reason"].startswith("the chain Kc-6 Qh-5 10d-6 turns up a card in column 4")


def test_chains_at_the_prompt_count_as_a_hint(scorpion):
    put("a.sco", record_text(EXAMPLE, 5))
    asked, hinted = scorpion("play a.sco --record a.sco --json", "chains hint").objects[1:]
    assert asked == hinted and asked["hint"]["chains"]
    assert "So the chain is Kc-6 Qh-5 10d-6." in scorpion("coach a.sco", "chains").out
    assert scorpion("games a.sco --json").last["header"] == {"hints": "2"}


def test_the_bot_plays_the_shortest_chain_that_ties_no_knot():
    passed_over = 0
    for seed in (*range(scaled(40)), 860):
        position = Game.from_seed(seed).position
        while position.status == "playing" and not has_knot(view := position.masked()):
            move = chain_move(view)
            found = chains(view)
            sound = [each for each in found if not has_knot(after_line(view, each.moves))]
            if sound:
                shorter = chain_lengths(position.play(move).position, most_tables=10**6)
                is_last = turned(position, position.play(move).position)
                assert is_last or min(shorter.values()) < len(sound[0].moves)
                passed_over += sound[0] is not found[0]
            position = position.play(move).position
    assert passed_over


def after_line(view, moves):
    for move in moves:
        view = foreseen(view, move)
    return view


@pytest.mark.parametrize(("variant", "stock_rule"), some(RULES))
def test_no_built_in_bot_goes_round_in_circles(scorpion, variant, stock_rule):
    rules = f"--variant {variant} --stock-rule {stock_rule}"
    call = f"arena first careless greedy chain --seeds 1..{scaled(60)} {rules} --jobs 1 --json"
    summaries = [each["summary"] for each in scorpion(call).objects if "summary" in each]
    assert [each["forfeits"] for each in summaries] == [0] * 4


def test_the_bot_keeps_its_empty_column_where_any_card_could_take_it():
    view = played(["9h-1"], 5, "easy").position.masked()
    position = Game.from_seed(5, "easy").position.play("9h-1").position
    while not turned(view, position):
        position = position.play(chain_move(position.masked())).position
    assert position.columns.count(()) >= view.columns.count(()) == 1
