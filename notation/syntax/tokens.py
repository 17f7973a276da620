"""The one tokenizer: a line of a file, a pipe or the prompt becomes moves and commands."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from notation.cards import PACK, SPELLINGS, Card, ace_or_ten
from notation.errors import AmbiguousMoveError, Place, ScorpionError, bad_move, quoted, require_type
from notation.language import _, listed, sentences
from notation.moves import DEAL, Move, check_columns
from notation.syntax.spelling import nearest, normalise, offsets
from notation.variants import Variant

_PGN_MARKS = dict(zip("123456", ("!", "?", "!!", "??", "!?", "?!"), strict=True))
_PGN_TAG = re.compile(r'\[\s*(\w+)\s+"(.*?)"\s*\]')


class Command(NamedTuple):
    name: str
    argument: str = ""


class Argument(Enum):
    """What may follow the word of a command."""

    NONE = auto()
    COUNT = auto()
    COLUMN = auto()
    CARDS = auto()
    FILE = auto()
    DEAL = auto()
    TOPIC = auto()


CommandWords = Mapping[str, tuple[str, Argument]]  # from a typed word to its command's name


class Sign(NamedTuple):
    """A mark, or a parenthesis of a variation."""

    text: str


OPEN, CLOSE = Sign("("), Sign(")")
Meaning = Move | Command | Sign


class Token(NamedTuple):
    meaning: Meaning | ScorpionError
    column: int
    width: int


class Line(NamedTuple):
    text: str
    tokens: tuple[Token, ...]
    comment: str | None  # what follows the `#`

    @property
    def is_readable(self) -> bool:
        return not any(isinstance(token.meaning, ScorpionError) for token in self.tokens)

    def place(self, number: int, token: Token) -> Place:
        return Place(number, token.column, token.width, self.text)


_CARD = r"(?:(?:10|[2-9tjqkaвдк])[cdhs♣♦♥♠тбчп]|т[♣♦♥♠тбчп]|[♣♦♥♠](?:10|[2-9tjqkaтвдк]))"
_JOIN = r"[ ]*(?:-+>?|>|to|onto|on|на)[ ]*"
_END = r"(?![^ ,;#])"
_COLUMN = r"(?:(?:column|столбец)[ ]*)?"
_STOP = r"(?:\.(?![^ ]))?"  # of a sentence. In `9h 3.` it could as well end a move number
_TOKEN = r"""(?P<gap>[,;]|[0-9]+[.{numbering}]+
        | move[ ]+(?={card}|deal|{column}[0-9]+(?:{join}|[ ]+){column}[0-9]))
    | (?P<comment>\#)
    | (?P<sign>[({closing}]|[!?]{{1,2}}(?![^ ,;\#({closing}]))
    | (?P<deal>deal|d|stock|запас|сдать){stop}{end}
    | (?P<card>{card})
      (?: {join}(?P<onto>{card}){stop}
        | (?:(?P<joined>{join}|[ ]*(?=column|столбец))|[ ]*){column}(?P<column>[0-9]+)
          (?!{join}[0-9])(?(joined){stop})
        | (?!{join}(?:{column}[0-9]|{card}|{end})|[ ]+[->])
      ){end}
    | {column}(?P<source>[0-9]+){join}{column}(?P<target>[0-9]+){stop}{end}
    | (?P<word>[0-9]+{end}|\{{[^{{}}]*\}}|[^ ,;\#{closing}]+)"""
# Any column number is read here, since the table's width is known only with its variant.
_COLUMN_NUMBERS = {str(number): number for number in range(1, 100)}
_WIDTHS = [variant.rules.columns for variant in Variant]
_DEAL_ARGUMENT = re.compile(
    rf" +(#? ?(?:ms)?[0-9]+(?:-[0-9]+)*(?<!# .)|-*[^\W\d]{{3}}[\w-]*){_END}"
)
_TOPIC_ARGUMENT = re.compile(rf" +([^\W\d]{{3,}}|[uhfq]){_END}")
_FILE_ARGUMENT = re.compile(r""" +(?:"([^"]+)"|'([^']+)'|([^ ;#](?:[^ ;]| +[^ ;#])*))""")
_DEAL_WORDS = ("deal", "stock", "запас", "сдать")
_CYRILLIC_TWINS = str.maketrans("асе", "ace")
_MOVES = [DEAL, *(Move(card, n) for card in PACK for n in range(1, min(_WIDTHS) + 1))]
# Most lines are one move in the written form, and looking that up is far quicker than a scan.
WRITTEN = {str(move): (move, Token(move, 1, len(str(move)))) for move in _MOVES}


@cache
def _token(in_variation: bool = False) -> re.Pattern[str]:
    # Compiled on first use: that is slow, and a file in the written form never needs the pattern.
    numbering, closing = ("", ")") if in_variation else (")", "")
    end = rf"(?=[!?]{{0,2}}(?![^ ,;\#({closing}]))"
    blanks = {"end": end, "card": _CARD, "join": _JOIN, "column": _COLUMN, "stop": _STOP}
    return re.compile(_TOKEN.format(numbering=numbering, closing=closing, **blanks), re.VERBOSE)


def read_line(
    text: str, commands: CommandWords | None = None, at_prompt: bool = False, depth: int = 0
) -> Line:
    """Split a line that starts inside `depth` variations. A fault is a token that holds it."""
    before, mark, comment = text.partition("#")
    if written := WRITTEN.get(before.rstrip(" ")):
        return Line(text, written[1:], comment.rstrip() if mark else None)
    scanner = _Scanner(text, commands or {}, depth)
    tokens = [token for phrase in scanner.phrases() for token in scanner.join(phrase, at_prompt)]
    return Line(text, tuple(tokens), scanner.comment)


def has_plain_words(text: str) -> bool:
    """Whether it has `move` or `column`. Where a key, a note or a title may stand, it is that."""
    return bool(re.search(r"\bmove |column|столбец", normalise(text)))


def starts_with_move(text: str) -> bool:
    """Whether the text opens with a move number, or with a move that names its column."""
    match = None if has_plain_words(text) else _token().match(normalise(text))
    return bool(match and (match["column"] or match["onto"] or match["target"] or match["gap"]))


def read_move(text: str, columns: int | None = None) -> Move:
    """One move, in any spelling, on a table of so many columns or else on the widest.

    Raises `UnreadableMoveError` for text that is not one move. Whether it is legal is not checked.

    >>> read_move("T♥ to 3")
    <Move 10h-3>
    """
    require_type("text", text, str)
    meanings = [token.meaning for token in read_line(text, at_prompt=True).tokens]
    for meaning in meanings:
        if isinstance(meaning, ScorpionError):
            raise meaning
    if len(meanings) != 1 or not isinstance(meanings[0], Move):
        raise bad_move(_("{text} is not one move", text=quoted(text)))
    check_columns(meanings[0], max(_WIDTHS) if columns is None else columns)
    return meanings[0]


class _Piece(NamedTuple):
    meaning: Meaning | None  # None: unreadable
    start: int
    end: int


class _Scanner:
    def __init__(self, text: str, commands: CommandWords, depth: int) -> None:
        self.text = text
        self.plain = normalise(text)
        self.offsets = offsets(text)
        self.commands = commands
        self.depth = depth
        self.comment: str | None = None

    def typed(self, start: int, end: int) -> str:
        return self.text[self.offsets[start] : self.offsets[end]]

    def search(self, at: int) -> re.Match[str] | None:
        return _token(self.depth > 0).search(self.plain, at)

    def phrases(self) -> Iterator[list[_Piece]]:
        """The pieces between one comma, semicolon, sign or move number and the next."""
        phrase: list[_Piece] = []
        at = 0
        while match := self.search(at):
            start, at = match.span()
            if match["comment"]:
                self.comment = self.text[self.offsets[start] + 1 :].rstrip()
                break
            if sign := match["sign"]:
                self.depth += (sign == "(") - (sign == ")")
                yield from (phrase, [_Piece(Sign(sign), start, at)])
                phrase = []
                continue
            if match["gap"] and not self.is_stray_number(match, phrase):
                yield phrase
                phrase = []
                continue
            meaning: Meaning | None = _move(match)
            if match["gap"]:
                start = phrase.pop().start
            elif command := self.command_named(match["word"]):
                meaning, at = self.command(*command, at)
            if meaning is None and phrase and phrase[-1].meaning is None:
                start = phrase.pop().start  # a run of strange words is one fault
            phrase.append(_Piece(meaning, start, at))
        yield phrase

    def command_named(self, word: str | None) -> tuple[str, Argument] | None:
        return self.commands.get((word or "").replace("ё", "е"))

    def is_free_word(self, word: str) -> bool:
        return not self.command_named(word) and word not in _DEAL_WORDS

    def is_stray_number(self, gap: re.Match[str], phrase: list[_Piece]) -> bool:
        """Whether a number after a lone card has no move behind it: `Kh 5.` may mean `Kh-5`."""
        if gap[0] in ",;" or not phrase or not _lone_card(phrase[-1].meaning):
            return False
        following = self.search(gap.end())
        return following is None or following.lastgroup in ("gap", "comment", "sign")

    def command(self, name: str, argument: Argument, at: int) -> tuple[Command, int]:
        """The command whose word ends at `at`, and where its argument ends."""
        if argument is Argument.FILE and (file := _FILE_ARGUMENT.match(self.plain, at)):
            return Command(name, self.typed(*file.span(file.lastindex or 0))), file.end()
        if argument is Argument.CARDS:
            end = at + len(re.split("[;#]", self.plain[at:])[0])
            return Command(name, self.typed(at, end).strip()), end
        if argument is Argument.TOPIC and (topic := _TOPIC_ARGUMENT.match(self.plain, at)):
            return Command(name, topic[1]), topic.end()
        if argument is Argument.DEAL:
            start = at
            while (part := _DEAL_ARGUMENT.match(self.plain, at)) and self.is_free_word(part[1]):
                at = part.end()
            if at > start:
                return Command(name, self.plain[start:at].strip()), at
        following = self.search(at)
        if following and following["word"] and not self.command_named(following["word"]):
            return Command(name, self.typed(*following.span())), following.end()
        return Command(name), at

    def join(self, phrase: list[_Piece], at_prompt: bool) -> Iterator[Token]:
        """A phrase's tokens. `2 5` and `9h 10h` are one only where they stand alone."""
        if len(phrase) == 2:
            card, onto = (_lone_card(piece.meaning) for piece in phrase)
            if card and onto and card.builds_on is onto:
                meaning = Move(card, onto=onto) if at_prompt else _one_or_two(card, onto)
                yield self.token(meaning, phrase[0].start, phrase[1].end)
                return
        for found, start, end in phrase:
            words = self.plain[start:end].split() if not found and len(phrase) == 1 else []
            if len(words) == 2 and set(words) <= set(_COLUMN_NUMBERS):
                found = Move(column=int(words[1]), source=int(words[0]))
            yield self.token(found or self.unreadable(start, end), start, end)

    def token(self, meaning: Meaning | ScorpionError, start: int, end: int) -> Token:
        return Token(meaning, self.offsets[start] + 1, self.offsets[end] - self.offsets[start])

    def unreadable(self, start: int, end: int) -> ScorpionError:
        typed = self.typed(start, end)
        plain = normalise(typed)
        if advice := instead_of_pgn(typed):
            return bad_move(_("{text} is not a move", text=quoted(typed)), advice)
        match = _token().fullmatch(plain)
        if match and match.lastgroup not in ("word", "gap", "sign"):
            message = _("{text} names a column that is not on the table", text=quoted(typed))
            return bad_move(message, _("the columns are numbered from 1"))
        message = _("{text} is not a move", text=quoted(typed))
        advice = _("a move is a card and a column, as in 9h-3")
        if self.commands:
            message = _("{text} is not a move or a command", text=quoted(typed))
            advice = sentences(advice, _("help lists the commands"))
        if guess := _guess(plain, self.commands):
            advice = _("did you mean {guess}?", guess=guess)
        return bad_move(message, ace_or_ten(plain[:40]) or advice)


def _move(match: re.Match[str]) -> Move | None:
    if match["deal"]:
        return DEAL
    numbers = match["column"] or match["target"], match["source"]
    column, source = (_COLUMN_NUMBERS.get(number) for number in numbers)
    if any(number and number not in _COLUMN_NUMBERS for number in numbers):
        return None
    if match["card"]:
        return Move(SPELLINGS[match["card"]], column, SPELLINGS.get(match["onto"]))
    return Move(column=column, source=source) if source else None


def _lone_card(meaning: Meaning | None) -> Card | None:
    """The card of a move that names nothing else."""
    return meaning.card if isinstance(meaning, Move) and meaning == Move(meaning.card) else None


def _one_or_two(card: Card, onto: Card) -> ScorpionError:
    message = _("'{card} {onto}' could be one move or two", card=card, onto=onto)
    advice = _("write {card}-{onto} for one, or '{card}, {onto}' for two", card=card, onto=onto)
    return AmbiguousMoveError("ambiguous-move", message, advice)


def _guess(plain: str, commands: CommandWords) -> str | None:
    """The move or command that a slip of the hand would have turned into this text.

    A move is offered only if it names the same cards: `C3` is a column in other programs.
    """
    squeezed = re.sub(r"[^\w♣♦♥♠]+|_", "", plain[:40].translate(_CYRILLIC_TWINS))
    squeezed = re.sub(r"^1(?=[cdhs])", "a", squeezed.replace("1o", "10"))
    squeezed = re.sub(r"^(?!c[0-9])([cdhs])(10|[2-9ajqk])", r"\2\1", squeezed)
    forms = rf"({_CARD})(?:({_CARD})|[^\W\dcdhs]?(10|[1-9]))?|([1-9])(10|[1-9])"
    if match := re.fullmatch(forms, squeezed):
        return listed((SPELLINGS.get(part, part) for part in match.groups() if part), "-")
    return nearest(plain, ["deal", "сдать", *commands], cutoff=0.7)


def instead_of_pgn(text: str) -> str | None:
    """Advice for text that starts with a comment, a mark, a tag or a result as PGN writes it."""
    text = text.strip()
    if tag := _PGN_TAG.match(text):
        line = f"{tag[1].lower()}: {tag[2][:40]}"
        return _("a tag is a key of the header here, as in '{line}'", line=line)
    if comment := re.search(r"\{([^{}]*)", text):
        line = f"# {comment[1].strip()[:40]}"
        return _("a comment runs from # to the end of its line, as in '{line}'", line=line)
    if glyph := re.search(r"\$([0-9]+)", text):
        return _(
            "a mark is joined to its move, as in 9h-3{mark}", mark=_PGN_MARKS.get(glyph[1], "!")
        )
    if result := re.fullmatch(r"(1-0)|(0-1)|1/2-1/2|\*", text):
        name = "won" if result[1] else "lost" if result[2] else "playing"
        return _("the result stands in the header, as in 'result: {result}'", result=name)
    return None
