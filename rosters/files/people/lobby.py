"""People by their Riot IDs: those left in the game's lobby at the end of its chat, or those in a list."""

import re
from collections.abc import Sequence
from itertools import islice

from rosters.files.cells import clean
from rosters.files.people.chat import Line
from rosters.files.people.draft import Draft, Entry
from rosters.files.people.league import rank_or_none, read_roles
from rosters.files.people.typed import read_typed
from rosters.files.person import Status
from rosters.files.problems import quoted
from rosters.files.ratings import is_rating
from rosters.files.riot_ids import LOBBY, Mention, RiotId, linked_ids, scan_line

MAX_DETAIL_WORDS = 8
MAX_IN_A_LINE = 100  # of lobby chat, which the game keeps far shorter
SPEECH = re.compile(r"(?:\[?\d\d?:\d\d(?::\d\d)?\]? )?[^:#\uff1a]{1,40}[:\uff1a]")


def is_lobby(lines: Sequence[Line]) -> bool:
    """Whether the game says that somebody has joined or left."""
    notices = (_first_mention(line) for line in lines if "\u2066" in line.raw or LOBBY.search(line.raw[:200]))
    return any(mention and (mention.is_joining or mention.is_leaving) for mention in notices)


def _first_mention(line: Line) -> Mention | None:
    return next(scan_line(line.raw), ("", None))[1]


def add_lobby(lines: Sequence[Line], draft: Draft) -> None:
    """The game's last word on somebody decides. What people say names nobody but the speaker."""
    present: dict[str, Entry] = {}
    by_name: dict[str, Entry] = {}
    for line in lines:
        mentions = _mentions(line, draft)
        if draft.leaves_out(line.number, line.raw, None if mentions else "chat"):
            continue
        for mention in mentions or [Mention(RiotId(line.text, ""))]:
            riot_id, name = mention.riot_id, clean(mention.riot_id.name).casefold()
            namesake = by_name.get(name)
            entry = present.get(riot_id.key) or (
                namesake if namesake and not (riot_id.tag and namesake.riot_ids) else None
            )
            if entry is None:
                draft.add(entry := Entry(line.number, clean(riot_id.name)))
            present[riot_id.key] = by_name[name] = entry
            entry.riot_ids = entry.riot_ids or ((str(riot_id),) if riot_id.tag else ())
            if mention.words and not mention.is_speech:
                entry.status = Status.OUT if mention.is_leaving else Status.PLAYING


def _mentions(line: Line, draft: Draft) -> list[Mention]:
    if draft.knows(line.text) and "#" not in line.text:
        return [Mention(RiotId(line.text, ""))]
    if (
        SPEECH.match(line.raw)
        and not linked_ids(line.raw)
        and not re.match(r"\[?\d\d?:\d\d(?::\d\d)?\]? [^:]*#", line.raw)
    ):
        return []
    pieces = [mention for _, mention in islice(scan_line(line.raw), MAX_IN_A_LINE)]
    return list(filter(None, pieces)) if pieces and pieces[0] else []


def listed_accounts(line: Line, draft: Draft) -> list[Entry] | None:
    """The people of a line that has Riot IDs, with any rank and roles. None for a line that has none."""
    if not (linked_ids(line.raw) or (draft.lol and "#" in line.text)):
        return None
    pieces = list(scan_line(line.raw))
    if not any(mention for _, mention in pieces):
        is_faulty = re.search(r"\S#", line.text) and not draft.knows(line.text)
        return [] if is_faulty and draft.leaves_out(line.number, line.raw, "a Riot ID that cannot be read") else None
    entries: list[Entry] = []
    for piece, mention in pieces:
        if mention:
            status = Status.OUT if mention.is_leaving else read_typed(mention.words and f"x {mention.words}").status
            entry = Entry(line.number, clean(mention.riot_id.name), status=status or line.status)
            entry.riot_ids, entry.roles = (str(mention.riot_id),), read_roles(line.label or piece.partition(":")[0])
            if entries and not entries[-1].riot_ids and "\t" in line.raw:  # A name and its ID, in two columns.
                entry.name = entries.pop().name
            entries.append(entry)
            if mention.words and not mention.is_speech:
                _take_details(entry, mention.words)
        elif "#" in piece[1:]:
            draft.note(line.number, f"{quoted(clean(piece))} is not a Riot ID and was left out.")
        elif not (entries and _take_details(entries[-1], clean(piece))) and any(map(str.isalpha, piece)):
            entries.append(
                Entry(
                    line.number,
                    clean(piece) if entries else line.text.partition(",")[0].partition("\t")[0],
                    status=line.status,
                )
            )
    return entries


def _take_details(entry: Entry, text: str) -> bool:
    """As in "Gold II mid/top"."""
    if text.startswith("#"):
        entry.tags.append(text)
        return True
    if is_rating(text):
        entry.rating = text
        return True
    parts = re.sub(r"[-–()|]", " ", text).split()
    for cut in range(len(parts) + 1 if len(parts) <= MAX_DETAIL_WORDS else 0):
        for rank, roles in ((parts[:cut], parts[cut:]), (parts[cut:], parts[:cut])):
            points, found = rank_or_none(" ".join(rank)), read_roles(" ".join(roles))
            if (points is not None or not rank) and (found or not roles):
                entry.rank_points, entry.roles = entry.rank_points if points is None else points, entry.roles + found
                return True
    return False
