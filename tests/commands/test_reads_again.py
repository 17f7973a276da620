"""Whatever a command writes as games passes `validate`."""

import os
import shutil
from pathlib import Path
from random import Random

import pytest

from notation import StockRule, Variation, format_game
from notation.cards import PACK
from notation.moves import MARKS
from scorpion_cli import Game
from scorpion_cli.engine.spoilers import seen_cards
from scorpion_cli.engine.unknown_cards import with_only
from tests.commands.test_flow import APP, FLAGS, WITH_OUTPUT
from tests.games import VARIANTS, put, random_table
from tests.samples import scaled

FILES_OF_GAMES = ("sco", "yaml", "line")


def random_line(random, position, length, depth=0):
    """Legal moves, with marks and variations of their own."""
    line = Variation()
    while len(line.moves) < length and (legal := position.legal_moves):
        if depth < 2 and random.random() < 0.4:
            line.variations[len(line.moves)] = [random_line(random, position, 2, depth + 1)]
        if random.random() < 0.2:
            line.marks[len(line.moves)] = random.choice(MARKS)
        line.moves.append(random.choice(legal[:4]))
        position = position.play(line.moves[-1]).position
    return line


def turned_up(line, position):
    for index, move in enumerate(line.moves):
        for variation in line.variations.get(index, ()):
            yield from turned_up(variation, position)
        position, _, cards, _ = position.play(move)
        yield from cards


def random_study(random):
    """Some of the cards that none of its lines turns up are `??`."""
    start = random_table(random, random.choice(VARIANTS), random.choice(list(StockRule)))
    line, game = random_line(random, start, random.randrange(1, 6)), Game.from_position(start)
    known = {*seen_cards(game), *turned_up(line, start)}
    known |= set(random.sample(PACK, random.choice((0, 0, 40, 52))))
    record = game.to_record()
    record.layout, record.result = with_only(start.layout, known), None
    record.moves, record.marks, record.variations = line.moves, line.marks, line.variations
    return format_game(record) + "# the end\n"


def calls():
    for name in WITH_OUTPUT:
        (option,) = (each for each in APP[name].params if "--format" in each.opts)
        source = "a.sco" if "--game" in FLAGS[name] else "--seed 5"
        extras = [flag for flag in ("--hide", "--at 1") if flag.split()[0] in FLAGS[name]]
        for form in (form for form in option.type.choices if form in FILES_OF_GAMES):
            for extra in ("", *extras):
                yield f"{name} {source} --format {form} {extra} -o out/a.sco"
    yield "games a.sco --split out"
    yield "arena first --deals a.sco --jobs 1 --max-moves 5 --record out/a.sco"
    yield "fmt out/copy.sco"
    for name in (name for name in APP if {"--record", "--resume"} <= FLAGS[name]):
        yield f"{name} out/copy.sco --keep-going --record out/copy.sco"


@pytest.mark.parametrize("seed", range(scaled(12)))
def test_what_is_written_of_a_game_with_variations_and_unknown_cards(scorpion, small_samples, seed):
    random, written = Random(seed), 0
    text = random_study(random)
    scorpion(f"validate {put('a.sco', text)}")
    legal = scorpion("export a.sco --json").last["legal"]
    typed = [*legal[:1], *random.sample(PACK, 9), "undo", "# so", "undo", "redo", "save out/b.sco"]
    for call in calls():
        put("out/copy.sco", text)
        scorpion(call, "\n".join(typed), status=(0, 1, 2, 3, 4))
        scorpion("validate out")
        written += len(os.listdir("out")) > 1 or Path("out/copy.sco").read_text("utf-8") != text
        shutil.rmtree("out")
    assert written >= 10
