"""A review inside a record: what belongs to it, and how it is taken out and put in.

A review judges a game's moves. It writes keys into the header, and among the moves it writes marks
such as `?`, variations, and notes, which are comments that start with tags. Its variations are
called side lines here, and are of three kinds: the better plan, the line that shows what goes
wrong, and the win that was still possible. This move has a mark, three notes and a side line:

    8h-4?  # [%chance 0.16] [%mark ?]
    (3h-6  # [%plan 1] [%sum ea20ed d6ecd3] The better plan.
     )
    # [%cost 0.32] [%sum 5a01c3] It gives up about a third of your chances.

A review holds only for the moves that were played, so it is removed if they change. What the user
has edited is no longer a part of the review, and is never removed.
"""

from collections.abc import Iterable
from zlib import crc32

from notation import Comment, Layout, Move, Rules
from notation.syntax.names import as_name
from scorpion_cli.engine.notes import Note, Tag, tags_in, without_notes
from scorpion_cli.engine.tree import Line, MoveComment, Node

ACCURACY = "review-accuracy"
FINDING_KEYS = (ACCURACY, "review-slips", "review-cause", "review-losing-move")
# This key holds the checksum of the judged game. It is never shown, since guesses at the hidden
# cards could be tested against it.
REVIEW_OF = "review-of"
# Each of these tags marks one kind of side line.
SIDE_LINES = (Tag.PLAN, Tag.LINE, Tag.WIN)

_REVIEW_KEYS = {*FINDING_KEYS, REVIEW_OF}
# A review writes no words after these tags, so any that stand there are the user's.
_WORDLESS_TAGS = {Tag.CHANCE, Tag.MARK}
_REVIEW_TAGS = {*_WORDLESS_TAGS, *SIDE_LINES, Tag.COST, Tag.LESSON, Tag.WHY, Tag.VERDICT}
# These say how a game ends, and may name any card. They are never shown in a variation.
_VERDICT_TAGS = {Tag.VERDICT, Tag.WHY, Tag.SOLVE}


def game_checksum(start: Layout, rules: Rules, moves: Iterable[Move]) -> str:
    """Give the value of `review-of`. Records hold it, so the way to work it out must not change."""
    piles = [" ".join(pile) for pile in (*start.columns, start.stock)]
    face_down = " ".join(map(str, rules.face_down + start.face_down))
    how_to_play = f"{rules.kings_only:d} {rules.runs_stay:d} {rules.stock_rule}"
    text = "/".join([how_to_play, face_down, *piles, *map(str, moves)])
    return f"{crc32(text.encode()):08x}"


def without_review_keys(header: dict[str, str]) -> dict[str, str]:
    return {key: text for key, text in header.items() if as_name(key) not in _REVIEW_KEYS}


def without_checksum(header: dict[str, str]) -> dict[str, str]:
    return {key: text for key, text in header.items() if as_name(key) != REVIEW_OF}


def has_review_notes(line: Line) -> bool:
    for each in line.with_all_variations():
        comments = each.comments_before_its_moves()
        for node in each.nodes:
            comments += node.comments
        if not _REVIEW_TAGS.isdisjoint(tags_in(comments)):
            return True
    return False


def side_line_tag(line: Line) -> Tag | None:
    """Say which kind of side line a variation is.

    A side line has its moves, one note, and nothing else. The result is None for a variation that
    the user has written or changed.
    """
    comments = line.comments_before_its_moves()
    for node in line.nodes:
        if node.mark or node.variations:
            return None
        comments += node.comments
    if len(comments) != 1:
        return None
    note = Note.read(comments[0].text)
    if note.is_changed or not note.was_written_for(line.moves):
        return None
    for tag in SIDE_LINES:
        if note.tags.get(tag) == str(len(line.nodes)):
            return tag
    return None


def has_reviews_mark(node: Node) -> bool:
    """Whether the move's mark was given by a review, and not by the user."""
    return bool(node.mark) and tags_in(node.comments).get(Tag.MARK) == node.mark


def drop_reviews_mark(node: Node) -> None:
    """Remove a review's mark and its tag, so that the user's next mark is not taken for it."""
    if has_reviews_mark(node):
        node.mark = ""
        node.comments = _without_mark_tag(node.comments)


def take_review(line: Line) -> Line:
    """Remove the review from a line and from all its variations.

    What was removed from the line itself is given back, on a line of the same moves.
    """
    findings = Line([Node(node.move) for node in line.nodes])
    line.heading = _users_part_of_heading(line.heading)
    findings.comments = _reviews_part(line.comments)
    line.comments = _users_part(line.comments)
    for node, found in zip(line.nodes, findings.nodes, strict=True):
        if has_reviews_mark(node):
            found.mark = node.mark
            node.mark = ""
        found.comments = _reviews_part(node.comments)
        node.comments = _users_part(node.comments)
        found.variations = [each for each in node.variations if side_line_tag(each)]
        node.variations = [each for each in node.variations if each not in found.variations]
        for variation in node.variations:
            take_review(variation)
    return findings


def add_review(line: Line, findings: Line) -> None:
    """Put a review's findings on a line of the same moves. A mark of the user's is not replaced."""
    line.comments += findings.comments
    for node, found in zip(line.nodes, findings.nodes, strict=True):
        comments = found.comments
        if found.mark and not node.mark:
            node.mark = found.mark
        else:
            comments = _without_mark_tag(comments)
        for comment in comments:
            node.add_comment(comment)
        node.variations += found.variations


def shown_variations(node: Node) -> list[Line]:
    """Give copies of a move's variations, without the notes that may be untrue there."""
    lines = [line.copy() for line in node.variations]
    for line in lines:
        if not side_line_tag(line):
            _hide_what_belongs_to_another_line(line)
    return lines


def as_shown(line: Line) -> Line:
    """Give a main line for display, without the notes that may be untrue in its variations."""
    shown = Line([], line.comments, line.heading)
    for node in line.nodes:
        twin = node.without_variations()
        twin.variations = shown_variations(node)
        shown.nodes.append(twin)
    return shown


def _hide_what_belongs_to_another_line(variation: Line) -> None:
    """Take the misleading notes out of a variation of the user's.

    A verdict in it dates from when it was the main line, so it is not about the game as it now
    ends. And once the user has changed a side line, the review's note no longer describes it.
    """

    def is_shown(comment: Comment | MoveComment) -> bool:
        return _VERDICT_TAGS.isdisjoint(Note.read(comment.text).tags)

    variation.heading = list(filter(is_shown, variation.heading))
    for moves_made in range(len(variation.nodes) + 1):
        holder = variation.after(moves_made)
        shown = [each for each in holder.comments if is_shown(each)]
        holder.comments = without_notes(shown, SIDE_LINES)
    for node in variation.nodes:
        node.variations = [each for each in node.variations if side_line_tag(each) is not Tag.WIN]
        node.variations = shown_variations(node)


def _has_only_wordless_tags(note: Note) -> bool:
    return bool(note.tags) and _WORDLESS_TAGS.issuperset(note.tags)


def _users_part_of_heading(heading: list[Comment]) -> list[Comment]:
    kept = []
    for comment in heading:
        for part in _users_part([MoveComment(comment.text)]):
            kept.append(comment._replace(text=part.text))
    return kept


def _users_part(comments: list[MoveComment]) -> list[MoveComment]:
    """Give the user's comments, and the words of each note that the user has changed."""
    kept = []
    for comment in comments:
        note = Note.read(comment.text)
        if _has_only_wordless_tags(note) and note.words:
            kept.append(comment._replace(text=f" {note.words}"))
        else:
            kept += without_notes([comment], _REVIEW_TAGS)
    return kept


def _reviews_part(comments: list[MoveComment]) -> list[MoveComment]:
    """Give the review's notes that nobody has changed, without any words of the user's."""
    found = []
    for comment in comments:
        note = Note.read(comment.text)
        has_a_reviews_tag = not _REVIEW_TAGS.isdisjoint(note.tags)
        if _has_only_wordless_tags(note):
            found.append(comment._replace(text=Note(note.tags).text))
        elif has_a_reviews_tag and not note.is_changed:
            found.append(comment)
    return found


def _without_mark_tag(comments: list[MoveComment]) -> list[MoveComment]:
    kept = []
    for comment in comments:
        note = Note.read(comment.text)
        rest = note.without(Tag.MARK)
        if Tag.MARK not in note.tags:
            kept.append(comment)
        elif rest.tags or rest.words:
            kept.append(comment._replace(text=rest.text))
    return kept
