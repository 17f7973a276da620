"""What a command of `play` is answered with, in words and in JSON."""

from notation.language import _, listed, ngettext
from notation.syntax.escapes import visible
from scorpion_cli.play import events
from scorpion_cli.render import json_lines, manual, text
from scorpion_cli.render.json_lines import Object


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
        case events.ShowAsked(topic="rules"):
            return manual.rules(event.game.position.variant, event.game.position.stock_rule)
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
