"""/standings and /stats. Discord is outside the login, so they give wins and losses, and no strength or Riot stat."""

from collections.abc import Sequence

from django.urls import reverse

from rosters.common.links import public_url
from rosters.models import League
from squads.discord.app.callers import member_of, player_of
from squads.discord.app.interactions import Interaction
from squads.discord.app.replies import Message, private
from squads.discord.app.routes import Command
from squads.discord.markup import bold, length, plain
from squads.models import Season
from squads.results.records import league_records
from squads.results.services.seasons import current_season
from squads.results.standings import Standing, games_of, table_of
from squads.sheets.chat import MAX_CHAT_LENGTH

ROWS_SHOWN = 20


def standings(interaction: Interaction) -> Message:
    league = member_of(interaction).league
    season, table = _table(league)
    title = bold(f"{league}, {season}" if season else league.name)
    if not table:
        return private(f"{title} has no results yet.")
    link = public_url(reverse("standings", args=[league.slug]))
    rows = [rf"{row.place}\. {plain(row.name)}: {row.record}" for row in table[:ROWS_SHOWN]]
    while True:
        rest = f"And {len(table) - len(rows)} more. " if len(table) > len(rows) else ""
        text = "\n".join([f"{title}, wins and losses", *rows, rest + link]).strip()
        if length(text) <= MAX_CHAT_LENGTH:
            return Message(text)
        rows.pop()


def stats(interaction: Interaction) -> Message:
    member = member_of(interaction)
    league, player = member.league, player_of(member)
    record = league_records(league).of(player.pk)
    if not record.played:
        return private(f"{bold(player.name)}, you have no games in {plain(league.name)} yet.")
    season, table = _table(league)
    lines = [bold(player.name)]
    if row := next((row for row in table if row.player_id == player.pk), None):
        lines.append(f"{plain(season.name) if season else 'All time'}: {row.record}, place {row.place} of {len(table)}")
    if season:
        lines.append(f"All time: {record}")
    lines += [f"Latest games, oldest first: {', '.join(record.form)}", public_url(player.get_absolute_url())]
    return private("\n".join(lines).strip())


def _table(league: League) -> tuple[Season | None, Sequence[Standing]]:
    season = current_season(league)
    return season, table_of(league, games_of(league, season))


ROUTES = [
    Command("standings", standings, "Post the league's wins and losses", writes=False, is_public=True),
    Command("stats", stats, "See your own record; nobody else does", writes=False),
]
