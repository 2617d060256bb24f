from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from riot_sync.accounts import forget_untracked
from riot_sync.profiles import rebuild_profiles
from rosters.groups.services.rules import drop_hollow_rules
from rosters.models import Player
from rosters.tokens import link_token
from squads.profiles.relations import delete_personal_rows


@transaction.atomic
def erase_player(player: Player) -> None:
    """Remove all that is known of a player. Their seats in past games stay, as "Former player"."""
    league = player.league
    league.lock()
    had_accounts = player.account_links.exists()
    # A new stamp makes the games be read again, without their figures and votes.
    league.results.filter(
        Q(pk__in=player.appearances.values("result")) | Q(scoreboard__in=player.score_lines.values("scoreboard"))
    ).update(stamp=link_token())
    delete_personal_rows(player)
    # A fresh row over the old one blanks every column, those added later too.
    Player(pk=player.pk, league=league, name=Player.ERASED_NAME, is_erased=True, created_at=timezone.now()).save()
    drop_hollow_rules(league)
    if had_accounts:
        rebuild_profiles(league)  # other players' profiles count their games together
        forget_untracked()
    league.touch()
