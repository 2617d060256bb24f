"""What each post says. A channel is outside the login: it gets no rating, score or Riot stat, and from a rated league
no odds either, since they would give the ratings away. A scoreboard's figures come only with their player's consent."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, assert_never

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from riot_sync.models import Profile
from rosters.common.links import public_url
from rosters.common.wording import counted, listed
from rosters.models import League
from squads.discord.app.credentials import current_app
from squads.discord.markup import bold, packed, plain
from squads.lineups.oracle.reading import verdict_text
from squads.models import Night, NightMessage, Post, Result, Seat, TeamSheet
from squads.nights.recap import recap_of
from squads.signup import wording as sign_up
from squads.signup.lists import SignUpList

MAX_MESSAGES = 8

Pieces = Iterator[str]


class Content(NamedTuple):
    title: str
    body: Pieces
    path: str


def messages_of(post: Post) -> list[str]:
    """Empty when there is nothing to say. A post that would flood the channel shrinks to its title and link."""
    league = post.webhook.league
    if _is_shown_by_the_app(post):
        return []
    title, body, path = _content_of(post, league)
    if not (pieces := list(body)):
        return []
    heading, url = f"{bold(title)} · {plain(league.name)}\n", public_url(path)
    link = url and f"<{url}>"
    messages = list(islice(packed([heading, *pieces, link]), MAX_MESSAGES + 1))
    if len(messages) > MAX_MESSAGES:
        return [f"{heading}There are too many names for Discord. They are all on the site. {link}".strip()]
    return messages


def _is_shown_by_the_app(post: Post) -> bool:
    """A night's own message has all its news but the reminder. Without a working bot, the webhook takes over."""
    if current_app() is None:
        return False
    messages = NightMessage.objects.filter(is_refused=False)
    if post.night_id:
        return post.kind != Post.Kind.REMINDER and messages.filter(night=post.night_id).exists()
    if post.sheet_id:
        return messages.filter(night__rounds__sheets=post.sheet_id).exists()
    return bool(post.result_id) and messages.filter(night__rounds__sheets__revisions__results=post.result_id).exists()


def _content_of(post: Post, league: League) -> Content:
    match kind := Post.Kind(post.kind):
        case Post.Kind.TEAMS:
            assert post.sheet
            title = "Changed teams" if post.is_update else "Teams"
            return Content(title, _teams(league, post.sheet), post.sheet.get_public_path())
        case Post.Kind.RESULT:
            assert post.result
            title = _result_title(post.result, post.is_update)
            return Content(title, _result(post.result, post.is_update), post.result.get_absolute_url())
        case Post.Kind.RECAP:
            assert post.night
            return Content("Yesterday's games", _recap(post.night), post.night.get_absolute_url())
        case Post.Kind.LIST | Post.Kind.REMINDER:
            assert post.night
            body = _sign_up(post.night, is_reminder=kind == Post.Kind.REMINDER)
            return Content(_sign_up_title(post, post.night), body, (post.night.plan or post.night).get_absolute_url())
        case Post.Kind.SYNC:
            return Content("Fresh stats", _sync_news(league), league.get_absolute_url())
        case Post.Kind.TEST:
            body = iter(["Evensides can post in this channel.\n"])
            return Content("Test", body, reverse("discord", args=[league.slug]))
        case _:
            assert_never(kind)


def _line(label: str, items: Iterable[str]) -> Pieces:
    """Nothing when there are no items."""
    if texts := [plain(item) for item in items]:
        yield f"{bold(label)}: "
        yield from (f"{text}, " for text in texts[:-1])
        yield f"{texts[-1]}\n"


def _alphabetical(names: Iterable[str]) -> list[str]:
    """The stored order may follow the ratings."""
    return sorted(names, key=str.casefold)


def _seated(seats: list[Seat]) -> list[str]:
    if all(seat.role for seat in seats):
        return [f"{seat.player.name} ({seat.get_role_display()})" for seat in seats]
    return _alphabetical(seat.player.name for seat in seats)


def _is_called_off(sheet: TeamSheet) -> bool:
    """Its game was skipped, or its night ended without it."""
    is_over = Q(is_skipped=True) | Q(night__state__in=[Night.State.CANCELLED, Night.State.FINISHED])
    return sheet.rounds.filter(is_over).exists() and not Result.objects.filter(revision__sheet=sheet).exists()


def _teams(league: League, sheet: TeamSheet) -> Pieces:
    if _is_called_off(sheet):
        return
    revision = sheet.latest
    for name, team in zip(revision.team_names, revision.teams, strict=True):
        yield from _line(name, _seated(team))
    yield from _line("Sitting out", _seated(revision.bench))
    if league.is_lol and (verdict := verdict_text(revision)):
        yield f"{plain(verdict)}\n"


def _result_title(result: Result, is_update: bool) -> str:
    if result.is_voided:
        return f"No longer counts: {result}"
    return f"Corrected: {result}" if is_update else str(result)


def _result(result: Result, is_update: bool) -> Pieces:
    if is_update or not result.is_voided:
        for side in Result.objects.with_players().get(pk=result.pk).sides:
            yield from _line(side.name, _alphabetical(player.name for player in side.players))


def _recap(night: Night) -> Pieces:
    recap = recap_of(night, with_strengths=night.league.is_lol)
    if night.state == Night.State.CANCELLED or not recap.games:
        return
    yield from _line(counted(len(recap.games), "game"), (game.headline for game in recap.games))
    for tally, names in sign_up.names_by_tally(recap):
        yield from _line(tally, names)
    if upset := recap.upset:
        yield from _line("The upset", [f"{upset.team_name} won game {upset.game} from odds of {upset.odds:.0%}"])
    for honour in recap.shareable_honours:
        yield from _line(honour.title, [f"{listed(honour.players)} ({honour.detail})"])
    yield from _line("On the rise", (riser.name for riser in recap.risers))


def _sign_up_title(post: Post, night: Night) -> str:
    if night.is_cancelled:
        return "Called off"
    return "Reminder" if post.kind == Post.Kind.REMINDER else "Moved" if post.is_update else "Who is in?"


def _sign_up(night: Night, *, is_reminder: bool) -> Pieces:
    if night.started_at or night.when < timezone.now() or (is_reminder and night.is_cancelled):
        return
    yield f"{plain(sign_up.when_and_where(night))}\n"
    if night.is_cancelled:
        return
    if night.note:
        yield f"{plain(night.note)}\n"
    listed = SignUpList(night)
    yield from _line(sign_up.headcount(listed), (each.name for each in listed.going))
    yield from _line("Waiting", (each.name for each in listed.waiting))
    yield from _line("Out", (each.name for each in listed.out))
    if is_reminder:
        yield from _line("No answer yet", sign_up.reminded_names(listed))


def _sync_news(league: League) -> Pieces:
    profiles = Profile.objects.filter(player__league=league).select_related("player").only("player", "changes_json")
    return _line("New games for", _alphabetical(profile.player.name for profile in profiles if profile.changes.games))
