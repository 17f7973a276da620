"""An error as a compiler would show it, and as a prompt does."""

from notation.errors import Place, ScorpionError
from notation.language import _
from notation.syntax.escapes import visible
from scorpion_cli.render.text import as_sentence

_CONTEXT = 50  # characters shown on each side of the fault, in a long line


def error_text(error: ScorpionError) -> str:
    place = error.place
    where = visible(error.file or "scorpion")
    if place:
        where += f":{place.line}:{place.column}"
    said = _("error: {message}", message=visible(error.message))
    lines = [f"{where}: {said} [{error.code}]"]
    if place and place.text.strip():
        lines += _excerpt(place)
    if error.game and error.game > 1:
        lines.append("  " + _("note: this is game {number} of the file", number=error.game))
    if error.help:
        lines.append("  " + _("help: {advice}", advice=visible(error.help)))
    return "\n".join(lines)


def error_at_a_prompt(error: ScorpionError) -> str:
    parts = [visible(part) for part in (error.message, error.help) if part]
    return "\n".join(map(as_sentence, parts))


def _excerpt(place: Place) -> list[str]:
    from rich.cells import cell_len

    start = place.column - 1
    end = start + min(place.width, _CONTEXT)
    before, after = place.text[:start], place.text[end:].rstrip()
    before = visible("..." + before[-_CONTEXT:] if len(before) > _CONTEXT else before)
    after = visible(after[:_CONTEXT] + "..." if len(after) > _CONTEXT else after)
    fault = visible(place.text[start:end])
    margin = " " * len(str(place.line))
    return [
        f"  {place.line} | {before}{fault}{after}",
        f"  {margin} | {' ' * cell_len(before)}{'^' * max(1, cell_len(fault))}",
    ]
