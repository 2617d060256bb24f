"""A line-up as REST clients get it. The stateless call's reply is the saved one's, less what needs a league."""

from typing import Any

from django.http import HttpRequest
from rest_framework import serializers

from rosters.common.links import public_url
from rosters.models import League, Player, Role
from squads.engine.lineups.lineup import LineUp
from squads.engine.lineups.search import Search
from squads.lineups.display import ShownLineUp
from squads.lineups.oracle.reading import read_report
from squads.lineups.oracle.serializers import SectionSerializer
from squads.lineups.stored import TEAM_NAMES, Outcome
from squads.models import Revision, Seat
from squads.sheets.replies import SheetSeatSerializer, SheetSerializer, sheet_reply


class NamedSerializer(serializers.Serializer):
    name = serializers.CharField()


class SeatedSerializer(NamedSerializer):
    role = serializers.ChoiceField(Role.choices)
    score = serializers.FloatField()
    autofill = serializers.BooleanField()
    kind = serializers.CharField(help_text="main, off-role, offered, autofill or guess.")


class SideSerializer(NamedSerializer):
    total = serializers.FloatField()
    average = serializers.FloatField(help_text="The mean of the five scores.")
    spread = serializers.FloatField(help_text="The standard deviation of the team's five scores.")
    players = SeatedSerializer(many=True, help_text="From top to support.")


class ObjectivePartSerializer(serializers.Serializer):
    name = serializers.CharField(source="label")
    value = serializers.FloatField(help_text="The part's figure, before it is weighed.")
    weight = serializers.FloatField(help_text="What `value` is multiplied by; negative for a cost.")


class CompromiseSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="lock, together, apart, refused or autofill.")
    players = serializers.ListField(child=serializers.CharField(), help_text="The names of those concerned.")
    role = serializers.CharField(allow_null=True)


class LineUpSerializer(serializers.Serializer):
    teams = SideSerializer(many=True)
    bench = NamedSerializer(many=True)
    substitutes = NamedSerializer(many=True)
    gap = serializers.FloatField(help_text="Between the two teams' totals.")
    objective = serializers.FloatField()
    objective_parts = ObjectivePartSerializer(many=True, help_text="The terms that `objective` is made of.")
    optimal = serializers.BooleanField(help_text="Whether the search proved that no line-up is better.")
    valid_lineups = serializers.IntegerField(
        allow_null=True, help_text="How many line-ups the rules allow; null if these teams were not searched for."
    )
    compromises = CompromiseSerializer(many=True)
    broken_rules = CompromiseSerializer(many=True)


class SavedNamedSerializer(SheetSeatSerializer, NamedSerializer):
    seat = serializers.IntegerField()


class SavedSeatedSerializer(SeatedSerializer, SavedNamedSerializer):  # type: ignore[misc]  # a narrower `role`
    pass


class SavedSideSerializer(SideSerializer):
    players = SavedSeatedSerializer(many=True)


class SavedCompromiseSerializer(CompromiseSerializer):
    text = serializers.CharField(help_text="The page's sentence, which gives a broken rule's reason.")


class AlternativeSerializer(serializers.Serializer):
    seats = serializers.ListField(
        child=serializers.IntegerField(), help_text="The present seats in their new order, as `revisions/` takes them."
    )
    objective = serializers.FloatField()
    gap = serializers.FloatField(help_text="Between the two teams' totals.")
    odds = serializers.FloatField()
    is_best = serializers.BooleanField(help_text="The search's own choice. Taking it undoes the changes by hand.")


class SecondOpinionSerializer(serializers.Serializer):
    model = serializers.ChoiceField(League.Scoring.choices)
    totals = serializers.ListField(child=serializers.FloatField(), help_text="Each team's total by that model.")
    objective = serializers.FloatField()


class ReportSerializer(serializers.Serializer):
    sections = SectionSerializer(many=True, help_text="Its parts, in reading order.")


class SavedLineUpSerializer(SheetSerializer, LineUpSerializer):
    created_at = serializers.DateTimeField()
    url = serializers.CharField(help_text="Shows names and roles to anyone, and everything to members.")
    model = serializers.ChoiceField(League.Scoring.choices)
    teams = SavedSideSerializer(many=True)
    bench = SavedNamedSerializer(many=True)
    substitutes = SavedNamedSerializer(many=True)
    compromises = SavedCompromiseSerializer(many=True)
    broken_rules = SavedCompromiseSerializer(many=True)
    odds = serializers.FloatField(help_text="The first team's chance of winning.")
    provisional = serializers.BooleanField(help_text="The first sync was still running.")
    other_model = SecondOpinionSerializer(help_text="The same teams as the other model sees them.")
    alternatives = AlternativeSerializer(many=True, help_text="Other good line-ups of the same players.")
    changes = serializers.ListField(child=serializers.CharField(), help_text="Why these players got new teams.")
    report = ReportSerializer(help_text="The match report.")


def searched_reply(search: Search) -> dict[str, Any]:
    lineup = search.best
    teams = [[seated(seat.key, seat.role, seat.score, seat.kind) for seat in team] for team in lineup.teams]
    compromises = [{"kind": each.kind, "players": each.keys, "role": each.role} for each in lineup.compromises]
    reply = common_reply(lineup, teams, compromises, search.valid_count)
    bench = [{"name": key} for key in lineup.bench]
    return LineUpSerializer({**reply, "bench": bench, "substitutes": bench}).data


def saved_reply(revision: Revision, viewer: Player | None, request: HttpRequest) -> dict[str, Any]:
    shown = ShownLineUp(revision)
    outcome = shown.outcome
    teams = [
        [
            identity(each.seat) | seated(each.seat.player.name, each.seat.role, each.seat.score, each.kind)
            for each in team
        ]
        for team in shown.teams
    ]
    compromises = [
        {"kind": each.kind, "players": shown.players(each.seats), "role": each.role, "text": text}
        for each, text in zip(outcome.compromises, shown.compromises, strict=True)
    ]
    reply = common_reply(outcome, teams, compromises, outcome.valid_count) | {
        "created_at": revision.created_at,
        "url": public_url(revision.sheet.get_public_path(), request),
        "model": shown.model,
        "substitutes": [identity(seat) for seat in revision.bench],
        "odds": revision.odds,
        "provisional": shown.is_provisional,
        "other_model": outcome.second_opinion,
        "alternatives": outcome.alternatives,
        "changes": shown.changes,
        "report": {"sections": read_report(revision, viewer)},
    }
    return SavedLineUpSerializer(sheet_reply(revision, reply, request), context={"request": request}).data


def common_reply(
    judged: LineUp | Outcome, teams: list[list[dict]], compromises: list[dict], valid_count: int | None
) -> dict[str, Any]:
    return {
        "teams": [
            {"name": name, "total": total, "average": total / len(players), "spread": spread, "players": players}
            for name, total, spread, players in zip(TEAM_NAMES, judged.totals, judged.spreads, teams, strict=True)
        ],
        "gap": abs(judged.totals[0] - judged.totals[1]),
        "objective": judged.objective,
        "objective_parts": judged.parts,
        "optimal": valid_count is not None,
        "valid_lineups": valid_count,
        "compromises": compromises,
        "broken_rules": [each for each in compromises if each["kind"] in {"together", "apart"}],
    }


def seated(name: str, role: str, score: float | None, kind: str) -> dict[str, Any]:
    return {"name": name, "role": role, "score": score, "kind": kind, "autofill": kind == "autofill"}


def identity(seat: Seat) -> dict[str, Any]:
    return {"id": seat.player_id, "name": seat.player.name, "seat": seat.number}
