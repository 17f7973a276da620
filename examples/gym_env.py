"""Scorpion as a Gymnasium environment. It needs `pip install gymnasium`.

An action is a card and a column, or the deal of the stock. The reward is the score gained.
Run it to watch a random player: python examples/gym_env.py
"""

import gymnasium
import numpy as np

from notation import Card, Move
from scorpion_cli import Game

CARDS = [Card(rank + suit) for suit in "cdhs" for rank in [*"A23456789", "10", *"JQK"]]
MOVES = [Move(card, column) for card in CARDS for column in range(1, 8)] + [Move()]
CODES = {card: code for code, card in enumerate(["??", *CARDS], 1)}  # 0 is an empty place


class ScorpionEnv(gymnasium.Env):
    """A row of the observation is a column from its base. The last row is the stock."""

    def __init__(self, max_moves=500):
        self.observation_space = gymnasium.spaces.Box(0, len(CODES), (8, 52), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(len(MOVES))
        self.max_moves = max_moves

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.game, self.steps = Game.from_seed(int(self.np_random.integers(10**9))), 0
        return self.observe()

    def step(self, action):
        """An action that the mask forbids changes nothing, and costs a point."""
        before, reward = self.game.position, -1
        if before.is_legal(MOVES[action]):
            reward = self.game.play(MOVES[action]).position.score - before.score
        self.steps += 1
        table, info = self.observe()
        return table, reward, self.game.is_finished, self.steps >= self.max_moves, info

    def observe(self):
        view, table = self.game.position.masked(), np.zeros((8, 52), np.uint8)
        for row, pile in zip(table, [*view.columns, view.stock], strict=True):
            row[: len(pile)] = [CODES[card] for card in pile]
        legal = set(view.legal_moves)
        return table, {"action_mask": np.array([move in legal for move in MOVES], np.int8)}


if __name__ == "__main__":
    env = ScorpionEnv()
    (_, info), is_over, is_cut = env.reset(), False, False
    while not (is_over or is_cut):
        _, _, is_over, is_cut, info = env.step(env.action_space.sample(info["action_mask"]))
    print(env.game)
