from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Q, QuerySet

from rosters.models import League, Player, Roster, Rule

MAX_RULES = 200
MAX_RULE_PLAYERS = 100
MAX_PINNED_TEAM = 2500
PAIRINGS = (Rule.Kind.TOGETHER, Rule.Kind.APART)


def rules_for(league: League, roster: Roster | None = None) -> list[Rule]:
    """The rules of a draw: the league's own and the roster's, each with `player_ids` and `players` loaded."""
    return list(_in_force(league, roster).prefetch_related("players"))


def kinds_of_rule(league: League) -> list[Rule.Kind]:
    return list(PAIRINGS if league.is_lol else Rule.Kind)


@transaction.atomic
def add_rule(
    league: League,
    kind: str,
    players: Iterable[Player],
    roster: Roster | None = None,
    team: int | None = None,
    tag: str = "",
) -> Rule:
    """`team` is an index from 0. A rule that is already there is returned, not doubled."""
    league.lock()
    ids = tuple(sorted({player.pk for player in players}))
    rule = Rule(league=league, roster=roster, kind=kind, team=team, tag=" ".join(tag.lower().lstrip("# ").split()))
    rule.clean_fields(exclude=["league", "roster"])
    _check_scope(rule)
    check_shape(rule, len(ids))
    alike = league.rules.filter(roster=roster, kind=kind, team=team, tag=rule.tag)
    for known in (alike.filter(players=ids[0]) if ids else alike).prefetch_related("players"):
        if known.player_ids == ids:
            return known
    _require_room(league, roster)
    rule.save()
    rule.players.add(*ids)
    league.touch()
    return rule


@transaction.atomic
def delete_rule(rule: Rule) -> None:
    rule.delete()
    rule.league.touch()


def drop_hollow_rules(league: League) -> None:
    """Delete the rules that have too few players left to mean anything."""
    hollow = Q(kind__in=PAIRINGS, size__lt=2) | Q(kind=Rule.Kind.PIN, size=0)
    league.rules.annotate(size=Count("players")).filter(hollow).delete()


def _in_force(league: League, roster: Roster | None) -> QuerySet[Rule]:
    return league.rules.filter(Q(roster=None) | Q(roster=roster))


def _check_scope(rule: Rule) -> None:
    if rule.kind not in kinds_of_rule(rule.league):
        raise ValidationError({"kind": "Line-ups can keep players together or apart."})
    if rule.roster and rule.league.is_lol:
        raise ValidationError({"roster": "Rules for line-ups hold for the whole league."})


def check_shape(rule: Rule, size: int) -> None:
    is_pin, is_spread = rule.kind == Rule.Kind.PIN, rule.kind == Rule.Kind.SPREAD
    faults = [
        ("players", rule.kind in PAIRINGS and size < 2, "Choose two or more players."),
        ("players", is_pin and not size, "Choose who to pin."),
        ("players", is_spread and size > 0, "A tag is spread over whoever has it, so choose no players."),
        ("players", size > MAX_RULE_PLAYERS, f"A rule names {MAX_RULE_PLAYERS} players at most."),
        ("team", is_pin and rule.team is None, "Choose the team."),
        ("team", not is_pin and rule.team is not None, "Only a pin names a team."),
        ("team", (rule.team or 0) >= MAX_PINNED_TEAM, f"No draw has more than {MAX_PINNED_TEAM:,} teams."),
        ("tag", is_spread and not rule.tag, "Choose the tag to spread."),
        ("tag", not is_spread and bool(rule.tag), "Only a spread names a tag."),
    ]
    if found := {field: message for field, is_fault, message in faults if is_fault}:
        raise ValidationError(found)


def _require_room(league: League, roster: Roster | None) -> None:
    """A league-wide rule joins every roster's, so the fullest roster decides."""
    fullest = roster or league.rosters.annotate(size=Count("rules")).order_by("-size").first()
    if _in_force(league, fullest).count() >= MAX_RULES:
        raise ValidationError(f"A draw can have {MAX_RULES} rules at most. Delete one first.")
