"""/teams: a quick draw in any server. It needs no league, and stores no list."""

import re
from collections.abc import Iterator

from django import forms
from django.core.exceptions import ValidationError

from rosters.common import once
from rosters.common.forms import cleaned
from rosters.files import PeopleList, read_people
from squads.discord.app.interactions import Interaction
from squads.discord.app.replies import Button, Message, Style, private
from squads.discord.app.routes import Command, Component, Option, OptionKind
from squads.discord.markup import bold, length, plain
from squads.draws.options import Options
from squads.draws.refusals import refusing
from squads.draws.splits import draw_split, entrants
from squads.draws.summaries import Summary, groups_of, summarise
from squads.sheets.chat import MAX_CHAT_LENGTH

MAX_LIST_LENGTH = MAX_CHAT_LENGTH
MOST = 100
MENTION = re.compile(r"<@!?[0-9]{1,20}>")
# Discord puts only a space between the people whom one picks with @.
BEFORE_A_MENTION = re.compile(rf"(?<=[^\s,;])\s*(?={MENTION.pattern})")
TOO_LONG = "Those teams would not fit in one Discord message. Split a list this long on the site."
POST = "post-teams"


class TeamsForm(forms.Form):
    names = forms.CharField(
        max_length=MAX_LIST_LENGTH, error_messages={"required": "List some names.", "max_length": TOO_LONG}
    )
    teams = forms.IntegerField(required=False)
    size = forms.IntegerField(required=False)


def teams(interaction: Interaction) -> Message:
    asked = cleaned(TeamsForm(interaction.fields))
    with refusing():
        found = read_people(BEFORE_A_MENTION.sub(", ", asked["names"]))
        people, reserves = entrants(found)
        if len(people) == 1:
            raise ValidationError("That reads as one person. Put commas between three or more names: Ann, Bo, Cy, Di.")
        options = Options(teams=asked["teams"] or (None if asked["size"] else 2), size=asked["size"])
        summary = summarise(draw_split(people, options, reserves=reserves))
    text = "\n".join(_lines(summary, found))
    if length(text) > MAX_CHAT_LENGTH:
        raise ValidationError(TOO_LONG)
    # Whoever sees a command's answer can open what was typed into the command. A button's answer has no such thing.
    if any(person.rating is not None for person in found.everyone):
        return private(text, [Button("Post without the ratings", Style.PRIMARY, POST)])
    return Message(text)


def post(interaction: Interaction) -> Message:
    shown = interaction.message
    assert shown
    if not once.is_first(f"discord teams {shown.id}"):
        raise ValidationError("Those teams are posted already.")
    return Message(shown.content)


def _lines(summary: Summary, found: PeopleList) -> Iterator[str]:
    """Names are sorted, since their order might follow the ratings."""
    for group in groups_of(summary):
        names = sorted((player["name"] for player in group["players"]), key=str.casefold)
        yield f"{bold(group['name'])}: {', '.join(map(_shown, names))}"
    if absent := [*(person.name for person in found.out), *(line.text for line in found.left_out)]:
        yield f"Left out: {', '.join(map(_shown, absent))}"


def _shown(name: str) -> str:
    return name if MENTION.fullmatch(name) else plain(name)


ROUTES = [
    Command(
        "teams",
        teams,
        "Split a list of people into fair teams",
        [
            Option(
                OptionKind.TEXT,
                "names",
                "With commas between them, and ratings if you like: Ann 7, Bo 5, Cy 6, Di 4",
                required=True,
                max_length=MAX_LIST_LENGTH,
            ),
            Option(OptionKind.INTEGER, "teams", "How many teams; two unless you say", min_value=2, max_value=MOST),
            Option(OptionKind.INTEGER, "size", "Or how many people to a team", min_value=1, max_value=MOST),
        ],
        writes=False,
    ),
    Component(POST, post),
]
