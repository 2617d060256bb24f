"""What a chat is told. It is outside the login, so it gets names, answers and results, and no ratings."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from django.utils import timezone
from django.utils.dateformat import format as format_date

from rosters.common.wording import counted
from squads.models import Answer, Night
from squads.nights.recap import PlayerRecord, Recap
from squads.sheets.chat import for_chat
from squads.signup.lists import SignUpList

MOST_REMINDED = 40


def local_start(night: Night) -> datetime:
    """Where it is played. A phone that opens the link for the first time has not told us its own zone."""
    return timezone.localtime(night.starts_at or night.when, night.plan.zone if night.plan else None)


def when_text(night: Night) -> str:
    return format_date(local_start(night), "l j F, H:i T")


def when_and_where(night: Night) -> str:
    return " · ".join(filter(None, [when_text(night), night.place]))


def headcount(listed: SignUpList) -> str:
    going = f"{len(listed.going)} of {places} in" if (places := listed.night.capacity) else f"{len(listed.going)} in"
    return f"{going}, {len(listed.waiting)} waiting" if listed.waiting else going


def reminded_names(listed: SignUpList) -> list[str]:
    names = [name for _, name in listed.unanswered]
    more = len(names) - MOST_REMINDED
    return [*names[:MOST_REMINDED], f"and {more} more"] if more > 1 else names


def list_text(listed: SignUpList, link: str) -> str:
    night = listed.night
    lines = [night.league.name, when_and_where(night), *filter(None, [night.note]), ""]
    lines += [f"In ({len(listed.going)}/{night.capacity}):" if night.capacity else "In:", *_numbered(listed.going)]
    if listed.waiting:
        lines += ["", "Waiting list:", *_numbered(listed.waiting)]
    if listed.out:
        lines += ["", f"Out: {', '.join(each.name for each in listed.out)}"]
    return for_chat([*lines, ""], link and f"In or out? {link}")


def reminder_text(listed: SignUpList, link: str) -> str:
    lines = [listed.night.league.name, when_and_where(listed.night), headcount(listed)]
    if names := reminded_names(listed):
        lines += ["", f"No answer yet: {', '.join(names)}"]
    return for_chat([*lines, ""], link and f"In or out? {link}")


def recap_text(night: Night, recap: Recap, link: str) -> str:
    lines = [f"{night.league.name}, {format_date(local_start(night), 'l j F')}", ""]
    for table in recap.tables:
        lines += [*(f"{name}: {counted(row.points, 'point')}" for name, row in table), ""]
    lines += [*(f"Game {game.number}: {game.headline}" for game in recap.games), ""]
    lines += [f"{tally}: {', '.join(names)}" for tally, names in names_by_tally(recap)]
    return for_chat([*lines, ""], link)


def names_by_tally(recap: Recap) -> list[tuple[str, list[str]]]:
    return [(tally, [record.name for record in records]) for tally, records in groupby(recap.records, key=_tally)]


def _tally(record: PlayerRecord) -> str:
    return f"Won {record.wins}, lost {record.losses}" + (f", tied {record.ties}" if record.ties else "")


def _numbered(answers: list[Answer]) -> Iterator[str]:
    return (f"{number}. {each.name}" for number, each in enumerate(answers, 1))
