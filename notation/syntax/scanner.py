"""Reading a line of moves and commands in any spelling.

The line is normalised and cut into pieces by one pattern. The pieces between one comma, semicolon,
sign or move number and the next are a phrase. A sign is a mark, such as `!?`, or a parenthesis
around a variation, which is an alternative line of moves. Most pieces become a token each, but some
text has a meaning only as a whole phrase:

    1. 9h to 3, 2 5    two phrases: the move 9h-3, and a move from column 2 to column 5
    9h 10h             one phrase: at the prompt, the 9h goes onto the 10h
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from notation.cards import CARD_PATTERN, SPELLINGS, Card, ace_or_ten
from notation.exceptions import AmbiguousMoveError, ScorpionError, bad_move
from notation.language import _, quoted, sentences
from notation.moves import DEAL, Move
from notation.syntax.characters import normalise, offsets
from notation.syntax.move_advice import instead_of_pgn, likely_meant
from notation.syntax.token_types import Argument, Command, CommandWords, Line, Meaning, Sign, Token

# `token_pattern` fills in the placeholders of this template, and says what each stands for.
_TOKEN = r"""
    # A gap parts two phrases: a comma, a semicolon, a move number, or the word `move`.
    (?P<gap>[,;]|[0-9]+[.{numbering}]+
        | move[ ]+(?={card}|deal|{column}[0-9]+(?:{join}|[ ]+){column}[0-9]))
    | (?P<comment>\#)
    | (?P<sign>[({closing}]|[!?]{{1,2}}(?![^ ,;\#({closing}]))
    | (?P<deal>deal|d|stock|запас|сдать){stop}{end}
    # A card goes onto a card, or to a column, or stands alone with no half of a move after it.
    | (?P<card>{card})
      (?: {join}(?P<onto>{card}){stop}
        | (?:(?P<joined>{join}|[ ]*(?=column|столбец))|[ ]*){column}(?P<column>[0-9]+)
          (?!{join}[0-9])(?(joined){stop})
        | (?!{join}(?:{column}[0-9]|{card}|{end})|[ ]+[->])
      ){end}
    | {column}(?P<source>[0-9]+){join}{column}(?P<target>[0-9]+){stop}{end}
    # Any other word is a command, an argument or a mistake.
    | (?P<word>[0-9]+{end}|\{{[^{{}}]*\}}|[^ ,;\#{closing}]+)"""

# Any column number is read here, since the table's width is known only with its variant.
_COLUMN_NUMBERS = {str(number): number for number in range(1, 100)}
_DEAL_WORDS = ("deal", "stock", "запас", "сдать")

_WORD_END = r"(?![^ ,;#])"
# One word of an argument that chooses a deal: a number, such as `#42`, or three letters or more.
_DEAL_ARGUMENT = re.compile(
    rf" +(#? ?(?:ms)?[0-9]+(?:-[0-9]+)*(?<!# .)|-*[^\W\d]{{3}}[\w-]*){_WORD_END}"
)
_TOPIC_ARGUMENT = re.compile(rf" +([^\W\d]{{3,}}|[uhfq]){_WORD_END}")
# A file's name stands in quotes, or else runs up to a semicolon or a comment.
_FILE_ARGUMENT = re.compile(r""" +(?:"([^"]+)"|'([^']+)'|([^ ;#](?:[^ ;]| +[^ ;#])*))""")


@cache
def token_pattern(in_variation: bool = False) -> re.Pattern[str]:
    """The pattern of one piece of a line.

    A `)` closes a variation if one is open. Elsewhere it may end a move number, as in `1) 9h-3`.
    """
    closing = ")" if in_variation else ""
    pattern = _TOKEN.format(
        closing=closing,
        numbering="" if in_variation else ")",
        card=CARD_PATTERN,
        # This stands between the two halves of a move.
        join=r"[ ]*(?:-+>?|>|to|onto|on|на)[ ]*",
        # This word may stand before the number of a column.
        column=r"(?:(?:column|столбец)[ ]*)?",
        # A full stop may end a move. Not so in `9h 3.`, where it could as well end a move number.
        stop=r"(?:\.(?![^ ]))?",
        # A move must end where its word does, except that a mark may follow it.
        end=rf"(?=[!?]{{0,2}}(?![^ ,;\#({closing}]))",
    )
    return re.compile(pattern, re.VERBOSE)


class _Piece(NamedTuple):
    """A stretch of the normalised line."""

    meaning: Meaning | None
    """What the stretch says, or None if it cannot be read."""
    start: int
    end: int


class Scanner:
    """Reads one line. Indices are into its normalised text; `_offsets` converts them back."""

    def __init__(self, text: str, commands: CommandWords, at_prompt: bool, depth: int) -> None:
        self._text = text
        self._plain = normalise(text)
        self._offsets = offsets(text)
        self._commands = commands
        self._at_prompt = at_prompt
        self._open_variations = depth
        self._comment: str | None = None

    def read(self) -> Line:
        tokens = [token for phrase in self._phrases() for token in self._tokens_of(phrase)]
        return Line(self._text, tuple(tokens), self._comment)

    def _as_typed(self, start: int, end: int) -> str:
        return self._text[self._offsets[start] : self._offsets[end]]

    def _next_match(self, at: int) -> re.Match[str] | None:
        return token_pattern(self._open_variations > 0).search(self._plain, at)

    def _phrases(self) -> Iterator[list[_Piece]]:
        """Cut the line into phrases. A sign is a phrase of its own."""
        phrase: list[_Piece] = []
        at = 0
        while match := self._next_match(at):
            start, at = match.span()
            if match["comment"]:
                self._comment = self._text[self._offsets[start] + 1 :].rstrip()
                break
            if match["sign"]:
                self._count_parenthesis(match["sign"])
                yield phrase
                yield [_Piece(Sign(match["sign"]), start, at)]
                phrase = []
            elif not match["gap"]:
                piece = self._piece_of(match)
                _add_piece(phrase, piece)
                at = piece.end
            elif self._is_stray_number(match, phrase):
                card = phrase.pop()
                _add_piece(phrase, _Piece(None, card.start, at))
            else:
                yield phrase
                phrase = []
        yield phrase

    def _count_parenthesis(self, sign: str) -> None:
        if sign == "(":
            self._open_variations += 1
        elif sign == ")":
            self._open_variations -= 1

    def _is_stray_number(self, gap: re.Match[str], phrase: list[_Piece]) -> bool:
        """Whether a move number follows a lone card and has no move: `Kh 5.` may mean `Kh-5`."""
        if gap[0] in ",;" or not phrase or not _lone_card(phrase[-1].meaning):
            return False
        following = self._next_match(gap.end())
        return following is None or following.lastgroup in ("gap", "comment", "sign")

    def _piece_of(self, match: re.Match[str]) -> _Piece:
        """The piece that a match starts. A command's piece includes its argument."""
        command = self._command_named(match["word"])
        if command is None:
            return _Piece(_move_of(match), match.start(), match.end())
        name, kind = command
        argument, end = self._argument_at(match.end(), kind)
        return _Piece(Command(name, argument), match.start(), end)

    def _command_named(self, word: str | None) -> tuple[str, Argument] | None:
        return self._commands.get((word or "").replace("ё", "е"))

    def _argument_at(self, at: int, kind: Argument) -> tuple[str, int]:
        """The argument of the command whose word ends at `at`, and where that argument ends."""
        if kind is Argument.CARDS:
            end = at + len(re.split("[;#]", self._plain[at:])[0])
            return self._as_typed(at, end).strip(), end
        if kind is Argument.FILE:
            file = _FILE_ARGUMENT.match(self._plain, at)
            if file:
                return self._as_typed(*file.span(file.lastindex or 0)), file.end()
        elif kind is Argument.TOPIC:
            topic = _TOPIC_ARGUMENT.match(self._plain, at)
            if topic:
                return topic[1], topic.end()
        elif kind is Argument.DEAL:
            end = self._end_of_deal_argument(at)
            if end > at:
                return self._plain[at:end].strip(), end
        # Any other word that is no move and no command is left for the command to judge.
        following = self._next_match(at)
        if following and following["word"] and not self._command_named(following["word"]):
            return self._as_typed(*following.span()), following.end()
        return "", at

    def _end_of_deal_argument(self, at: int) -> int:
        while word := _DEAL_ARGUMENT.match(self._plain, at):
            if self._command_named(word[1]) or word[1] in _DEAL_WORDS:
                break
            at = word.end()
        return at

    def _tokens_of(self, phrase: list[_Piece]) -> list[Token]:
        meaning = self._meaning_as_a_whole(phrase)
        if meaning:
            return [self._token(meaning, phrase[0].start, phrase[-1].end)]
        return [
            self._token(piece.meaning or self._why_unreadable(piece), piece.start, piece.end)
            for piece in phrase
        ]

    def _meaning_as_a_whole(self, phrase: list[_Piece]) -> Move | ScorpionError | None:
        """Read `2 5` or `9h 10h`, each of which is one move only where it is a whole phrase."""
        if len(phrase) == 1 and phrase[0].meaning is None:
            words = self._plain[phrase[0].start : phrase[0].end].split()
            if len(words) == 2 and all(word in _COLUMN_NUMBERS for word in words):
                return Move(source=int(words[0]), column=int(words[1]))
        elif len(phrase) == 2:
            card = _lone_card(phrase[0].meaning)
            onto = _lone_card(phrase[1].meaning)
            if card and onto and card.builds_on is onto:
                return Move(card, onto=onto) if self._at_prompt else _one_move_or_two(card, onto)
        return None

    def _token(self, meaning: Meaning | ScorpionError, start: int, end: int) -> Token:
        return Token(meaning, self._offsets[start] + 1, self._offsets[end] - self._offsets[start])

    def _why_unreadable(self, piece: _Piece) -> ScorpionError:
        typed = self._as_typed(piece.start, piece.end)
        plain = normalise(typed)
        advice = instead_of_pgn(typed)
        if advice:
            return bad_move(_("{text} is not a move", text=quoted(typed)), advice)
        match = token_pattern().fullmatch(plain)
        has_the_form_of_a_move = match and match.lastgroup not in ("word", "gap", "sign")
        if has_the_form_of_a_move:
            message = _("{text} names a column that is not on the table", text=quoted(typed))
            return bad_move(message, _("the columns are numbered from 1"))
        message = _("{text} is not a move", text=quoted(typed))
        advice = _("a move is a card and a column, as in 9h-3")
        if self._commands:
            message = _("{text} is not a move or a command", text=quoted(typed))
            advice = sentences(advice, _("help lists the commands"))
        guess = likely_meant(plain, self._commands)
        if guess:
            advice = _("did you mean {guess}?", guess=guess)
        return bad_move(message, ace_or_ten(plain[:40]) or advice)


def _add_piece(phrase: list[_Piece], piece: _Piece) -> None:
    """Add a piece to a phrase. Unreadable pieces in a row are joined, so as to give one error."""
    if piece.meaning is None and phrase and phrase[-1].meaning is None:
        phrase[-1] = _Piece(None, phrase[-1].start, piece.end)
    else:
        phrase.append(piece)


def _move_of(match: re.Match[str]) -> Move | None:
    """The move that the token pattern matched. A word, or a column such as 0, gives none."""
    if match["deal"]:
        return DEAL
    target = match["column"] or match["target"]
    source = match["source"]
    if any(number and number not in _COLUMN_NUMBERS for number in (target, source)):
        return None
    column = _COLUMN_NUMBERS.get(target)
    if match["card"]:
        return Move(SPELLINGS[match["card"]], column, SPELLINGS.get(match["onto"]))
    if source:
        return Move(source=int(source), column=column)
    return None


def _lone_card(meaning: Meaning | None) -> Card | None:
    """The card of a move that names nothing else."""
    if isinstance(meaning, Move) and meaning == Move(meaning.card):
        return meaning.card
    return None


def _one_move_or_two(card: Card, onto: Card) -> ScorpionError:
    message = _("'{card} {onto}' could be one move or two", card=card, onto=onto)
    advice = _("write {card}-{onto} for one, or '{card}, {onto}' for two", card=card, onto=onto)
    return AmbiguousMoveError("ambiguous-move", message, advice)
