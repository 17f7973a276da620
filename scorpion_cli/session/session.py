"""A sitting at the table: what each move and command does, on a terminal or a pipe alike."""

import os
from typing import NamedTuple

import scorpion_cli
from notation.deals import read_seed
from notation.errors import ScorpionError, counted, quoted
from notation.moves import Move
from notation.syntax.escapes import visible
from notation.syntax.tokens import Command, Line, Token
from notation.writing import format_game
from scorpion_cli.advice.dealing import random_deal
from scorpion_cli.engine.game import Game, numbered_deal
from scorpion_cli.render import json_lines, manual, text
from scorpion_cli.storage.files import write_file
from scorpion_cli.storage.recorder import Recorder

COMMANDS = (
    *("undo", "redo", "restart", "new", "save", "quit"),
    *("moves", "hint", "solve", "analyze", "board", "rules", "help"),
)
_TAKE_AN_ARGUMENT = ("undo", "new", "save")


class Reply(NamedTuple):
    to: str  # a command's name, or "move"
    text: str = ""
    found: json_lines.Object | None = None  # what `hint`, `solve` or `analyze` adds to the state


class Session:
    def __init__(self, game: Game, number: int, any_deal: bool, force: bool) -> None:
        self.game = game
        self.number = number
        self.any_deal = any_deal
        self.force = force
        self.is_sure_win = False  # whether the deal was picked because it can be won
        self.recorder: Recorder | None = None

    def answer(self, line: Line, token: Token) -> Reply:
        """Do what a token says, and record it. A refusal raises and changes nothing."""
        meaning = token.meaning
        if isinstance(meaning, ScorpionError):
            raise meaning
        if isinstance(meaning, Move):
            return self._move(meaning, line.comment if token is line.tokens[-1] else None)
        if meaning.argument and meaning.name not in _TAKE_AN_ARGUMENT:
            message = f"{meaning.name} takes nothing after it, but got {quoted(meaning.argument)}"
            raise ScorpionError("bad-command", message)
        if meaning.name not in ("undo", "redo", "restart", "new"):
            return self._ask(meaning)
        reply = self._change(meaning)
        if self.recorder:
            self.recorder.rewrite(self.game)
        return reply

    def _move(self, move: Move, comment: str | None) -> Reply:
        self.game.play(move, comment)
        if self.recorder and comment is None:
            self.recorder.add_move(self.game)
        elif self.recorder:
            self.recorder.rewrite(self.game)
        return Reply("move")

    def _change(self, command: Command) -> Reply:
        name, argument = command
        if name == "undo":
            count = argument or "1"
            if not (count.isascii() and count.isdigit() and len(count) < 10):
                raise ScorpionError("bad-command", f"{quoted(count)} is not a number of moves")
            self.game.undo(int(count))
            return Reply(name, f"took back {counted(int(count), 'move')}")
        if name == "redo":
            self.game.redo()
            return Reply("move")
        if name == "restart":
            self.game.restart()
            return Reply(name, "back to the start")
        self._start_another(argument)
        return Reply(name)

    def _start_another(self, seed: str) -> None:
        rules = self.game.position.variant, self.game.position.stock_rule
        try:
            record = (
                numbered_deal(read_seed(seed), *rules)
                if seed
                else random_deal(*rules, winnable=not self.any_deal)
            )
        except ScorpionError as error:
            raise ScorpionError("bad-command", error.message, error.help) from None
        if self.recorder:
            self.recorder.close_game(self.game)
        self.game = Game(record)
        self.number += 1
        self.is_sure_win = not seed and not self.any_deal

    def _ask(self, command: Command) -> Reply:
        name, game = command.name, self.game
        match name:
            case "moves":
                return Reply(name, text.legal_moves_line(game.position))
            case "hint":
                hint = scorpion_cli.hint(game.position)
                return Reply(name, text.hint_line(hint), json_lines.hint_object(hint))
            case "solve":
                solution = scorpion_cli.solve(game.position)
                found = json_lines.solution_object(solution, game, self.number)
                return Reply(name, text.solution_lines(solution), found)
            case "analyze":
                analysis = scorpion_cli.analyze(game)
                found = json_lines.analysis_object(analysis, game, self.number)
                return Reply(name, analysis.reason, found)
            case "rules":
                return Reply(name, manual.rules())
            case "help":
                return Reply(name, manual.help_in_play())
            case "save":
                return Reply(name, self._save(command.argument))
        return Reply(name)

    def _save(self, path: str) -> str:
        if not path:
            raise ScorpionError("bad-command", "save needs a file name", "try: save game.sco")
        try:
            write_file(os.path.expanduser(path), [format_game(self.game.to_record())], self.force)
        except ScorpionError as error:
            advice = error.help and "choose another name, or start play with --force"
            raise ScorpionError("bad-command", error.message, advice) from None
        return f"saved as {visible(path)}"
