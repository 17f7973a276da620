"""A session with no terminal and no pipe."""

from notation import ScorpionError
from notation.syntax.tokenizer import read_line
from scorpion_cli.play.session import Settings
from scorpion_cli.prompt.commands import perform
from scorpion_cli.prompt.prompt import Prompt
from scorpion_cli.prompt.reading import actions_of
from scorpion_cli.prompt.words import command_words
from scorpion_cli.storage.tries import count_tries

ON_A_TERMINAL = Settings(is_written_down=True, count_saved=count_tries)


class SilentPrompt(Prompt):
    def __init__(self, session, listeners=()):
        self.session = session
        self.answers = []
        session.open(list(listeners))

    def answer(self, words):
        self.answers.append(words)

    def show_board(self):
        pass

    def do(self, action):
        perform(self, action)

    def type(self, line):
        for action, _ in actions_of(read_line(line, command_words(on_terminal=True))):
            if isinstance(action, ScorpionError):
                raise action
            self.do(action)
