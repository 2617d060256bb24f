"""Who is paired with whom, and why. Only a rule or a lock is ever given as a cause: the rest is balance and roles."""

from collections.abc import Iterator

from squads.engine.lineups.lobby import Lobby
from squads.lineups.oracle.findings import Finding, Heading
from squads.lineups.oracle.pair_remarks import on_duo
from squads.lineups.oracle.scouting import ROLE_WORDS, Scouted
from squads.lineups.oracle.writing import Remark, Writer
from squads.lineups.planning import Proposal

DUOS = {"bot lane": ("BOT", "SUPPORT"), "jungle and mid": ("JUNGLE", "MID")}
UNEVEN_TIERS, STRONGEST_BY_TIERS = 1.5, 1.0
BALANCED_ODDS = 0.05  # From even.
ASKED_FOR = 100.0  # The interest of a rule or a lock, which nothing else may crowd out.

Duo = tuple[Scouted, Scouted]


def write_pairings(writer: Writer, proposal: Proposal, ten: list[Scouted]) -> Iterator[Finding]:
    duos = {
        f"{a.team} {name}": (a, b)
        for name, (first, second) in DUOS.items()
        for a in ten
        for b in ten
        if (a.role, b.role, a.team) == (first, second, b.team)
    }
    lobby = proposal.planner.lobby
    if proposal.search:
        method = "pairing.bound_method" if lobby.locks or lobby.together or lobby.apart else "pairing.method"
        yield writer.paragraph(Heading.PAIRINGS, [Remark(method)])
    strongest = strongest_duo(list(duos.values())) if abs(proposal.odds - 0.5) <= BALANCED_ODDS else None
    for label, duo in duos.items():
        reasons = [*on_wishes(lobby, duo), *on_roles(duo), *on_strength(duo, duo == strongest)]
        remarks = writer.choose(reasons) + [writer.take(record) for record in on_duo(*duo)]
        yield writer.paragraph(Heading.PAIRINGS, remarks, label)


def strongest_duo(duos: list[Duo]) -> Duo | None:
    def strength(duo: Duo) -> float:
        return sum(player.strength for player in duo)

    *_, second, first = sorted(duos, key=strength)
    return first if strength(first) - strength(second) >= STRONGEST_BY_TIERS else None


def on_wishes(lobby: Lobby, duo: Duo) -> Iterator[Remark]:
    if any(all(player.seat.key in group for player in duo) for group in lobby.together):
        yield Remark("pairing.rule", ASKED_FOR, both=duo)
    locked = [player for player in duo if lobby.locks.get(player.seat.key) == player.role]
    if len(locked) == len(duo):
        yield Remark("pairing.both_locked", ASKED_FOR, both=duo)
    elif locked:
        a, b = duo if duo[0] in locked else duo[::-1]
        yield Remark("pairing.locked", ASKED_FOR, a=a, b=b, where=a.words.where)


def on_roles(duo: Duo) -> Iterator[Remark]:
    a, b = duo if duo[0].is_home else duo[::-1]
    if a.is_home and b.is_home:
        yield Remark("pairing.both_home", a=a, b=b, both=duo)
    elif a.is_home and b.usual_role:
        usual = ROLE_WORDS[b.usual_role]
        yield Remark("pairing.one_home", 1.3, a=a, b=b, where=a.words.where, usual=usual.noun, usual_where=usual.where)
    elif a.usual_role and b.usual_role:
        yield Remark("pairing.both_away", 1.5, a=a, b=b, both=duo)
    else:
        yield Remark("pairing.plain", 0.5, a=duo[0], b=duo[1], both=duo)


def on_strength(duo: Duo, is_strongest: bool) -> Iterator[Remark]:
    if not all(player.is_ranked for player in duo):
        return
    weaker, stronger = sorted(duo, key=lambda player: player.strength)
    if is_strongest:
        yield Remark("pairing.strongest", 1.5, both=duo)
    if stronger.strength - weaker.strength >= UNEVEN_TIERS and stronger.seat.score > weaker.seat.score:
        yield Remark("pairing.uneven", a=stronger, b=weaker)
