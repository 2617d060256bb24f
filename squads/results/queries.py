"""Picks out a league's games, for the history page and for REST alike."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict

from rosters.common.caching import per_league
from rosters.models import League
from squads.models import Result, Season
from squads.results.checks import EARLIEST
from squads.results.records import Record, league_records
from squads.results.services.recording import sheet_results
from squads.results.services.seasons import find_period, span
from squads.results.standings import games_of

LATEST = datetime(9000, 1, 1, tzinfo=UTC)  # Any later, and a change of zone could pass the last year that there is.
BAD_SINCE = "“since” takes a date such as 2026-03-01, or a time such as 2026-03-01T19:30:00Z."


class GameFilter(forms.Form):
    """Records count standing games only, so a player's list leaves out voided ones. Other lists keep them."""

    ids = forms.RegexField(
        r"^[0-9]{1,18}(,[0-9]{1,18})*\Z",
        max_length=20_000,
        required=False,
        error_messages={"invalid": "List the games' ids with commas between them."},
    )
    season = forms.IntegerField(required=False)
    since = forms.DateTimeField(
        required=False,
        input_formats=["%Y-%m-%d"],
        validators=[MinValueValidator(EARLIEST), MaxValueValidator(LATEST)],
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], BAD_SINCE),
    )

    def __init__(self, query: QueryDict, league: League) -> None:
        super().__init__(query)
        self.league = league
        for name in ("player", "with", "against"):
            self.fields[name] = forms.ModelChoiceField(
                league.players, required=False, error_messages={"invalid_choice": "This league has no such player."}
            )

    def clean_season(self) -> Season | None:
        pk = self.cleaned_data["season"]
        return None if pk is None else find_period(self.league, pk)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if (data.get("with") or data.get("against")) and not data.get("player"):
            raise forms.ValidationError("“with” and “against” need a player.")
        return data

    def record(self) -> Record | None:
        """The chosen player's record in the chosen games."""
        data = self.cleaned_data
        if not (player := data["player"]):
            return None
        records = league_records(self.league)
        record = records.of(player.pk).among(
            games_of(self.league, data["season"]) & records.between(data["since"], None)
        )
        if data["with"]:
            record = record.among(records.together(player.pk, data["with"].pk).played)
        if data["against"]:
            record = record.among(records.against(player.pk, data["against"].pk).played)
        return record

    def result_ids(self) -> Sequence[int]:
        """Newest first."""
        if (record := self.record()) is not None:
            ids = record.ids[::-1]
        elif not (self.cleaned_data["season"] or self.cleaned_data["since"]):
            ids = _newest_first(self.league)
        else:
            results = self.league.results.reverse()
            start, end = span(self.league, self.cleaned_data["season"])
            results = results.filter(played_at__gte=start) if start else results
            results = results.filter(played_at__gte=since) if (since := self.cleaned_data["since"]) else results
            ids = list((results.filter(played_at__lt=end) if end else results).values_list("pk", flat=True))
        if not self.cleaned_data["ids"]:
            return ids
        wanted = set(map(int, self.cleaned_data["ids"].split(",")))
        return [pk for pk in ids if pk in wanted]


@per_league
def _newest_first(league: League) -> list[int]:
    return list(league.results.reverse().values_list("pk", flat=True))


@per_league
def shown_results(league: League, sheet_id: int) -> Sequence[Result]:
    """`sheet_results`, for showing."""
    return sheet_results(sheet_id)


def load_results(league: League, ids: Sequence[int]) -> list[Result]:
    found = league.results.with_players().order_by().in_bulk(ids)
    return [found[pk] for pk in ids]
