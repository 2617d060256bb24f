"""The matches that all the site's leagues share."""

from collections.abc import Collection

import msgspec

from riot_sync.matches import ArchivedSeat, parse_match
from riot_sync.models import Account, Match, Participation


def read_match(code: str, body: bytes, secret: str) -> Match:
    """An unsaved match from Riot's reply."""
    extract = parse_match(body, secret)
    return Match(
        code=code,
        played_at=extract.played_at,
        queue=extract.queue,
        seconds=extract.seconds,
        is_full_game=extract.is_full_game,
        packed_seats=msgspec.msgpack.encode(extract.seats),
    )


def seat_keys(account: Account) -> set[str]:
    return {account.seat_key, *account.former_seat_keys}


def seat_accounts(matches: Collection[Match], listed_by: Account | None = None) -> None:
    """Give every tracked account its games among these matches. Safe to repeat."""
    keys = {seat.key for match in matches for seat in match.seats}
    account_of = dict(Account.objects.filter(seat_key__in=keys).values_list("seat_key", "pk"))
    if listed_by:
        account_of |= dict.fromkeys(seat_keys(listed_by), listed_by.pk)
    Participation.objects.bulk_create(
        (
            participation(match, seat, account_of[seat.key])
            for match in matches
            for seat in match.seats
            if seat.key in account_of
        ),
        ignore_conflicts=True,
    )


def participation(match: Match, seat: ArchivedSeat, account_id: int) -> Participation:
    minutes = max(1, match.seconds) / 60
    takedowns = seat.kills + seat.assists
    return Participation(
        account_id=account_id,
        match_id=match.pk,
        played_at=match.played_at,  # type: ignore[misc]  # a match with seats has a time
        queue=match.queue,
        seconds=match.seconds,
        can_count=match.is_full_game and bool(seat.role),
        role=seat.role,
        team=seat.team,
        won=seat.won,
        champion_id=seat.champion_id,
        champion_name=seat.champion_name,
        kills=seat.kills,
        deaths=seat.deaths,
        assists=seat.assists,
        kda=takedowns / max(1, seat.deaths),
        kill_participation=min(1, takedowns / max(1, seat.team_kills)),
        damage_per_minute=seat.damage / minutes,
        cs_per_minute=seat.cs / minutes,
        vision_score=seat.vision_score,
    )
