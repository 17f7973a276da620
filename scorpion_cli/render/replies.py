"""What a command of `play` is answered with, in words and in JSON."""

from notation.language import _, ngettext
from notation.syntax.escapes import visible
from scorpion_cli.play.events import (
    Analysed,
    CardWanted,
    Event,
    Hinted,
    Restarted,
    Reviewed,
    SaveAsked,
    ShowAsked,
    Solved,
    Undone,
)
from scorpion_cli.render import json_lines, manual, text
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.review_text import findings


def reply(event: Event) -> str:
    """Nothing for an event that the board itself answers."""
    match event:
        case Undone(count=count):
            return ngettext("took back {count} move", "took back {count} moves", count)
        case CardWanted(column=column):
            return _("Which card turned up in column {column}?", column=column)
        case Restarted():
            return _("back to the start")
        case SaveAsked(path=path):
            return _("saved as {file}", file=visible(path))
        case Hinted(hint=hint):
            return text.hint_line(hint)
        case Solved(solution=solution):
            return text.solution_lines(solution)
        case Analysed(found=found):
            return "\n".join(findings(found))
        case ShowAsked(topic="moves"):
            return text.legal_moves_line(event.game.position)
        case ShowAsked(topic="rules"):
            return manual.rules(event.game.position.variant, event.game.position.stock_rule)
        case ShowAsked(topic="help"):
            return manual.help_in_play()
    return ""


def added_to_state(event: Event) -> Object:
    match event:
        case Hinted(hint=hint, odds=odds):
            return {"hint": json_lines.hint_object(hint, odds)}
        case Solved(game, number, solution):
            return {"solve": json_lines.solution_object(solution, game, number)}
        case Reviewed(game, number, found):
            return {"review": json_lines.review_object(found, game, number)}
        case Analysed(game, number, found):
            return {"analyze": json_lines.analysis_object(found, game, number)}
    return {}
