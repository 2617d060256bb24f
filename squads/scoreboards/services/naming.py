"""Saying whose an unknown seat is. An answer holds for that account in every game, past and to come."""

from collections.abc import Iterable, Mapping, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from rosters.common import access
from rosters.files import Person
from rosters.files.cells import clean
from rosters.files.riot_ids import RiotId
from rosters.models import Membership, Player
from squads.models import Scoreboard, ScoreLine
from squads.profiles.services.adding import plan_import
from squads.results.figures import restamp
from squads.scoreboards.accounts import Accounts
from squads.scoreboards.entries import load_entries, store_entries
from squads.scoreboards.services.placing import Placer


@transaction.atomic
def name_seats(
    member: Membership, scoreboard: Scoreboard, answers: Mapping[int, Player | None], newcomers: Sequence[int] = ()
) -> None:
    """`answers` has a player, or None for a stranger, by the id of the line. The lines of `newcomers` get new ones."""
    league = member.league
    league.lock()
    lines = scoreboard.lines.in_bulk()
    owners = {pk: line.player_id for pk, line in lines.items()}
    for pk in [*answers, *newcomers]:
        if pk not in lines:
            raise ValidationError({"seats": f"This scoreboard has no seat {pk}."})
        wanted = player.pk if (player := answers.get(pk)) else None
        if not lines[pk].is_unknown and (pk in newcomers or owners[pk] != wanted):
            raise ValidationError({"seats": "Someone has just said whose that seat is. Look at the scoreboard again."})
        owners[pk] = wanted
    if twice := next((each for each in answers.values() if each and list(owners.values()).count(each.pk) > 1), None):
        raise ValidationError({"seats": f"{twice} cannot have two seats in one game."})
    if newcomers:
        access.require_level(member, access.ADMIN)
        add_as_players(member, [[lines[pk] for pk in newcomers]])
    accounts = Accounts(league)
    for pk in answers:
        accounts.remember(lines[pk], owners[pk])
    spread_news(member, accounts, league.scoreboards.all())


def add_as_players(member: Membership, games: Iterable[Sequence[ScoreLine]]) -> None:
    """Each account that the league does not know becomes a player, under the last Riot ID that it has here."""
    accounts, unknown = Accounts(member.league), {}
    games = list(games)
    for lines in [*games, *games]:  # The second time round knows those who were renamed between two of them.
        accounts.recognise(lines)
    for line in (line for lines in games for line in lines if line.is_unknown):
        if (riot_id := RiotId.split(line.riot_id)).is_valid:
            unknown[line.account_key] = riot_id
    if unknown:
        people = [Person(clean(each.name) or str(each), riot_ids=(str(each),)) for each in unknown.values()]
        plan_import(member, people).carry_out()
        accounts = Accounts(member.league)
        for lines in games:  # so that they are known under their earlier names too
            accounts.recognise(lines)
        accounts.save()


def spread_news(member: Membership, accounts: Accounts, scoreboards: QuerySet[Scoreboard]) -> None:
    """Look again at the unknown seats of these scoreboards, and give each game what follows."""
    unknown = ScoreLine.objects.filter(scoreboard=OuterRef("pk"), player=None).exclude(account_key="")
    entries = load_entries(scoreboards.filter(Exists(unknown)))
    # The second time round knows the accounts that only a later game gave away.
    changed = list(dict.fromkeys(entry for entry in entries * 2 if accounts.recognise(entry.lines)))
    accounts.save()
    counted = [entry for entry in changed if entry.scoreboard.result_id]
    placer = Placer(member, accounts)
    if waiting := [entry for entry in changed if not entry.scoreboard.result_id]:
        placer.place(waiting)
    if counted:
        store_entries(counted)
        for entry in counted:
            placer.reseat(entry)
        restamp(member.league, [pk for entry in counted if (pk := entry.scoreboard.result_id)])
