"""An error for a person to read: where it is, what is wrong, and what to do."""

from notation import Place, ScorpionError
from notation.language import _, as_sentence
from notation.syntax.escapes import visible

# At most this many characters are shown of the faulty text, and of the line on each side of it.
_CONTEXT = 50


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
    """Word an error in a line that the player has just typed, with no location and no code."""
    parts = [visible(part) for part in (error.message, error.help) if part]
    return "\n".join(map(as_sentence, parts))


def _excerpt(place: Place) -> list[str]:
    """Give the faulty line of the file, and a line of carets under the fault."""
    from rich.cells import cell_len

    start = place.column - 1
    end = start + min(place.width, _CONTEXT)
    before = place.text[:start]
    if len(before) > _CONTEXT:
        before = "..." + before[-_CONTEXT:]
    after = place.text[end:].rstrip()
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT] + "..."
    fault = visible(place.text[start:end])
    margin = " " * len(str(place.line))
    indent = " " * cell_len(visible(before))
    carets = "^" * max(1, cell_len(fault))
    return [
        f"  {place.line} | {visible(before)}{fault}{visible(after)}",
        f"  {margin} | {indent}{carets}",
    ]
