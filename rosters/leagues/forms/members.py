from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from rosters.common.seen import EditForm
from rosters.leagues.services.invitations import DEFAULT_DAYS
from rosters.leagues.services.members import free_players
from rosters.models import League, Membership, Player, Role


class PlayerSelect(forms.Select):
    # Django's own renders two more templates for each option, which shows with hundreds of players.
    template_name = "rosters/leagues/player_select.html"


class PlayerChoiceForm(forms.Form):
    """A form with an optional choice of player."""

    player_label: str
    nobody_label: str

    def __init__(self, players: QuerySet[Player], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choice = forms.ModelChoiceField(
            players, label=self.player_label, empty_label=self.nobody_label, required=False, widget=PlayerSelect
        )
        self.fields = {"player": choice, **self.fields}


class InvitationForm(PlayerChoiceForm):
    player_label, nobody_label = "For", "Anyone"

    days = forms.TypedChoiceField(
        label="Works for",
        choices=[(1, "A day"), (DEFAULT_DAYS, "A week"), (30, "30 days"), (0, "Until revoked")],
        coerce=int,
        initial=DEFAULT_DAYS,
    )

    def __init__(self, league: League, *args: Any) -> None:
        super().__init__(free_players(league), *args)


class ClaimForm(PlayerChoiceForm):
    player_label, nobody_label = "I am", "Choose a player"

    name = forms.CharField(label="Not on the list? Your name", max_length=80, required=False)
    riot_id = forms.CharField(
        label="Your Riot ID",
        max_length=100,
        required=False,
        help_text="Your games and rank come from it. Leave it empty if your player has it already.",
        widget=forms.TextInput({"placeholder": "Name#TAG"}),
    )
    main_role = forms.ChoiceField(choices=[("", "The most played"), *Role.choices], required=False)
    offered_roles = forms.MultipleChoiceField(
        label="Will also play", choices=Role.choices, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, league: League, *args: Any) -> None:
        super().__init__(players := free_players(league), *args)
        if not league.is_lol:
            del self.fields["riot_id"], self.fields["main_role"], self.fields["offered_roles"]
        if not players.exists():
            del self.fields["player"]
            self.fields["name"].label, self.fields["name"].required = "Your name", True


class MemberForm(PlayerChoiceForm, EditForm):
    player_label, nobody_label = "Plays as", "No player"

    level = forms.ChoiceField(
        choices=Membership.Level.choices,
        help_text="Members make teams and record results. Admins also manage the league. Only owners change levels.",
    )

    def __init__(self, actor: Membership, member: Membership, *args: Any) -> None:
        players = member.league.players.filter(Q(user=None) | Q(user=member.user))
        super().__init__(players, *args, initial={"player": member.player, "level": member.level})
        self.fields["level"].disabled = not actor.is_owner
