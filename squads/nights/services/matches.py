"""An evening of three or more teams, which keep their bibs and take turns to play."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError

from rosters.models import Membership
from squads.draws.revisions import split_of
from squads.models import Night, Result, Seat
from squads.nights.evening import Evening
from squads.nights.formats.draws import Draws
from squads.nights.matches import Matches
from squads.nights.services.changing import changing
from squads.results.checks import Scores
from squads.results.services.recording import record_on_sheet


def record_match(
    member: Membership,
    night: Night,
    winner: int | None,
    *,
    scores: Scores = None,
    teams: Sequence[int] | None = None,
    seen: str | None = None,
) -> Result:
    """A further match, by default between the teams that are on. `winner` is a team's index, or None for a tie."""
    with changing(member, night, seen):
        follow_attendance(member, night)  # Erasing or merging a player takes them out of a night without a word.
        evening = Evening(night)
        if (kept := evening.kept_teams) is None:
            raise ValidationError("Only an evening of three or more teams has matches. Record this game on its teams.")
        if kept.roles.keys() - evening.present.keys():
            raise ValidationError(f"Too few players are here for {len(kept.teams)} teams.")
        matches, after = Matches(member, evening), max(kept.result_ids, default=0)
        return record_on_sheet(member, matches.revision, winner, teams=teams or matches.on, scores=scores, after=after)


def follow_attendance(member: Membership, night: Night) -> None:
    """Call under the lock. Leavers go out of teams that are kept and arrivals come in, as a new revision, so that
    earlier matches keep their players. Whoever was benched by hand stays there."""
    evening = Evening(night)
    if (kept := evening.kept_teams) is None:
        return
    [revision], playing = evening.revisions, evening.present.keys() - kept.bench
    if len(playing) < len(kept.teams):
        return
    maker = Draws(member, evening, len(evening.rounds))
    is_measured_right = maker.options(len(playing), len(kept.teams)).measure == split_of(revision).options.measure
    if playing != kept.roles.keys() or not is_measured_right:
        worn = Seat.objects.filter(revision__sheet=kept.sheet_id, player__in=playing - kept.roles.keys())
        seats = worn.order_by("revision_id").values_list("player", "team")
        bibs = {player: team for player, team in seats if team is not None}
        maker.mended(revision, playing, evening.players(kept.bench), bibs).publish()
