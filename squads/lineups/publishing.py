"""Storing a proposed line-up, with its report, as a revision of a team sheet."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from riot_sync.models import Profile
from rosters.models import Membership, Player
from rosters.tokens import digest
from squads.engine.lineups import MODELS
from squads.engine.lineups.lineup import Compromise
from squads.lineups import stored
from squads.lineups.changes import changes_since
from squads.lineups.oracle.report import write_report
from squads.lineups.planning import Proposal
from squads.models import Revision, Seat, TeamSheet
from squads.sheets.services import publish


def publish_lineup(
    member: Membership,
    proposal: Proposal,
    *,
    sheet: TeamSheet | None = None,
    reason: str = Revision.Reason.MADE,
    resting: Sequence[Player] = (),
    is_repeatable: bool = False,
    alternatives: Sequence[stored.Alternative] = (),
) -> Revision:
    """`resting` sit on the bench without having been candidates. A repeatable line-up is one that the same
    players would get again, so it is compared with the last one of theirs. `alternatives` are an earlier search's."""
    planner, lineup = proposal.planner, proposal.lineup
    seats = [
        Seat(player=planner.players[seat.key], team=side, role=seat.role, score=seat.score)
        for side, team in enumerate(lineup.teams)
        for seat in team
    ]
    seats += [Seat(player=player) for player in (*(planner.players[key] for key in lineup.bench), *resting)]
    player_ids = [seat.player.pk for seat in seats]
    numbers = {str(player_id): number for number, player_id in enumerate(player_ids)}
    profiles = Profile.objects.in_bulk([player.pk for player in planner.players.values()])

    inputs = inputs_to_store(proposal, numbers, any(profile.is_provisional for profile in profiles.values()))
    outcome = outcome_to_store(proposal, numbers)
    outcome.alternatives += alternatives
    lobby = lobby_digest(player_ids) if is_repeatable else ""
    if lobby and (earlier := Revision.objects.filter(lobby=lobby).order_by("pk").last()):
        outcome.earlier_sheet, outcome.earlier_revision = earlier.sheet_id, earlier.number
        outcome.changes = changes_since(earlier, inputs, player_ids)

    return publish(
        member,
        sheet or TeamSheet(league=member.league, kind=TeamSheet.Kind.LINEUP),
        seats,
        reason=reason,
        lobby=lobby,
        team_names=stored.TEAM_NAMES,
        odds=proposal.odds,
        inputs=stored.as_json(inputs),
        outcome=stored.as_json(outcome),
        report=write_report(proposal, profiles),
    )


def lobby_digest(player_ids: Iterable[int]) -> str:
    return digest(str(sorted(player_ids)))


def inputs_to_store(proposal: Proposal, numbers: dict[str, int], is_provisional: bool) -> stored.Inputs:
    def in_seats(groups: Sequence[Collection[str]]) -> list[list[int]]:
        return sorted(sorted(numbers[key] for key in group if key in numbers) for group in groups)

    planner = proposal.planner
    return stored.Inputs(
        model=planner.model.name,
        facts=[replace(planner.facts[key], key=str(numbers[key])) for key in numbers if key in planner.facts],
        locks={numbers[key]: role for key, role in planner.lobby.locks.items()},
        together=in_seats(planner.lobby.together),
        apart=in_seats(planner.lobby.apart),
        is_provisional=is_provisional,
    )


def outcome_to_store(proposal: Proposal, numbers: dict[str, int]) -> stored.Outcome:
    def in_seats(compromise: Compromise) -> stored.Compromise:
        seats = [numbers[key] for key in compromise.keys if key in numbers]
        if compromise.kind == "together" and len(seats) < len(compromise.keys):
            return stored.Compromise(compromise.kind, seats, None, "lobbies")
        return stored.Compromise(compromise.kind, seats, compromise.role, proposal.causes.get(compromise))

    planner, lineup, search = proposal.planner, proposal.lineup, proposal.search
    [other_model] = (model for model in MODELS.values() if model is not planner.model)
    other_view = planner.seen_by(other_model, lineup)
    return stored.Outcome(
        totals=lineup.totals,
        spreads=lineup.spreads,
        objective=lineup.objective,
        parts=list(lineup.parts),
        seat_kinds=[seat.kind for team in lineup.teams for seat in team],
        compromises=[in_seats(each) for each in lineup.compromises],
        second_opinion=stored.SecondOpinion(other_model.name, other_view.totals, other_view.objective),
        valid_count=search.valid_count if search else None,
        alternatives=[
            stored.Alternative(
                [numbers[key] for team in each.seating for key in team], each.objective, each.gap, planner.odds(each)
            )
            for each in (search.alternatives if search else ())
        ],
    )
