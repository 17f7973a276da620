"""The command `coach` asks the player to type in the cards on their real table, row by row."""

import json

from notation import Record, ScorpionError, StockRule, Variant
from notation.exceptions import bad_deal
from notation.language import _, ngettext, shown
from scorpion_cli.console.output import report, write
from scorpion_cli.console.piped_lines import PipedLines
from scorpion_cli.prompt.typed_table import TypedTable
from scorpion_cli.render.error_text import error_at_a_prompt


def at_the_prompt(variant: Variant, stock_rule: StockRule) -> Record | None:
    """Ask for each row, and let the player correct any. Give None if the player leaves."""
    table = TypedTable(variant, stock_rule)
    write(_("Type the face-up cards of each row, left to right, as in: 4c 9h 10s"))
    write(_("To correct a row, type its number first, as in 2: 4c 9h 10s. Ctrl-D leaves."))
    while True:
        try:
            text = input(f"{_question(table)} ")
            if table.is_whole and not text.strip():
                return table.record()
            table.take(text)
        except EOFError:
            write("")
            return None
        except ScorpionError as error:
            write(error_at_a_prompt(error))
        else:
            if table.is_whole:
                _show(table)


def _show(table: TypedTable) -> None:
    for number, row in enumerate(table.rows, 1):
        cards = "".join(f"{shown(card):>4}" for card in row)
        write(f"{number:3}: {cards}")


def from_a_pipe(
    variant: Variant, stock_rule: StockRule, lines: PipedLines, as_json: bool, keep_going: bool
) -> Record:
    table = TypedTable(variant, stock_rule)
    while not table.is_whole:
        write(json.dumps({"ask": {"row": len(table.rows) + 1}}) if as_json else _question(table))
        text = _next_row(lines)
        try:
            table.take(text)
        except ScorpionError as error:
            if not keep_going:
                raise
            report(error, as_json)
    return table.record()


def _next_row(lines: PipedLines) -> str:
    """Give the next line that is not blank."""
    while True:
        taken = lines.take(1)
        if not taken:
            raise bad_deal(_("the input ends before the table is whole"))
        if taken[0].text.strip():
            return taken[0].text


def _question(table: TypedTable) -> str:
    index = len(table.rows)
    if table.is_whole:
        return _("Press Enter if that is right, or correct a row:")
    count = sum(table.face_up(index))
    if index == table.rules.rows:
        return ngettext("The reserve, {count} card:", "The reserve, {count} cards:", count)
    return ngettext("Row {row}, {count} card:", "Row {row}, {count} cards:", count, row=index + 1)
