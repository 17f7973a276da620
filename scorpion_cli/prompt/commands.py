"""The table of the prompt's commands, which the parser, the help and Tab completion all use.

A new command is a handler and a row of `_TABLE`, both in this file. A command `score` would be:

    from notation.writing.board import score_line

    def _score(prompt: Prompt, text: str) -> None:
        prompt.answer(score_line(prompt.session.game.position))

    PromptCommand("score", "счёт", Group.ASK, _score, lambda: _("show the score."))

A handler that needs the search or the saved games imports those modules in its own body, so that a
game on piped input starts without loading them.
"""

import re
from itertools import islice

from notation.exceptions import bad_command
from notation.language import _, listed, quoted, shown
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.syntax.token_types import Argument, Command
from scorpion_cli.play.actions import Action, Mark, Play, Remark
from scorpion_cli.play.session import Mode, Session, only_a_move
from scorpion_cli.prompt.help import help_at_the_prompt, help_in_play
from scorpion_cli.prompt.prompt import Group, Prompt, PromptCommand
from scorpion_cli.render import replies
from scorpion_cli.storage.save_command import save_game

_EVERYWHERE = Mode.GAME | Mode.COACH | Mode.DRILL
_LISTED_GAMES = 15


def _moves(prompt: Prompt, text: str) -> None:
    position = prompt.session.game.position
    if prompt.is_terminal:
        prompt.answer(replies.grouped_moves(position))
    elif position.legal_moves:
        prompt.answer(_("legal moves: {moves}", moves=listed(position.legal_moves)))
    else:
        prompt.answer(_("legal moves: none"))


def _rules(prompt: Prompt, text: str) -> None:
    position = prompt.session.game.position
    prompt.answer(replies.rules(position.variant, position.stock_rule))


def _help(prompt: Prompt, name: str) -> None:
    offered = offered_in(prompt.session)
    if name == "deal":
        meaning = _("deal the stock onto the first columns, where the rules allow it.")
        prompt.answer(f"{shown(DEAL)}: {meaning}")
    elif name:
        prompt.answer(f"{COMMANDS[name].shown_name}: {COMMANDS[name].help()}")
    elif prompt.is_terminal:
        prompt.answer(f"{help_in_play(offered)}\n{help_at_the_prompt(offered)}")
    else:
        prompt.answer(help_in_play(offered))


def _number_of_moves(text: str) -> int:
    if not re.fullmatch("[0-9]{0,9}", text):
        raise bad_command(_("{text} is not a number of moves", text=quoted(text)))
    return int(text or "1")


def _save(prompt: Prompt, path: str) -> None:
    if not path:
        raise bad_command(_("save needs a file name"), _("try: save game.sco"))
    save_game(prompt.session.game, path, prompt.may_overwrite)
    prompt.answer(_("saved as {file}", file=visible(path)))


def _finish(prompt: Prompt, text: str) -> None:
    from scorpion_cli.advice.sure_win import sure_win

    moves = sure_win(prompt.session.game.position)
    if not moves:
        raise bad_command(_("the game is not yet certain to be won"))
    for move in moves:
        prompt.session.play(Play(move))


def _open(prompt: Prompt, number: str) -> None:
    session = prompt.session
    prompt.answer(replies.whole_column(session.game.position, number, session.settings.reveal))


def _games(prompt: Prompt, text: str) -> None:
    from scorpion_cli.collection.keys import Entry
    from scorpion_cli.render.game_list import table
    from scorpion_cli.storage.saved import saved_games

    latest = enumerate(islice(saved_games(), _LISTED_GAMES), 1)
    rows = (Entry(f"@{number}", 1, saved.game).row() for number, saved in latest)
    listing = "".join(table(rows, (), prompt.width)).strip()
    prompt.answer(listing or _("No game is saved yet."))


def _stats(prompt: Prompt, text: str) -> None:
    from scorpion_cli.render.stats_text import stats_table
    from scorpion_cli.storage.results import gather
    from scorpion_cli.storage.saved import saved_games

    prompt.answer(stats_table(gather(saved_games(latest_first=False))))


_TABLE = (
    PromptCommand(
        "moves", "ходы", Group.ASK, _moves, lambda: _("list the legal moves."), modes=_EVERYWHERE
    ),
    PromptCommand(
        "hint",
        "подсказка",
        Group.ASK,
        lambda prompt, text: prompt.session.hint(),
        lambda: _(
            "suggest a move from the face-up cards alone. It counts as a hint. In a drill it gives"
            " one link of the chain, and the exercise counts as missed."
        ),
        modes=_EVERYWHERE,
        short=("h",),
        is_slow=True,
    ),
    PromptCommand(
        "chains",
        "комбинации",
        Group.ASK,
        lambda prompt, text: prompt.session.trace_chains(),
        lambda: _(
            "trace back, for each column, the moves that would turn up its next card. It counts as"
            " a hint."
        ),
    ),
    PromptCommand(
        "solve",
        "решить",
        Group.ASK,
        lambda prompt, text: prompt.session.solve(),
        lambda: _("look at the hidden cards, and find a win if there is one. It counts as a hint."),
        modes=Mode.GAME,
        is_slow=True,
    ),
    PromptCommand(
        "review",
        "разбор",
        Group.ASK,
        lambda prompt, text: prompt.session.review(),
        lambda: _(
            "judge each move on the face-up cards, and find the losing move with the hidden ones"
            " too. Before the game is over, it counts as a hint."
        ),
        is_slow=True,
    ),
    PromptCommand(
        "board",
        "стол",
        Group.ASK,
        lambda prompt, text: prompt.show_board(),
        lambda: _("show the board."),
        modes=_EVERYWHERE,
    ),
    PromptCommand(
        "rules",
        "правила",
        Group.ASK,
        _rules,
        lambda: _("explain the game."),
        modes=_EVERYWHERE,
        may_interrupt=True,
    ),
    PromptCommand(
        "help",
        "помощь",
        Group.ASK,
        _help,
        lambda: _("list the commands, or explain the one that follows it."),
        Argument.TOPIC,
        modes=_EVERYWHERE,
        short=("?",),
        also=("справка",),
        may_interrupt=True,
    ),
    PromptCommand(
        "undo",
        "назад",
        Group.GO_BACK,
        lambda prompt, text: prompt.session.undo(_number_of_moves(text)),
        lambda: _("take back a move, or as many as the number after it."),
        Argument.COUNT,
        modes=_EVERYWHERE,
        short=("u",),
        also=("отмена",),
        may_interrupt=True,
    ),
    PromptCommand(
        "redo",
        "вперёд",
        Group.GO_BACK,
        lambda prompt, text: prompt.session.redo(_number_of_moves(text)),
        lambda: _("make an undone move again, or as many as the number after it."),
        Argument.COUNT,
    ),
    PromptCommand(
        "restart",
        "заново",
        Group.GO_BACK,
        lambda prompt, text: prompt.session.restart(),
        lambda: _("go back to the start of this deal or exercise. In a game it counts as an undo."),
        modes=_EVERYWHERE,
    ),
    PromptCommand(
        "fix",
        "исправить",
        Group.GO_BACK,
        lambda prompt, text: prompt.session.fix(text),
        lambda: _("tell the coach of a mistyped card: first as it was entered, then the real one."),
        Argument.CARDS,
        modes=Mode.COACH,
        may_interrupt=True,
    ),
    PromptCommand(
        "resign",
        "сдаюсь",
        Group.GO_ON,
        lambda prompt, text: prompt.session.resign(),
        lambda: _("give the game up. It counts as lost."),
    ),
    PromptCommand(
        "new",
        "новая",
        Group.GO_ON,
        lambda prompt, text: prompt.session.start_another(text),
        lambda: _(
            "start another deal. A number, a level or a variant may follow, as in new hard 5."
        ),
        Argument.DEAL,
        modes=Mode.GAME,
        is_slow=True,
    ),
    PromptCommand(
        "skip",
        "пропустить",
        Group.GO_ON,
        lambda prompt, text: prompt.session.skip(),
        lambda: _("in a drill, show the answer. The exercise is not counted."),
        modes=Mode.DRILL,
        is_slow=True,
    ),
    PromptCommand(
        "save",
        "сохранить",
        Group.GO_ON,
        _save,
        lambda: _("write the game to the file that is named after it."),
        Argument.FILE,
    ),
    PromptCommand(
        "quit",
        "выход",
        Group.GO_ON,
        lambda prompt, text: prompt.session.quit(),
        lambda: _("leave. A game on a terminal is saved, and you can go on with it later."),
        modes=_EVERYWHERE,
        short=("q", "exit"),
        may_interrupt=True,
    ),
    PromptCommand(
        "finish",
        "доиграть",
        Group.TERMINAL,
        _finish,
        lambda: _("play out a game that is certain to be won."),
        modes=Mode.GAME,
        short=("f",),
    ),
    PromptCommand(
        "why",
        "почему",
        Group.TERMINAL,
        lambda prompt, text: prompt.explain(),
        lambda: _(
            "trace the hinted plan, and say what each move gives up, which counts as a hint; or, in"
            " a lost game, say why it is lost."
        ),
        modes=_EVERYWHERE,
        is_slow=True,
    ),
    PromptCommand(
        "tutor",
        "наставник",
        Group.TERMINAL,
        lambda prompt, text: prompt.switch_tutor(),
        lambda: _(
            "switch the tutor on or off. It holds a bad slip back and gives its lesson, from the"
            " face-up cards alone. Each time counts as a hint."
        ),
        modes=Mode.GAME,
    ),
    PromptCommand(
        "open",
        "открыть",
        Group.TERMINAL,
        _open,
        lambda: _("show every card of the column whose number follows."),
        Argument.COLUMN,
        modes=_EVERYWHERE,
        may_interrupt=True,
    ),
    PromptCommand(
        "games",
        "партии",
        Group.TERMINAL,
        _games,
        lambda: _("list your latest games."),
        may_interrupt=True,
    ),
    PromptCommand(
        "stats",
        "статистика",
        Group.TERMINAL,
        _stats,
        lambda: _("show your results."),
        is_slow=True,
        may_interrupt=True,
    ),
)
COMMANDS = {command.name: command for command in _TABLE}


def offered_in(session: Session) -> list[PromptCommand]:
    """Give the commands that the help and Tab completion list in this kind of session."""
    return [command for command in _TABLE if session.mode in command.modes]


def perform(prompt: Prompt, action: Action) -> None:
    """Carry out one action of a typed line. If it is refused, raise and change nothing."""
    session = prompt.session
    match action:
        case Play():
            session.play(action)
        case Mark(mark):
            session.mark(mark)
        case Remark(text):
            session.comment(text)
        case Command(name, text):
            command = COMMANDS[name]
            if session.question and not command.may_interrupt:
                raise session.question.not_answered()
            if session.mode is Mode.DRILL and Mode.DRILL not in command.modes:
                raise only_a_move()
            command.handler(prompt, text)
