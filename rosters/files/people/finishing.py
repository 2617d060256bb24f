"""What needs the whole list: ratings in one notation and on one scale, and a name of their own for everyone."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rosters.files.people.draft import Draft, Entry
from rosters.files.person import MAX_NAME_LENGTH, Column, PeopleList, Person, Status, checked_name, split_tags
from rosters.files.problems import AmbiguousNumberError, Note, ReadError, RowError, quoted
from rosters.files.ratings import Notation, without_scale


def finish(
    draft: Draft, columns: Sequence[Column], statuses: Mapping[str, str], *, number_repeats: bool, semicolons: bool
) -> PeopleList:
    entries = _one_for_each_account([entry for entry in draft.entries if _has_a_name(entry, draft)], draft)
    repeats = _number_repeats(entries, draft, kept=number_repeats)
    _correct_statuses(entries, statuses, draft)
    ratings = _ratings(entries, draft, semicolons)
    everyone = tuple(_person(entry, rating, draft) for entry, rating in zip(entries, ratings, strict=True))
    left_out = tuple(sorted(draft.left_out, key=lambda each: each.line))
    reading = PeopleList(
        everyone, left_out, tuple(columns), tuple(sorted(draft.notes, key=lambda note: note.line or 0))
    )
    if draft.problems or repeats:
        raise ReadError(draft.problems + repeats, reading=reading, has_repeated_names=bool(repeats))
    if not everyone:
        nobody = Note(None, "The list has nobody in it. Put one person on each line.")
        raise ReadError([nobody, *(line.note for line in left_out)], reading=reading)
    return reading


def _has_a_name(entry: Entry, draft: Draft) -> bool:
    try:
        checked_name(entry.name)
    except RowError as error:
        draft.problems.append(Note(entry.line, str(error)))
        return False
    return True


def _one_for_each_account(entries: Sequence[Entry], draft: Draft) -> list[Entry]:
    """Somebody known only by a Riot ID is listed once, and goes by the whole ID beside a namesake."""
    names: set[str] = set()
    accounts: set[str] = set()
    kept = []
    for entry in entries:
        account = entry.riot_ids[0].casefold() if entry.riot_ids else ""
        if " ".join(account.partition("#")[0].split()) == entry.name.casefold():
            if account in accounts:
                draft.note(entry.line, f"{quoted(entry.riot_ids[0])} is listed again, and was read once.")
                continue
            if entry.name.casefold() in names:
                entry.name = " ".join(entry.riot_ids[0].split())[:MAX_NAME_LENGTH]
        names.add(entry.name.casefold())
        accounts.add(account)
        kept.append(entry)
    return kept


def _number_repeats(entries: Sequence[Entry], draft: Draft, *, kept: bool) -> list[Note]:
    """Number each repeated name, and give the repeats that are refused. One who is out is in nobody's way."""
    taken = {entry.name.casefold() for entry in entries}
    first_lines: dict[str, int] = {}
    copies: Counter[str] = Counter()
    refused = []
    for entry in sorted(entries, key=lambda entry: entry.status is Status.OUT):
        name, key = entry.name, entry.name.casefold()
        if key not in first_lines:
            first_lines[key] = entry.line
            continue
        while entry.name.casefold() in taken:
            copies[key] += 1
            suffix = f" ({copies[key] + 1})"
            entry.name = name[: MAX_NAME_LENGTH - len(suffix)].rstrip() + suffix
        taken.add(entry.name.casefold())
        repeat = f"{quoted(name)} is also on line {first_lines[key]}."
        if kept or entry.status is Status.OUT:
            draft.note(entry.line, f"{repeat} This one is kept as {quoted(entry.name)}.")
        else:
            refused.append(Note(entry.line, f"{repeat} Remove one, or tell them apart."))
    return refused


def _correct_statuses(entries: Sequence[Entry], statuses: Mapping[str, str], draft: Draft) -> None:
    by_name = {entry.name.casefold(): entry for entry in entries}
    for name, status in statuses.items():
        if status not in list(Status):
            raise ReadError.because(f"Nobody can be {quoted(str(status))}. Choose from {', '.join(Status)}.")
        if entry := by_name.get(name.casefold()):
            entry.status = Status(status)
        else:
            draft.note(None, f"{quoted(name)} is not on the list, and so cannot be marked as {status}.")


def _ratings(entries: Sequence[Entry], draft: Draft, semicolons: bool) -> list[float | None]:
    """Where some are out of 5 and some out of 10, all of those are put on the larger scale."""
    numbers = {text: without_scale(text) for text in {entry.rating for entry in entries}}
    notation = Notation.of((number for number, _ in numbers.values()), semicolons=semicolons)
    scale = max((out_of or 0 for _, out_of in numbers.values()), default=0)
    ratings = []
    for entry in entries:
        (number, out_of), rating = numbers[entry.rating], None
        try:
            rating = notation.read(number)
        except AmbiguousNumberError as error:
            draft.doubt_rating(entry.line, str(error))
        except RowError as error:
            draft.note(entry.line, f"{error} {quoted(entry.name)} is unrated for now.")
        if rating and out_of and out_of != scale:
            rating = rating * scale / out_of
            draft.note(entry.line, f"{quoted(entry.rating)} was read as {rating:g} out of {scale}.")
        ratings.append(rating)
    return ratings


def _person(entry: Entry, rating: float | None, draft: Draft) -> Person:
    try:
        tags = split_tags(",".join(entry.tags)) if entry.tags else ()
    except RowError as error:
        tags = ()
        draft.note(entry.line, f"{error} These were left out.")
    main_role, *other_roles = dict.fromkeys(entry.roles or ("",))
    return Person(
        name=entry.name,
        rating=rating,
        tags=tags,
        line=entry.line,
        riot_ids=entry.riot_ids,
        discord_id=entry.discord_id,
        main_role=main_role,
        rank_points=entry.rank_points,
        other_roles=tuple(other_roles),
        attributes=entry.attributes,
        status=entry.status,
        has_exported_rating=entry.has_exported_rating,
    )
