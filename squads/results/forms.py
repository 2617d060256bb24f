from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import BigIntegerField, Q
from django.utils import timezone

from rosters.common.seen import EditForm
from rosters.files import ENCODINGS, Corrections
from rosters.files.results import MEANINGS
from rosters.models import League, Player
from rosters.players.forms.corrections import CorrectionsField
from squads.models import Result
from squads.results.checks import MAX_SCORE, Scores, leader
from squads.results.imports.plan import OnDifference
from squads.results.services.recording import side_names

TIE = "tie"


def time_field(label: str, help_text: str) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, help_text=help_text, required=False, widget=widget)


class OutcomeForm(forms.Form):
    """Cleans to `winner`, a side or None for a tie, and `scores`. Scores alone settle the winner."""

    winner = forms.ChoiceField(
        label="Who won?", choices=[(0, 0), (1, 1), (TIE, "Tie")], required=False, widget=forms.RadioSelect
    )
    score_a = forms.FloatField(min_value=0, max_value=MAX_SCORE, required=False)
    score_b = forms.FloatField(min_value=0, max_value=MAX_SCORE, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if (data["score_a"] is None) != (data["score_b"] is None):
            raise forms.ValidationError("Give both scores, or neither.")
        scores: Scores = None if data["score_a"] is None else (data["score_a"], data["score_b"])
        if data["winner"]:
            return {**data, "scores": scores, "winner": None if data["winner"] == TIE else int(data["winner"])}
        if scores is None:
            raise forms.ValidationError("Say who won, or give the score.")
        return {**data, "scores": scores, "winner": leader(scores)}


class SheetResultForm(OutcomeForm):
    """The result box. It says which revision and results were on the screen."""

    revision = forms.IntegerField(min_value=1)
    seen = forms.CharField(required=False)
    after = forms.IntegerField(min_value=0, max_value=BigIntegerField.MAX_BIGINT)
    team_a = forms.IntegerField()
    team_b = forms.IntegerField()


class GameForm(EditForm, OutcomeForm):
    """Enters a game by hand, or corrects the one given."""

    team_a = forms.TypedMultipleChoiceField(coerce=int, required=False)
    team_b = forms.TypedMultipleChoiceField(coerce=int, required=False)
    played_at = time_field("When was it played?", "If you leave it empty, it is now.")

    def __init__(self, data: Any, league: League, result: Result | None = None) -> None:
        super().__init__(data, initial=self.initial_of(result) if result else {})
        self.names = result.names if result else side_names(league)
        in_game = Q(pk__in=[player.pk for side in result.sides for player in side.players] if result else [])
        players = Player.with_erased.filter(Q(is_erased=False) | in_game, league=league).only("name")
        self.players = {player.pk: player for player in players}
        fields: dict[str, Any] = self.fields
        fields["team_a"].choices = fields["team_b"].choices = [(pk, each.name) for pk, each in self.players.items()]
        fields["score_a"].label, fields["score_b"].label = (f"{name} scored" for name in self.names)
        fields["winner"].choices = [*enumerate(self.names), *([] if result and result.lineup else [(TIE, "Tie")])]
        if result:
            fields["played_at"].help_text = "Games count in the order that they were played."

    @staticmethod
    def initial_of(result: Result) -> dict[str, Any]:
        team_a, team_b = ([player.pk for player in side.players] for side in result.sides)
        return {
            "team_a": team_a,
            "team_b": team_b,
            "winner": TIE if result.winner is None else result.winner,
            "score_a": None if result.score_a is None else f"{result.score_a:.15g}",
            "score_b": None if result.score_b is None else f"{result.score_b:.15g}",
            "played_at": timezone.localtime(result.played_at).replace(second=0, microsecond=0),
        }

    def seats(self) -> list[tuple[int, str, bool, bool]]:
        """Each player's id and name and whether they are ticked for each team, those in the game first."""
        on_a, on_b = ({str(pk) for pk in self[team].value() or ()} for team in ("team_a", "team_b"))
        seats = [(pk, player.name, str(pk) in on_a, str(pk) in on_b) for pk, player in self.players.items()]
        return sorted(seats, key=lambda seat: seat[2:], reverse=True)

    def game(self) -> dict[str, Any]:
        """The arguments of `record_game` and `correct`."""
        data = self.cleaned_data
        return {
            "teams": [[self.players[pk] for pk in data[team]] for team in ("team_a", "team_b")],
            "winner": data["winner"],
            "scores": data["scores"],
            # The field shows no seconds, which may be all that orders two games.
            "played_at": data["played_at"] if "played_at" in self.touched else None,
        }


class ImportForm(forms.Form):
    file = forms.FileField(label="CSV or .xlsx file")
    undated_at = time_field("Date for a file without dates", "Today, unless you choose. Its games keep their order.")
    encoding = forms.ChoiceField(label="Encoding, if the file is not Unicode", choices=ENCODINGS, required=False)
    on_difference = forms.ChoiceField(
        label="What should happen to these?",
        choices=OnDifference.choices,
        widget=forms.RadioSelect,
        required=False,
    )
    seen = forms.CharField(required=False)
    corrections = CorrectionsField()

    meanings = MEANINGS.items()

    @property
    def told(self) -> Mapping[str, str]:
        return dict(self.cleaned_data.get("corrections", Corrections()).columns)

    def options(self) -> dict[str, Any]:
        """The arguments of `import_results`."""
        data = self.cleaned_data
        options = {"encoding": data["encoding"] or None, "undated_at": data["undated_at"], "preview": not data["seen"]}
        options["columns"] = self.told
        if data["seen"]:
            options |= {"seen": data["seen"], "on_difference": data["on_difference"] or OnDifference.LEAVE}
        return options


class SeasonForm(EditForm):
    name = forms.CharField(max_length=60)
    starts_at = time_field("Start", "If you leave it empty, it is now.")
