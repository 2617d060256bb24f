"""Loading players with what lists and pages show of them."""

from typing import Any

from django import forms
from django.db.models import Prefetch, QuerySet
from django_filters.filters import ChoiceFilter, NumberFilter
from django_filters.filterset import FilterSet
from drf_spectacular.utils import extend_schema_field

from riot_sync.history import counted_games
from riot_sync.models import Account, AccountLink, Participation, Profile
from rosters.models import Player, Role

MAX_NUMBER = 2**31 - 1
NEWEST_GAMES = 5


def with_accounts(players: QuerySet[Player]) -> QuerySet[Player]:
    """For lists, where `accounts_of` must not cost a query a player."""
    return players.prefetch_related(Prefetch("account_links", _links(), to_attr="loaded_links"))


def accounts_of(player: Player) -> list[Account]:
    links = player.loaded_links if hasattr(player, "loaded_links") else _links().filter(player=player)
    return [link.account for link in links]


def _links() -> QuerySet[AccountLink]:
    return AccountLink.objects.select_related("account").defer("account__latest_codes")


def profile_games(player: Player) -> QuerySet[Participation]:
    """The very games that the profile's numbers were made from, newest first."""
    profile = Profile.of(player)
    return counted_games(player, profile.queues, up_to=profile.archive_mark)


def newest_games(profile: Profile, accounts: list[Account]) -> list[Participation]:
    """The first few of `profile_games`."""
    games = counted_games([account.pk for account in accounts], profile.queues, up_to=profile.archive_mark)
    return list(games[:NEWEST_GAMES])


@extend_schema_field(int)
class WholeNumberFilter(NumberFilter):
    field_class = forms.IntegerField  # type: ignore[assignment]

    def __init__(self, **options: Any) -> None:
        super().__init__(max_value=MAX_NUMBER, **options)  # type: ignore[no-untyped-call]


class MatchFilter(FilterSet):
    role = ChoiceFilter(choices=Role.choices)
    champion = WholeNumberFilter(field_name="champion_id", min_value=0, help_text="A champion's id.")
    # Declared last, as nothing can be filtered once it has cut the list.
    last = WholeNumberFilter(method="newest", min_value=1, help_text="Only so many of the newest.")

    def newest(self, games: QuerySet[Participation], name: str, count: int) -> QuerySet[Participation]:
        return games[:count]
