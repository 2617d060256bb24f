"""The buttons under a night's message. Each names its night, and the version of it that the message showed.

A channel scrolls from its foot, so rows keep their place counted from the last: answers, then the host's buttons, then
winners. A button that has done its job stays there greyed out, and a second tap never lands on another that acts.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from rosters.common.links import public_url
from squads.discord.app.interactions import custom_id
from squads.discord.app.replies import MAX_ROWS, Button, Style
from squads.models import Night, Result, Revision, VoiceRooms
from squads.nights.evening import Evening
from squads.nights.matches import Matches

MOST_LOBBIES = MAX_ROWS - 2
TIE, SURE = "tie", "sure"

Row = list[Button]


class Tap(StrEnum):
    ANSWER = "night-answer"
    ATTEND = "night-attend"
    PINGS = "night-pings"
    START = "night-start"
    NEXT = "night-next"
    MEND = "night-mend"
    NEW_TEAMS = "night-new-teams"
    FINISH = "night-finish"
    WINNER = "night-winner"
    MATCH = "night-match"
    UNDO = "night-undo"
    TO_TEAMS = "night-to-teams"
    TO_LOBBY = "night-to-lobby"


def button(label: str, tap: Tap, *arguments: object, style: Style = Style.SECONDARY, is_on: bool = True) -> Button:
    return Button(label, style, custom_id(tap, *arguments), disabled=not is_on)


def ping_me(night: Night) -> Button:
    return button("Ping me", Tap.PINGS, night.league_id, "on")


def site_link(night: Night) -> Row:
    url = public_url(night.get_absolute_url())
    return [Button("Open the site", Style.LINK, url=url)] if url else []


def sign_up_rows(night: Night) -> list[Row]:
    start = button("Start", Tap.START, night.pk, night.time_stamp, style=Style.PRIMARY)
    return [[start], _answer_row(night, Tap.ANSWER, night.time_stamp)]


def evening_rows(evening: Evening, matches: Matches | None, results: Mapping[int, Result]) -> list[Row]:
    """`results` are by the id of their sheet."""
    if matches:
        winners = [_match_row(evening, matches)]
    else:
        winners = [
            _lobby_row(evening, revision, results.get(revision.sheet_id), number)
            for number, revision in enumerate(evening.revisions[:MOST_LOBBIES], 1)
        ]
    return [*winners, _host_row(evening, matches), _answer_row(evening.night, Tap.ATTEND)]


def _answer_row(night: Night, tap: Tap, *seen: str) -> Row:
    return [
        button("In", tap, night.pk, "in", *seen, style=Style.SUCCESS),
        button("Out", tap, night.pk, "out", *seen),
        ping_me(night),
        *site_link(night),
    ]


def _host_row(evening: Evening, matches: Matches | None) -> Row:
    night, seen = evening.night, (evening.night.pk, evening.version)
    is_due = len(matches.names) != night.team_count if matches else not evening.unplayed
    row = [button("Next game", Tap.NEXT, *seen, style=Style.PRIMARY, is_on=is_due)]
    if VoiceRooms.objects.filter(connection__league=night.league_id).exists():
        row += [
            button("Teams to voice", Tap.TO_TEAMS, *seen, is_on=len(evening.revisions) == 1),
            button("Back together", Tap.TO_LOBBY, night.pk),
        ]
    row.append(button("Finish", Tap.FINISH, *seen))
    if evening.short_handed and not matches:
        row.append(button("Mend the teams", Tap.MEND, *seen, style=Style.DANGER))
    return row


def _lobby_row(evening: Evening, revision: Revision, result: Result | None, number: int) -> Row:
    lobby = f"{number}: " if len(evening.revisions) > 1 else ""
    verdicts = _verdicts(evening, revision.team_names, (0, 1))
    row = [
        button(lobby + label, Tap.WINNER, evening.night.pk, revision.pk, winner, is_on=result is None)
        for winner, label in verdicts.items()
    ]
    if result:
        row[list(verdicts).index(TIE if result.winner is None else result.winner)].style = Style.SUCCESS
        row.append(button(f"{lobby}Undo", Tap.UNDO, result.pk, result.stamp))
    return row


def _match_row(evening: Evening, matches: Matches) -> Row:
    row = [
        button(label, Tap.MATCH, evening.night.pk, evening.version, *matches.on, winner)
        for winner, label in _verdicts(evening, matches.names, matches.on).items()
    ]
    return row + [button("Undo", Tap.UNDO, last.pk, last.stamp) for last in matches.results[-1:]]


def _verdicts(evening: Evening, names: Sequence[str], teams: Sequence[int]) -> dict[int | str, str]:
    first, second = teams
    tie: dict[int | str, str] = {} if evening.night.league.is_lol else {TIE: "Tie"}
    return {first: f"{names[first]} won", **tie, second: f"{names[second]} won"}
