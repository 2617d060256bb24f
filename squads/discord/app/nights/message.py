"""What a night's message says, from the database alone. A channel is outside the login, so it gets names, answers and
results: no rating, strength or odds, and a scoreboard's figures only by their player's consent."""

from collections.abc import Iterator, Mapping, Sequence

from rosters.common.wording import counted, listed
from squads.discord.app.nights import buttons
from squads.discord.app.nights.text import Line, Listing, fitted, local_time
from squads.discord.app.replies import Message
from squads.discord.markup import bold, plain
from squads.models import Night, Result, Revision
from squads.nights.evening import Evening
from squads.nights.matches import Matches, NamedRow
from squads.nights.recap import recap_of, results_of
from squads.sheets.public import public_groups
from squads.signup.lists import SignUpList
from squads.signup.schedule import is_recent
from squads.signup.wording import headcount, names_by_tally


def message_of(night: Night) -> Message:
    if night.is_planned:
        return Message(fitted(_sign_up(night)), buttons.sign_up_rows(night))
    # People go to bed without finishing the night, and it still gets its recap.
    if not Night.objects.filter(is_recent(), pk=night.pk, state=Night.State.OPEN).exists():
        return Message(fitted(_recap(night)), [buttons.site_link(night)])
    evening = Evening(night)
    matches = Matches(None, evening) if evening.kept_teams else None
    shown = results_of(night).filter(revision__sheet__in=[each.sheet_id for each in evening.revisions])
    results = {each.revision.sheet_id: each for each in shown.select_related("revision") if each.revision}
    return Message(fitted(_evening(evening, matches, results)), buttons.evening_rows(evening, matches, results))


def _heading(night: Night, title: str) -> str:
    return f"{bold(title)} · {plain(night.league.name)}"


def _sign_up(night: Night) -> Iterator[Line]:
    answers = SignUpList(night)
    yield _heading(night, "Who is in?")
    yield " · ".join(filter(None, [local_time(night.when), local_time(night.when, "R"), plain(night.place)]))
    if night.note:
        yield plain(night.note)
    yield ""
    going = Listing(headcount(answers), (each.name for each in answers.going))
    yield going if going.items else going.label
    yield Listing("Waiting", (each.name for each in answers.waiting))
    yield Listing("Out", (each.name for each in answers.out))


def _evening(evening: Evening, matches: Matches | None, results: Mapping[int, Result]) -> Iterator[Line]:
    current, present = evening.current, evening.present
    yield _heading(evening.night, f"{'Game' if current else 'Ready for game'} {evening.game_number}")
    if current is None:
        yield Listing("Here", (player.name for player in present.values()))
        return
    if matches:
        yield from _match(matches)
    elif len(evening.revisions) > buttons.MOST_LOBBIES:
        yield f"Lobbies after the first {buttons.MOST_LOBBIES} say who won on the site."
    for number, revision in enumerate(evening.revisions, 1):
        yield ""
        if len(evening.revisions) > 1:
            yield f"__Lobby {number}__"
        yield from _teams(revision)
        if not matches and (result := results.get(revision.sheet_id)):
            yield f"🏆 {plain(str(result))}"
    yield ""
    yield Listing("Sitting out", (player.name for player in evening.players(present.keys() - current.playing)))
    away = {pk for lobby in evening.short_handed for pk in lobby.roles} - present.keys()
    yield Listing("Left", (each.player.name for each in evening.attendances if each.player_id in away))


def _teams(revision: Revision) -> Iterator[Line]:
    for team, people, is_bench in public_groups(revision):
        if not is_bench:
            yield Listing(team, (f"{name} ({label})" if label else name for name, label in people))


def _match(matches: Matches) -> Iterator[Line]:
    following = matches.names_next if len(matches.next) > 1 else [*matches.names_next, "the winner"]
    yield Listing("On now", [" v ".join(matches.names_on)])
    yield Listing("Next", [" v ".join(following)])
    if matches.results:
        yield Listing("Last", [str(matches.results[-1])])
        yield _table(matches.table)


def _table(table: Sequence[NamedRow]) -> Listing:
    return Listing("Points", (f"{name} {row.points}" for name, row in table))


def _recap(night: Night) -> Iterator[Line]:
    yield _heading(night, "Called off" if night.is_cancelled else "That was the night")
    yield local_time(night.when)
    if night.started_at is None:
        return
    recap = recap_of(night)
    yield ""
    if not recap.games:
        yield "No results were recorded."
    yield Listing(counted(len(recap.games), "game"), (game.headline for game in recap.games))
    yield from map(_table, recap.tables)
    yield from (Listing(tally, names) for tally, names in names_by_tally(recap))
    yield from (Listing(each.title, [f"{listed(each.players)} ({each.detail})"]) for each in recap.shareable_honours)
