"""What is left to do before a league is up and running, worked out from what is there."""

from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse

from riot_sync.keys import key_status
from rosters.models import League, User

KEY_ADVICE = (
    "Riot's development key is made in a minute, but Riot lets it expire after 24 hours because it is meant for "
    "trying things out. Start with one, and apply for a personal key, which lasts."
)
ADDRESS_ADVICE = (
    "Links work only on this computer until the site knows its public address. Put it behind an HTTPS proxy or "
    "tunnel, and start it again with the variable EVENSIDES_URL set to that address, such as https://teams.example.org."
)


@dataclass(frozen=True)
class Step:
    title: str
    advice: str
    is_done: bool
    url: str = ""  # Empty where this user cannot do the step on a page, or not yet.
    action: str = ""


def steps_for(user: User, league: League | None) -> list[Step]:
    """With no league yet, the steps are those of a League of Legends league, which needs the most."""

    def page(name: str) -> str:
        return reverse(name, args=[league.slug]) if league else ""

    is_lol = league is None or league.is_lol
    steps = [
        key_step(user) if is_lol and not (league and league.is_demo) else None,
        Step(
            "Create a league",
            "For League of Legends, or for any other game or group, which needs no key.",
            league is not None,
            reverse("new-league"),
            "New league",
        ),
        Step(
            "Add the players",
            "Paste Riot IDs, lobby chat or an op.gg link." if is_lol else "Paste or upload a list of names.",
            league is not None and league.players.exists(),
            page("manage-players"),
            "Add players",
        ),
        sync_step(league, page("sync")) if is_lol else None,
        Step("Give the site a public address", ADDRESS_ADVICE, bool(settings.PUBLIC_URL)),
        Step(
            "Invite the members",
            "Post one link in your group's chat. Members can see their stats, make teams and record results.",
            league is not None and (league.invitations.exists() or league.memberships.count() > 1),
            page("members"),
            "Invite people",
        ),
    ]
    return [step for step in steps if step]


def key_step(user: User) -> Step:
    is_working = key_status().is_working
    if user.is_superuser:
        return Step("Add a Riot key", KEY_ADVICE, is_working, reverse("riot-key"), "Add the key")
    return Step("Add a Riot key", "The site's admin has to enter one before any games can be fetched.", is_working)


def sync_step(league: League | None, url: str) -> Step:
    return Step(
        "Fetch their games",
        "The first sync starts by itself. The newest games come first, so you can make teams within minutes.",
        league is not None and league.account_links.filter(account__is_imported=True).exists(),
        url,
        "Watch the sync",
    )
