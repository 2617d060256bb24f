"""Moving people between a league's voice channels. Only those who are in voice can be moved."""

from collections.abc import Collection, Mapping

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from rosters.common.seen import require_seen
from rosters.common.wording import counted, listed
from rosters.models import Membership
from squads.discord.app.bot import NOT_IN_VOICE, UNKNOWN_MEMBER, Bot, DiscordError
from squads.discord.app.callers import discord_ids
from squads.discord.app.credentials import current_app
from squads.discord.app.nights.delivery import outdate
from squads.models import DiscordChannel, Night, VoiceRooms
from squads.nights.evening import Evening
from squads.nights.matches import Matches

PATIENCE_SECONDS = 12  # Two teams are about as many moves as Discord takes in one go.
NO_ROOMS = "An admin has yet to choose the voice channels, with /night voice."
UNREACHED = "Discord stopped answering, so not everyone was moved. Tap again."
REFUSED = "Discord refused a move. The bot needs Move Members, and Connect in the three channels of /night voice."


@transaction.atomic
def choose_rooms(connection: DiscordChannel, lobby: str, first: str, second: str) -> None:
    if first == second:
        raise ValidationError("The two teams need a channel each.")
    rooms = {"lobby": lobby, "first": first, "second": second}
    VoiceRooms.objects.update_or_create(connection=connection, defaults=rooms)
    outdate(connection.night_messages.filter(night__state=Night.State.OPEN))


def to_teams(member: Membership, night: Night, seen: str) -> str:
    """Whoever is left over in a team's channel goes to the lobby. Says how it went."""
    rooms, evening = _rooms(member, night), Evening(night)
    require_seen(seen, evening.version, "The night has moved on, so nobody was moved.")
    if not night.is_open or len(evening.revisions) != 1:
        raise ValidationError("There are no two teams to move just now.")
    teams = Matches(None, evening).on if evening.kept_teams else (0, 1)
    places = {
        seat.player_id: room
        for team, room in zip(teams, (rooms.first, rooms.second), strict=True)
        for seat in evening.revisions[0].teams[team]
        if seat.player_id in evening.present
    }
    moved = _move(rooms, evening, places)
    missed = evening.players(places.keys() - moved)
    return _report(moved) + (f" Not in voice, or not linked to Discord: {listed(missed)}." if missed else "")


def to_lobby(member: Membership, night: Night) -> str:
    return _report(_move(_rooms(member, night), Evening(night), {}))


def _rooms(member: Membership, night: Night) -> VoiceRooms:
    if not night.may_cancel(member):
        raise PermissionDenied("Only the night's host or an admin can move people.")
    if rooms := VoiceRooms.objects.filter(connection__league=member.league).select_related("connection").first():
        return rooms
    raise ValidationError(NO_ROOMS)


def _move(rooms: VoiceRooms, evening: Evening, places: Mapping[int, str]) -> set[int]:
    """Gives the players who were moved. Someone without a place is only fetched from a team's channel."""
    app = current_app()
    assert app
    bot, guild_id, moved = Bot(app, PATIENCE_SECONDS), rooms.connection.guild_id, set()
    team_rooms = {rooms.first, rooms.second} - {rooms.lobby}
    for player, person in discord_ids(each.player_id for each in evening.attendances).items():
        try:
            if player in places or bot.voice_channel_of(guild_id, person) in team_rooms:
                bot.move(guild_id, person, places.get(player, rooms.lobby))
                moved.add(player)
        except DiscordError as error:
            if error.code not in {NOT_IN_VOICE, UNKNOWN_MEMBER}:
                raise ValidationError(UNREACHED if error.may_pass else REFUSED) from None
    return moved


def _report(moved: Collection[int]) -> str:
    return f"Moved {counted(len(moved), 'player')}."
