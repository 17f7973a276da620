"""Scorpion as a Gymnasium environment. It needs `pip install gymnasium`.

An action is a card and a column, or the deal of the stock. The reward is the score gained.

    env = ScorpionEnv(render_mode="ansi")
    env.reset()                      # a random deal that can be won
    env.reset(options={"deal": 42})  # the deal of `scorpion play --seed 42`
    print(env.render())

Run this file to watch a random player: python examples/gym_env.py
"""

import gymnasium
import numpy as np

from notation import Card, Move
from scorpion_cli import Game, solve

CARDS = [Card(rank + suit) for suit in "cdhs" for rank in [*"A23456789", "10", *"JQK"]]
# An action is an index into this list. The last move, which has no card, deals the stock.
MOVES = [Move(card, column) for card in CARDS for column in range(1, 8)] + [Move()]
# In an observation 0 is an empty place, 1 is a hidden card, and the known cards follow.
CODES = {card: code for code, card in enumerate(["??", *CARDS], 1)}
# Trying another deal is quicker than deciding a hard one.
MAX_NODES = 2000


class ScorpionEnv(gymnasium.Env):
    """A row of the observation is a column from its base. The last row is the stock.

    Nine random deals in ten cannot be won, and they are skipped unless `only_winnable` is false.
    """

    metadata = {"render_modes": ["human", "ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, max_moves=500, render_mode=None, only_winnable=True):
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"there is no render mode {render_mode!r}")
        self.observation_space = gymnasium.spaces.Box(0, len(CODES), (8, 52), np.uint8)
        self.action_space = gymnasium.spaces.Discrete(len(MOVES))
        self.max_moves = max_moves
        self.render_mode = render_mode
        self.only_winnable = only_winnable

    def reset(self, *, seed=None, options=None):
        """`seed` starts the random choice of deals. A deal that `options` names is taken as is."""
        super().reset(seed=seed)
        deal = options.get("deal") if options else None
        self.game = self.random_game() if deal is None else Game.from_seed(deal)
        self.steps = 0
        if self.render_mode == "human":
            self.render()
        return self.observe()

    def random_game(self):
        while True:
            game = Game.from_seed(int(self.np_random.integers(10**9)))
            if not self.only_winnable:
                return game
            if solve(game.position, max_nodes=MAX_NODES).verdict == "winnable":
                return game

    def step(self, action):
        """An action that the mask forbids changes nothing, and costs a point."""
        before = self.game.position
        reward = -1
        if before.is_legal(MOVES[action]):
            reward = self.game.play(MOVES[action]).position.score - before.score
        self.steps += 1
        if self.render_mode == "human":
            self.render()
        table, info = self.observe()
        return table, reward, self.game.is_finished, self.steps >= self.max_moves, info

    def observe(self):
        """Give the player's view of the table, and which actions are legal."""
        view = self.game.position.masked()
        table = np.zeros((8, 52), np.uint8)
        for row, pile in zip(table, [*view.columns, view.stock], strict=True):
            row[: len(pile)] = [CODES[card] for card in pile]
        legal = set(view.legal_moves)
        return table, {"action_mask": np.array([move in legal for move in MOVES], np.int8)}

    def render(self):
        """Draw the player's view. The mode `human` prints it, and `ansi` gives it as text."""
        board = f"{self.game.position}\n"
        if self.render_mode == "human":
            print(board)
        return board if self.render_mode == "ansi" else None


if __name__ == "__main__":
    env = ScorpionEnv(render_mode="human")
    _table, info = env.reset()
    while True:
        action = env.action_space.sample(info["action_mask"])
        _table, _reward, is_over, is_cut, info = env.step(action)
        if is_over or is_cut:
            break
    print(f"deal {env.game.seed}: {env.game.status} after {env.game.moves_made} moves")
