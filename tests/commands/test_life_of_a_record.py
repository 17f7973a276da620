"""Play, going back, reviews, edits by hand and merges, in any order, lose nothing of the user's.

Nor does a page ever show a finding that is not true of the record's main line.
"""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from notation import Comment, format_game, read_games
from scorpion_cli import Game
from tests.games import put, written
from tests.samples import scaled

FILE = Path("a.sco")
pytestmark = pytest.mark.usefixtures("small_samples")


def ways(line, before=()):
    """Each line of moves from the start that a record holds."""
    moves = (*before, *written(line.moves))
    found = {moves[:count] for count in range(len(before), len(moves) + 1)}
    for index, variations in line.variations.items():
        for variation in variations:
            found |= ways(variation, moves[: len(before) + index])
    return found


class Life:
    """Each public method is one thing that a user does to the record."""

    def __init__(self, scorpion, random):
        self.scorpion = scorpion
        self.random = random
        self.words = []
        self.own_ways = set()
        scorpion("play --seed 5 --record a.sco", self.some_moves(Game.from_seed(5), 7))

    @property
    def record(self):
        (record,) = read_games(FILE)
        return record

    def word(self):
        self.words.append(f"MINE{len(self.words)}x")
        return self.words[-1]

    def some_moves(self, game, most):
        lines = []
        for _ in range(self.random.randint(1, most)):
            if legal := game.position.legal_moves:
                move = game.play(self.random.choice(legal[:3])).move
                comment = f"  # {self.word()}" if self.random.random() < 0.3 else ""
                lines.append(f"{move}{comment}")
        self.own_ways.add(tuple(written(game.moves)))
        return "\n".join(lines) + "\n"

    def play(self):
        game = Game.from_record(self.record)
        back = self.random.randint(0, game.moves_made)
        typed = self.random.choice([f"undo {back}\n" * bool(back), "restart\n"])
        game = Game.from_record(self.record, 0 if "restart" in typed else game.moves_made - back)
        typed += self.some_moves(game, 5)
        if game.status == "playing" and self.random.random() < 0.5:
            typed += "resign\nrestart\n" + self.some_moves(Game.from_seed(5), 3)
        self.scorpion("play a.sco --record a.sco --keep-going", typed, status=(0, 1))

    def review(self):
        self.scorpion("review a.sco -o a.sco --force")

    def merge(self):
        other = Game.from_record(self.record, self.random.randint(0, len(self.record.moves)))
        so_far = " ".join(written(other.moves))
        text = f"seed: 5\nplayer: other\n---\n{so_far}\n{self.some_moves(other, 4)}"
        put("b.sco", self.scorpion(self.random.choice(["review -", "fmt -"]), text).out)
        order = self.random.choice(["a.sco b.sco", "b.sco a.sco"])
        self.scorpion(f"games {order} --merge -o a.sco --force")

    def add_words_to_a_note(self):
        lines = FILE.read_text("utf-8").splitlines()
        notes = [at for at, line in enumerate(lines) if re.search(r"\[%(?!ends|verdict|why)", line)]
        if notes:
            lines[self.random.choice(notes)] += f" {self.word()}"
            put(FILE, "\n".join(lines) + "\n")

    def change_a_variation(self):
        record = self.record
        if record.variations:
            index, variations = self.random.choice(list(record.variations.items()))
            changed = self.random.choice(variations)
            if not changed.variations and "MINE" not in str(changed.comments):
                way = Game.from_record(record, index)
                for move in changed.moves:
                    way.play(move)
                if way.position.legal_moves:
                    changed.moves.append(way.play(way.position.legal_moves[0]).move)
                    self.own_ways.add(tuple(written(way.moves)))
                    put(FILE, format_game(record))

    def add_a_move_by_hand(self):
        record = self.record
        if legal := Game.from_record(record).position.legal_moves:
            record.moves.append(legal[0])
            record.result = None
            record.comments.append(Comment(f" {self.word()}", len(record.moves)))
            put(FILE, format_game(record))

    def check_that_nothing_is_lost(self):
        text = FILE.read_text("utf-8")
        assert [word for word in self.words if word not in text] == []
        assert self.own_ways <= ways(self.record)

    def check_that_the_page_is_true(self):
        """Whatever it says of the game's chances, a new review of the main line says too."""
        bare = self.scorpion("games a.sco --strip all").out
        fresh = self.scorpion("review - --reveal", bare).out
        shown = findings(self.scorpion("export a.sco --format html --reveal").out)
        assert not shown - findings(self.scorpion("export - --format html --reveal", fresh).out)


def findings(page):
    """The chances, the costs and the verdict at the top."""
    pattern = r'"chance":[\d.]+|"givenUp":[\d.]+|"lostFrom":\d+|Move \d+, \S+ (?:was|lost) \w+ \w+'
    return Counter(re.findall(pattern, page))


@pytest.mark.parametrize("seed", range(scaled(24)))
def test_nothing_of_the_users_is_lost_and_no_page_shows_a_false_finding(scorpion, seed):
    random = Random(seed)
    life = Life(scorpion, random)
    steps = [life.play, life.review, life.review, life.merge]
    steps += [life.add_words_to_a_note, life.change_a_variation, life.add_a_move_by_hand]
    for _ in range(10):
        random.choice(steps)()
        life.check_that_nothing_is_lost()
        life.check_that_the_page_is_true()
