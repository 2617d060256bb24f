from typing import Any

from django import forms
from django.http import QueryDict

from rosters.common.seen import EditForm
from rosters.leagues.services.leagues import SETTINGS, foreign_settings
from rosters.models import League
from rosters.models.leagues import MAX_HISTORY_DEPTH, MIN_HISTORY_DEPTH, Queue

SENTENCES = {
    League.Kind.LOL: "Add Riot IDs, and get two teams with a player in every role.",
    League.Kind.RATED: "Five-a-side, a class, a workshop: rate people yourself and draw any number of teams.",
    League.Scoring.CALIBRATED: "Aims for even odds: rank leads, and it learns from your league's own results.",
    League.Scoring.CLASSIC: "Evens out a fixed score, a quarter from rank and the rest from recent stats.",
}


class ExplainedRadios(forms.RadioSelect):
    option_template_name = "rosters/leagues/explained_option.html"

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return super().create_option(name, value, *args, **kwargs) | {"sentence": SENTENCES[value]}


def explained_choice(label: str, options: type[League.Kind | League.Scoring]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=options.choices, initial=options.values[0], widget=ExplainedRadios)


class NewLeagueForm(forms.Form):
    name = forms.CharField(max_length=80)
    kind = explained_choice("What do you play?", League.Kind)


class LeagueSettingsForm(EditForm):
    name = forms.CharField(max_length=80, help_text="Links keep working when you change it.")
    model = explained_choice("How should teams be balanced?", League.Scoring)
    queues = forms.TypedMultipleChoiceField(
        label="Queues that count",
        choices=Queue.choices,
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one queue."},
    )
    history_depth = forms.IntegerField(
        label="Games to fetch for each account",
        min_value=MIN_HISTORY_DEPTH,
        max_value=MAX_HISTORY_DEPTH,
        help_text="More games give steadier profiles and a longer first sync.",
    )
    reads_tournament_games = forms.BooleanField(
        label="Record tournament-code games",
        required=False,
        help_text="The sync adds those in which most seats are this league’s players, with their scoreboards.",
    )
    ratings_visible = forms.BooleanField(
        label="Members see each other's ratings", required=False, help_text="Admins always see them."
    )
    draw_by_learned = forms.BooleanField(
        label="Draw by learned ratings",
        required=False,
        help_text="They start from your ratings and move with each recorded result.",
    )

    def __init__(self, league: League, data: QueryDict | None) -> None:
        super().__init__(data, initial={name: getattr(league, name) for name in SETTINGS})
        for name in foreign_settings(league):
            del self.fields[name]
