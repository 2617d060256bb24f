"""What we show in Discord. Text is cut to Discord's limits here, and a layout that it would refuse is a fault."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import msgspec
from msgspec import Struct

from squads.discord.app.interactions import Interaction
from squads.discord.client import SUPPRESS_EMBEDS
from squads.discord.markup import length
from squads.sheets.chat import MAX_CHAT_LENGTH

PRIVATE = 1 << 6
MAX_ROWS = MAX_BUTTONS_A_ROW = 5
MAX_CHOICES = 25
MAX_PINGS = MAX_ID_LENGTH = 100
ACTION_ROW, LABEL = 1, 18

Json = dict[str, Any]


def clipped(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    kept = text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", errors="ignore")
    return kept.rstrip("\\") + "…"


class Style(IntEnum):
    PRIMARY = 1
    SECONDARY = 2
    SUCCESS = 3
    DANGER = 4
    LINK = 5


class Button(Struct, tag=2, omit_defaults=True):
    label: str
    style: Style
    custom_id: str = ""
    url: str = ""  # in place of `custom_id`, with Style.LINK
    disabled: bool = False

    def __post_init__(self) -> None:
        self.label = clipped(self.label, 80)


class Choice(Struct):
    label: str
    value: str

    def __post_init__(self) -> None:
        self.label = clipped(self.label, 100)


class Select(Struct, tag=3):
    custom_id: str
    placeholder: str
    options: list[Choice]
    max_values: int = 1

    def __post_init__(self) -> None:
        if not 0 < len(self.options) <= MAX_CHOICES:
            raise ValueError(f"A select has 1 to {MAX_CHOICES} choices.")


class TextInput(Struct, tag=4):
    custom_id: str
    max_length: int
    placeholder: str = ""
    required: bool = True
    style: int = 1  # one line


@dataclass(frozen=True)
class Message:
    """A new message. It pings only the Discord ids in `pings`, whatever its text says."""

    content: str
    rows: Sequence[Sequence[Button | Select]] = ()
    pings: Sequence[str] = ()
    is_private: bool = False

    def __post_init__(self) -> None:
        if len(self.rows) > MAX_ROWS or any(len(row) > MAX_BUTTONS_A_ROW for row in self.rows):
            raise ValueError(f"A message has {MAX_ROWS} rows of {MAX_BUTTONS_A_ROW} buttons at most.")
        if any(len(each.custom_id) > MAX_ID_LENGTH for row in self.rows for each in row):
            raise ValueError(f"A custom id has {MAX_ID_LENGTH} characters at most.")

    def as_edit(self) -> Json:
        pinged = {"users": list(dict.fromkeys(self.pings))[:MAX_PINGS]} if self.pings else {}
        return {
            "content": clipped(self.content, MAX_CHAT_LENGTH),
            "components": [
                {"type": ACTION_ROW, "components": msgspec.to_builtins(list(row))} for row in self.rows if row
            ],
            "allowed_mentions": {"parse": [], **pinged},
        }

    def as_new(self) -> Json:
        return {**self.as_edit(), "flags": SUPPRESS_EMBEDS | (PRIVATE if self.is_private else 0)}


@dataclass(frozen=True)
class Update:
    """Replaces the message whose button was tapped."""

    message: Message


@dataclass(frozen=True)
class Modal:
    custom_id: str
    title: str
    inputs: dict[str, TextInput]  # by label

    def as_json(self) -> Json:
        labels = [
            {"type": LABEL, "label": clipped(label, 45), "component": msgspec.to_builtins(field)}
            for label, field in self.inputs.items()
        ]
        return {"custom_id": self.custom_id, "title": clipped(self.title, 45), "components": labels}


@dataclass(frozen=True)
class Forward:
    """Answers as this other interaction would be answered."""

    interaction: Interaction


Reply = Message | Update | Modal | None  # None accepts a tap and shows nothing


def private(content: str, *rows: Sequence[Button | Select]) -> Message:
    return Message(content, rows, is_private=True)
