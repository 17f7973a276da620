"""The help of the prompt."""

from notation.language import _
from notation.syntax.tokens import Argument
from scorpion_cli.prompt.prompt import Group, PromptCommand

_WIDTH = 77


def help_in_play(commands: list[PromptCommand]) -> str:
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
    lines = (_commands_of(commands, *each) for each in titles.items())
    more = [_("Type help and a command for more.")]
    if any(command.name == "solve" for command in commands):
        more.insert(0, _("Only solve and review see the hidden cards."))
    return "\n".join([moves, *filter(None, lines), " ".join(more)])


def help_at_the_prompt(commands: list[PromptCommand]) -> str:
    keys = _(
        "Fewer keys:\n"
        "  3        make the one build onto column 3\n"
        "  Enter    do what the line above the prompt offers\n"
        "  arrows   go through the legal moves with Left and Right, and Enter plays one\n"
        "  a click  play a card, or pick it up; a card can be dragged too"
    )
    return "\n".join([keys, _commands_of(commands, Group.TERMINAL, _("Also:"))])


def _commands_of(commands: list[PromptCommand], group: Group, title: str) -> str:
    arguments = {
        Argument.NONE: "",
        Argument.TOPIC: "",
        Argument.COUNT: "[N]",
        Argument.COLUMN: _("N (a folded column)"),
        Argument.CARDS: _("OLD NEW (a mistyped card)"),
        Argument.FILE: _("FILE"),
        Argument.DEAL: _("[N|gentle|medium|tough|fair|daily|hard]"),
    }
    chosen = (command for command in commands if command.group is group)
    usages = [f"{each.shown_name} {arguments[each.argument]}".strip() for each in chosen]
    lines = [f"{title:8}"]
    for usage in usages:
        lines += [" " * 8] if len(lines[-1] + usage) > _WIDTH else []
        lines[-1] += f"  {usage}"
    return "\n".join(lines) if usages else ""
