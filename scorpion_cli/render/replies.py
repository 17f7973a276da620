"""What a command of `play` is answered with, in words and in JSON: the help and the rules too."""

from notation import StockRule, Variant
from notation.language import _, language_code, listed, ngettext, shown, with_suits
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.syntax.tokens import Argument
from notation.variants import house_rules, rules_of
from scorpion_cli.play import events
from scorpion_cli.play.actions import COMMANDS, Group, PromptCommand
from scorpion_cli.render import json_lines, text
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.templates import rendered

_WIDTH = 77


def reply(event: events.Event) -> str:
    """The words that answer an event: none if the new board is answer enough."""
    match event:
        case events.Undone(count=count):
            return ngettext("took back {count} move", "took back {count} moves", count)
        case events.CardWanted(column=column):
            return _("Which card turned up in column {column}?", column=column)
        case events.Corrected(old=old, new=new):
            return _("The card that was entered as {old} is now {new}.", old=old, new=new)
        case events.Opened(correction=(old, new)):
            return _(
                "With {new} for {old}, the moves so far were not legal. That game is kept as it"
                " was, and another goes on from this table.",
                old=old,
                new=new,
            )
        case events.Restarted():
            return _("back to the start")
        case events.SaveAsked(path=path):
            return _("saved as {file}", file=visible(path))
        case events.Hinted(advice=advice):
            return text.hint_line(advice)
        case events.Solved(solution=solution):
            return text.solution_lines(solution)
        case events.Reviewed(found=found):
            from scorpion_cli.render.review_text import findings

            return "\n".join(findings(found))
        case events.ShowAsked(topic="moves"):
            moves = listed(event.game.position.legal_moves)
            return _("legal moves: {moves}", moves=moves) if moves else _("legal moves: none")
        case events.ShowAsked(topic="help", word=word):
            name = COMMANDS[word].shown_name if word in COMMANDS else shown(DEAL)
            return f"{name}: {_meanings()[word]}"
        case events.ShowAsked(topic="rules"):
            return rules(event.game.position.variant, event.game.position.stock_rule)
    return ""


def added_to_state(event: events.Event) -> Object:
    match event:
        case events.Hinted(advice=advice):
            return {"hint": json_lines.hint_object(advice)}
        case events.Solved(game, number, solution):
            return {"solve": json_lines.solution_object(solution, game, number)}
        case events.Reviewed(game, number, found):
            return {"review": json_lines.review_object(found, game, number)}
    return {}


def rules(variant: Variant, stock_rule: StockRule) -> str:
    facts = {"variant": variant, "rules": rules_of(variant, stock_rule), "variants": Variant}
    text = rendered(f"rules.{language_code()}.txt", house_rules=house_rules, **facts)
    return with_suits("".join(text).rstrip())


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
    seers = (
        _("Only solve and review see the hidden cards.") if COMMANDS["solve"] in commands else ""
    )
    more = f"{seers} " + _("Type help and a command for more.")
    return "\n".join([moves, *filter(None, lines), more.strip()])


def _meanings() -> dict[str, str]:
    return {
        "deal": _("deal the stock onto the first columns, where the rules allow it."),
        "moves": _("list the legal moves."),
        "hint": _("suggest a move from the face-up cards alone. It counts as a hint."),
        "solve": _(
            "look at the hidden cards, and find a win if there is one. It counts as a hint."
        ),
        "review": _(
            "judge each move on the face-up cards, and find the losing move with the hidden ones"
            " too. Before the game is over, it counts as a hint."
        ),
        "board": _("show the board."),
        "rules": _("explain the game."),
        "help": _("list the commands, or explain the one that follows it."),
        "undo": _("take back a move, or as many as the number after it."),
        "redo": _("make an undone move again, or as many as the number after it."),
        "restart": _("go back to the start of this deal. It counts as an undo."),
        "fix": _("tell the coach of a mistyped card: first as it was entered, then the real one."),
        "resign": _("give the game up. It counts as lost."),
        "new": _(
            "start another deal. A number, a level or a variant may follow, as in new hard 5."
        ),
        "skip": _("in a drill, go on to the next position without an answer."),
        "save": _("write the game to the file that is named after it."),
        "quit": _("leave. A game on a terminal is saved, and you can go on with it later."),
        "finish": _("play out a game that is certain to be won."),
        "why": _(
            "show what each move gives up beside the best, which counts as a hint; or, in a lost"
            " game, why it is lost."
        ),
        "tutor": _(
            "switch the tutor on or off. It holds a bad slip back and gives its lesson, from the"
            " face-up cards alone. Each time counts as a hint."
        ),
        "open": _("show every card of the column whose number follows."),
        "games": _("list your latest games."),
        "stats": _("show your results."),
    }


def help_at_the_prompt(commands: list[PromptCommand]) -> str:
    keys = _(
        "Fewer keys:\n"
        "  3        make the one build onto column 3\n"
        "  Enter    do what the line above the prompt offers\n"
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
