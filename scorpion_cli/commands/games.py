"""`scorpion games`, which lists, picks, merges and ranks games.

Standings are the table that `--group-by` gives, with a row for each group of games, such as each
player's. A site is the folder of pages that `--format html` writes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Annotated

from notation.exceptions import bad_call
from notation.language import _, ngettext, quoted
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.keys import Entry, offered_names
from scorpion_cli.collection.ordering import SortKey, read_order
from scorpion_cli.collection.query import Query
from scorpion_cli.collection.source import STDIN, stale_review_notice
from scorpion_cli.collection.standings import NAMES_OF_GROUPS_ALONE, Standings
from scorpion_cli.collection.studies import studies
from scorpion_cli.commands import options
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.game_folders import write_site, write_split
from scorpion_cli.console.lists import game_texts, standings_texts
from scorpion_cli.console.no_path import notice_unread_pipe
from scorpion_cli.console.output import Status, notice, warn
from scorpion_cli.console.output_flow import OutputFlow
from scorpion_cli.console.progress import games_read, with_progress
from scorpion_cli.engine.stripping import has_stale_review, without_annotations, without_review

_FORMATS = ("table", "json", "csv", "sco", "html")

_takes_keys = partial(options.takes, autocompletion=offered_names)
_WHERE = _takes_keys("KEY=VALUE", _("Also != < <= > >= and ~ (holds). All must hold."))
_SORT = _takes_keys("KEY,-KEY", _("Sort by these keys; with -, from the highest."))
_GROUP_BY = _takes_keys("KEY", _("Give standings: a row for each value of the key."))
_LIMIT = options.takes("N", _("Stop after N games."), min=0, max=10**18)
_SPLIT = options.output_name("FOLDER", _("Write one file for each game."))
_STRIP = options.takes(
    "review|all",
    _("Leave out what reviews wrote, or every comment, mark and variation."),
    case_sensitive=False,
)


class Strip(StrEnum):
    REVIEW = "review"
    ALL = "all"

    def applied_to(self, entry: Entry) -> Entry:
        strip = without_review if self is Strip.REVIEW else without_annotations
        return entry._replace(game=strip(entry.game))


@options.command(
    _("List, pick, merge and rank games. With no path, your own, the latest first."),
    _(
        "The keys are the headings of the table, those of --json, and any free key of a header."
        " sco is the games themselves, and html a folder of pages. Ends with 3 if no game is found."
    ),
    example="scorpion games all/ --where result=won --sort moves --limit 10",
)
def games(
    inputs: options.PickedGames,
    output: Annotated[Destination, options.written_as(*_FORMATS)],
    where: Annotated[list[str] | None, _WHERE] = None,
    unique: bool = options.flag(_("Drop a game that repeats one of its player's."), "--unique"),
    sort: Annotated[str | None, _SORT] = None,
    reverse: bool = options.flag(_("Turn the order round."), "--reverse"),
    limit: Annotated[int | None, _LIMIT] = None,
    split: Annotated[str | None, _SPLIT] = None,
    merge: bool = options.flag(_("Fold the games of each deal into one record."), "--merge"),
    group_by: Annotated[str | None, _GROUP_BY] = None,
    strip: Annotated[Strip | None, _STRIP] = None,
) -> Status:
    standings = None if group_by is None else Standings(group_by)
    if merge or (strip and not standings):
        output = _as_games_by_default(output)
    target = _Target(output, split, standings, merge)
    order = read_order(sort, reverse)
    if standings:
        standings.sort_by(order, reverse)
        # The games themselves need sorting only if a site lists them, or `--limit` takes the first.
        # Keys such as `wins` then drop out, since only a group has them.
        if target.site or limit:
            order = [key for key in order if key.name not in NAMES_OF_GROUPS_ALONE]
        else:
            _tell_of_missing_columns(standings, order)
            order = []
            reverse = False
    query = Query(where or (), order, reverse, unique, limit, standings.key if standings else None)
    return _list_games(inputs, query, strip, target)


class _Target:
    """What is made of the picked games, and where it goes. Options that clash are refused."""

    def __init__(
        self, output: Destination, split: str | None, standings: Standings | None, merge: bool
    ) -> None:
        writes_records = output.format == "sco" or ((merge or split) and output.format != "html")
        if standings and writes_records:
            message = _("--group-by gives rows, which cannot be written as games")
            raise bad_call(message, _("--format html shows both the standings and the games"))
        if split and (
            split == STDIN or output.is_named or output.format_option not in (None, "sco")
        ):
            message = _("--split takes a folder, and goes with none of -o, --json and --format")
            raise bad_call(message)
        self.output = output
        self.split = split
        """The folder that gets a record for each game."""
        self.site = output.site_folder() if output.format == "html" else None
        """The folder that gets a page for each game."""
        self.standings = standings
        self.merge = merge

    @property
    def place_of_games(self) -> str | None:
        """The file or the folder that the games go to. A file of standings holds no games."""
        if self.split or self.site:
            return self.split or self.site
        return None if self.standings else self.output.path

    def write(
        self, entries: Iterable[Entry], inputs: Inputs, query: Query, flow: OutputFlow
    ) -> None:
        force = self.output.force
        if self.split:
            write_split(inputs, self.split, force, (entry.game for entry in entries))
        elif self.site:
            from scorpion_cli.render.page import page

            pages = ((each, page(each.game, 0, reveal=False, has_index=True)) for each in entries)
            write_site(inputs, self.site, force, pages, self.standings, marks_rows=not self.merge)
        elif self.standings:
            flow.write(standings_texts(entries, self.standings, self.output))
        else:
            flow.write(game_texts(entries, query, self.output))


class _Counted:
    """Games that are counted while they stream by."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = entries
        self.count = 0

    def __iter__(self) -> Iterator[Entry]:
        for entry in self._entries:
            self.count += 1
            yield entry


def _as_games_by_default(output: Destination) -> Destination:
    """Make sco the default format, since a table would not show what `--merge` or `--strip` did."""
    return output if output.format_option or output.extension else output.with_default("sco")


def _tell_of_missing_columns(standings: Standings, order: list[SortKey]) -> None:
    for key in order:
        if not standings.column_named(key.name):
            notice(_("the standings have no column {key} to sort by", key=quoted(key.name)))


def _list_games(inputs: Inputs, query: Query, strip: Strip | None, target: _Target) -> Status:
    reads_saved_games = not inputs.paths
    if reads_saved_games:
        from scorpion_cli.storage.saved import saved_paths

        notice_unread_pipe(_("no path is given, so these are your saved games"))
        inputs = replace(inputs, paths=list(saved_paths(warn)))
    if not inputs.paths:
        notice(_("you have no saved game yet: scorpion play"))
        return Status.NO
    flow = OutputFlow(inputs, target.output)
    entries = _saved_entries(inputs) if reads_saved_games else flow.results(Entry.of)
    picked = _Counted(_picked(entries, query, strip, target, flow))
    target.write(picked, inputs, query, flow)
    _tell_of_doubts(query, target.standings)
    _tell_how_many(picked.count, target, flow)
    return flow.status


def _saved_entries(inputs: Inputs) -> Iterator[Entry]:
    """Yield the saved games one by one, named `@1` for the latest file, `@2` for the one before."""
    from scorpion_cli.storage.saved import read_saved

    saved_games = with_progress(read_saved(inputs.paths, warn), games_read)
    files = groupby(saved_games, attrgetter("path"))
    for file_number, (_path, games_of_file) in enumerate(files, 1):
        name = f"@{file_number}"
        for number, saved in enumerate(games_of_file, 1):
            if inputs.numbers is not None and number not in inputs.numbers:
                continue
            game = saved.game
            if has_stale_review(game):
                notice(stale_review_notice(name, number))
                game = without_review(game)
            yield Entry(name, number, game)


def _picked(
    entries: Iterable[Entry], query: Query, strip: Strip | None, target: _Target, flow: OutputFlow
) -> Iterator[Entry]:
    """Yield the games that the query picks, stripped, counted and merged as the options ask.

    This is a generator, so that no game is read, even for a sort, before the output is open.
    """
    entries = query.pick(entries)
    if strip:
        entries = map(strip.applied_to, entries)
    if target.standings:
        entries = map(target.standings.count, entries)
    if target.merge:
        entries = flow.attempts(filed.entry for filed in studies(entries, notice))
    yield from entries


def _tell_of_doubts(query: Query, standings: Standings | None) -> None:
    if standings:
        for doubt in standings.doubts():
            notice(doubt)
    for message in query.gaps.notices():
        notice(message)
    for message in query.gaps.warnings():
        warn(message)


def _tell_how_many(count: int, target: _Target, flow: OutputFlow) -> None:
    # Games may have been found, and then refused as too many to merge.
    has_failed_to_merge = target.merge and flow.status is not Status.DONE
    if not count and not has_failed_to_merge:
        notice(_("no game was found"))
        flow.add_status(Status.NO)
    elif count and target.place_of_games:
        message = ngettext(
            "{count} game is written to {place}",
            "{count} games are written to {place}",
            count,
            place=target.place_of_games,
        )
        notice(message)
