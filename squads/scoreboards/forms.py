from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from rosters.models import League, Membership, Player
from rosters.players.services.players import name_key
from squads.models import ScoreLine, TeamSheet
from squads.results.forms import time_field
from squads.scoreboards.display import Table
from squads.scoreboards.services.settling import Ruling

STRANGER, NEWCOMER = "stranger", "new"


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.Field):
    """An empty file is left to the reader, so that it does not spoil the others."""

    widget = FilesInput
    default_error_messages = {"required": "Choose a replay first."}


class UploadForm(forms.Form):
    file = FilesField()
    played_at = time_field("When were they played?", "A replay has no date: its line-up gives one, or else it is now.")
    add_players = forms.BooleanField(label="Add unknown Riot IDs as players", required=False)

    def __init__(self, league: League, *args: Any) -> None:
        super().__init__(*args)
        lineups = league.sheets.filter(kind=TeamSheet.Kind.LINEUP)
        self.fields["lineup"] = forms.ModelChoiceField(lineups, required=False)
        self.fields["night"] = forms.ModelChoiceField(league.nights.all(), required=False)

    def files_sent(self) -> list[UploadedFile]:
        return list(self.cleaned_data["file"])

    def options(self) -> dict[str, Any]:
        """The arguments of `add_games`."""
        return {name: value for name, value in self.cleaned_data.items() if name != "file"}


class SeatsForm(forms.Form):
    """A field for each unknown seat. Sent, it has one for every seat, so that an answer that came second is told so."""

    def __init__(self, member: Membership, table: Table, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.players = {str(player.pk): player for player in member.league.players.all()}
        seated = {row.line.player_id for row in table.rows} if data is None else set()
        free = [player for player in self.players.values() if player.pk not in seated]
        self.lines = {}
        for row in table.unknown if data is None else table.rows:
            name, line = f"seat-{row.line.pk}", row.line
            may_add = member.is_admin and "#" in line.riot_id
            others = [(STRANGER, "A stranger"), *[(NEWCOMER, "A new player")] * may_add]
            played = [table.teams[line.side].name, line.get_role_display(), row.champion.name]
            self.lines[name] = line
            self.fields[name] = forms.ChoiceField(
                label=line.riot_id or row.champion.name or "A seat",
                help_text=" · ".join(filter(None, played)),
                choices=[("", "Not sure yet"), *others, *((player.pk, player.name) for player in free)],
                initial=data is None and _likely(table, line, free),
                required=False,
            )

    def answers(self) -> dict[int, Player | None]:
        chosen = {self.lines[name].pk: value for name, value in self.cleaned_data.items()}
        return {pk: self.players.get(value) for pk, value in chosen.items() if value not in ("", NEWCOMER)}

    def newcomers(self) -> list[int]:
        return [self.lines[name].pk for name, value in self.cleaned_data.items() if value == NEWCOMER]


def _likely(table: Table, line: ScoreLine, free: list[Player]) -> int | None:
    """A player of that name, or else the one whom the line-up had in that seat."""
    if namesakes := [player for player in free if name_key(player.name) == name_key(line.riot_id.partition("#")[0])]:
        return namesakes[0].pk
    revision = table.scoreboard.result and table.scoreboard.result.revision
    seats = revision.teams[line.side] if revision and len(revision.teams) == 2 else []
    return next((seat.player_id for seat in seats if seat.role == line.role and seat.player in free), None)


class RulingForm(forms.Form):
    ruling = forms.ChoiceField(choices=Ruling.choices)
    seen = forms.CharField()
