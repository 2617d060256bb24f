"""The two ways in which a night makes teams: line-ups with roles, and draws by rating."""

from typing import assert_never

from rosters.models import Membership
from squads.engine.lineups.lobby import PLAYERS
from squads.models import Revision, TeamSheet
from squads.nights.evening import Evening
from squads.nights.formats.base import Format
from squads.nights.formats.draws import Draws
from squads.nights.formats.lineups import LineUps


def next_format(member: Membership, evening: Evening) -> Format:
    has_roles = member.league.is_lol and len(evening.present) >= PLAYERS
    return (LineUps if has_roles else Draws)(member, evening, evening.next_number)


def format_of(member: Membership, evening: Evening, revision: Revision) -> Format:
    """The format of teams in the current round."""
    match kind := TeamSheet.Kind(revision.sheet.kind):
        case TeamSheet.Kind.LINEUP:
            return LineUps(member, evening, len(evening.rounds))
        case TeamSheet.Kind.DRAW:
            return Draws(member, evening, len(evening.rounds))
        case _:
            assert_never(kind)
