from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Annotated

from notation.errors import bad_call, quoted
from notation.language import _, ngettext
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.query import (
    HEADINGS,
    OWN_KEYS,
    Entry,
    Order,
    Query,
    read_order,
    studies,
)
from scorpion_cli.collection.source import STDIN, stale_review_notice
from scorpion_cli.collection.standings import ROWS_ALONE, Standings
from scorpion_cli.collection.values import dates_in
from scorpion_cli.commands import options
from scorpion_cli.console.flow import Destination, OutputFlow, notice_unread_pipe
from scorpion_cli.console.lists import game_texts, standings_texts, write_site, write_split
from scorpion_cli.console.output import Status, notice, warn
from scorpion_cli.console.progress import games_read, with_progress
from scorpion_cli.engine.reviews import FINDING_KEYS
from scorpion_cli.engine.stripping import has_stale_review, without_annotations, without_review

_FORMATS = ("table", "json", "csv", "sco", "html")


def _keys() -> list[str]:
    headings = filter(str.isascii, HEADINGS)
    return [*OWN_KEYS, *headings, "player", "date", "outcome", *FINDING_KEYS]


_takes_keys = partial(options.takes, autocompletion=_keys)
_WHERE = _takes_keys("KEY=VALUE", _("Also != < <= > >= and ~ (holds). All must hold."))
_SORT = _takes_keys("KEY,-KEY", _("Sort by these keys; with -, from the highest."))
_GROUP_BY = _takes_keys("KEY", _("Give standings: a row for each value of the key."))
_LIMIT = options.takes("N", _("Stop after N games."), min=0, max=10**18)
_SPLIT = options.takes("FOLDER", _("Write one file for each game."))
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
    writes_games = merge or (strip and group_by is None)
    if writes_games and not (output.asked or output.extension):
        output = output.with_default("sco")
    standings = None if group_by is None else Standings(group_by)
    if standings and (output.format == "sco" or ((merge or split) and output.format != "html")):
        message = _("--group-by gives rows, which cannot be written as games")
        raise bad_call(message, _("--format html shows both the standings and the games"))
    if split and (split == STDIN or output.is_named or output.asked not in (None, "sco")):
        raise bad_call(_("--split takes a folder, and goes with none of -o, --json and --format"))
    site = output.site_folder() if output.format == "html" else None
    order = read_order(sort, reverse)
    if standings:
        standings.sort_by(order, reverse)
        order, reverse = _order_of_games(standings, order, reverse, bool(site or limit))
    query = Query(where or (), order, reverse, unique, limit, standings.key if standings else None)
    if is_history := not inputs.paths:
        from scorpion_cli.storage.saved import saved_paths

        notice_unread_pipe(_("no path is given, so these are your saved games"))
        inputs = replace(inputs, paths=list(saved_paths(warn)))
    if not inputs.paths:
        notice(_("you have no saved game yet: scorpion play"))
        return Status.NO
    flow, count = OutputFlow(inputs, output), 0

    def picked() -> Iterator[Entry]:
        nonlocal count
        entries = query.pick(_history(inputs) if is_history else flow.results(Entry.of))
        entries = map(strip.applied_to, entries) if strip else entries
        entries = map(standings.count, entries) if standings else entries
        for entry in flow.attempts(s.entry for s in studies(entries, notice)) if merge else entries:
            count += 1
            yield entry

    if split:
        write_split(inputs, split, output.force, (each.game for each in picked()))
    elif site:
        from scorpion_cli.render.page import page

        pages = ((each, page(each.game, 0, False, has_index=True)) for each in picked())
        write_site(inputs, site, output.force, pages, standings, marks_rows=not merge)
    elif standings:
        flow.write(standings_texts(picked(), standings, output))
    else:
        flow.write(game_texts(picked(), query, output))
    for doubt in standings.doubts() if standings else ():
        notice(doubt)
    _tell_of_gaps(query)
    if not count and not (merge and flow.status):
        notice(_("no game was found"))
        flow.add_status(Status.NO)
    elif count and (place := split or site or (None if standings else output.path)):
        message = ngettext(
            "{count} game is written to {place}",
            "{count} games are written to {place}",
            count,
            place=place,
        )
        notice(message)
    return flow.status


def _tell_of_gaps(query: Query) -> None:
    """Say which values could not be compared, since their games were left out or put last."""
    for key, count in query.lacking.items():
        message = ngettext(
            "{count} game has no {key}, and is left out",
            "{count} games have no {key}, and are left out",
            count,
            key=quoted(key),
        )
        notice(message)
    for text in query.unclear_dates:
        message = _("{text} is not a date, so it is neither earlier nor later", text=quoted(text))
        if dates_in(text):
            message = _(
                "{text} could be two dates, so it is neither earlier nor later", text=quoted(text)
            )
        warn(message)
    for key, guess in query.unknown_keys().items():
        message = _(
            "no game has the key {key}; the nearest is {guess}", key=quoted(key), guess=guess
        )
        if HEADINGS.get(key, key) in FINDING_KEYS:
            message = _("no game has the key {key}, which scorpion review adds", key=quoted(key))
        warn(message)


def _order_of_games(
    standings: Standings, order: Order, reverse: bool, matters: bool
) -> tuple[Order, bool]:
    """Under standings it `matters` only for `--limit` and for a site."""
    if matters:
        return [key for key in order if key[0] not in ROWS_ALONE], reverse
    for name, _falls in order:
        if not standings.column_named(name):
            notice(_("the standings have no column {key} to sort by", key=quoted(name)))
    return [], False


def _history(inputs: Inputs) -> Iterator[Entry]:
    """The saved games under their `@N`, read one by one."""
    from scorpion_cli.storage.saved import read_saved

    files = groupby(with_progress(read_saved(inputs.paths, warn), games_read), attrgetter("path"))
    for at, (_path, games) in enumerate(files, 1):
        for number, saved in enumerate(games, 1):
            if inputs.numbers is not None and number not in inputs.numbers:
                continue
            game = saved.game
            if has_stale_review(game):
                notice(stale_review_notice(f"@{at}", number))
                game = without_review(game)
            yield Entry(f"@{at}", number, game)
