"""The answer to a bare `help`: how to move, and the names of the commands."""

from notation.language import _
from notation.syntax.token_types import Argument
from scorpion_cli.prompt.prompt import Group, PromptCommand

_WIDTH = 77
_TITLE_WIDTH = 8


def help_in_play(commands: list[PromptCommand]) -> str:
    """Give the help that is shown both on a terminal and when the input is piped."""
    moves = _(
        "A card is a rank (A 2-10 J Q K) and a suit (c d h s): 9h, 10s, Kc.\n"
        "  9h-3     put the 9h, with all the cards on top of it, on column 3\n"
        "  9h-10h   put it on that card\n"
        "  9h       put it wherever it can go\n"
        "  2-5      move the one card of column 2 that fits on column 5\n"
        "  deal     deal the stock, where the rules allow it\n"
        "A card goes on the next higher card of its suit. Type rules for the rest."
    )
    titles = {Group.ASK: _("Ask:"), Group.GO_BACK: _("Go back:"), Group.GO_ON: _("Go on:")}
    lines = [moves]
    for group, title in titles.items():
        lines += _group_lines(commands, group, title)
    last_line = _("Type help and a command for more.")
    if any(command.name == "solve" for command in commands):
        last_line = _("Only solve and review see the hidden cards.") + " " + last_line
    return "\n".join([*lines, last_line])


def help_at_the_prompt(commands: list[PromptCommand]) -> str:
    """Give the further help that only a terminal has."""
    keys = _(
        "Fewer keys:\n"
        "  3        make the one build onto column 3\n"
        "  Enter    do what the line above the prompt offers\n"
        "  arrows   go through the legal moves with Left and Right, and Enter plays one\n"
        "  a click  play a card, or pick it up; a card can be dragged too"
    )
    return "\n".join([keys, *_group_lines(commands, Group.TERMINAL, _("Also:"))])


def _group_lines(commands: list[PromptCommand], group: Group, title: str) -> list[str]:
    """List the commands of one group after its title. A group that has none has no lines."""
    usages = [_usage(command) for command in commands if command.group is group]
    if not usages:
        return []
    lines = [title.ljust(_TITLE_WIDTH)]
    for usage in usages:
        if len(lines[-1] + usage) > _WIDTH:
            lines.append(" " * _TITLE_WIDTH)
        lines[-1] += f"  {usage}"
    return lines


def _usage(command: PromptCommand) -> str:
    arguments = {
        Argument.NONE: "",
        Argument.TOPIC: "",
        Argument.COUNT: "[N]",
        Argument.COLUMN: _("N (a folded column)"),
        Argument.CARDS: _("OLD NEW (a mistyped card)"),
        Argument.FILE: _("FILE"),
        Argument.DEAL: _("[N|gentle|medium|tough|fair|daily|hard]"),
    }
    return f"{command.shown_name} {arguments[command.argument]}".strip()
