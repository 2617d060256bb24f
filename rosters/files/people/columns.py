"""The third step: what each column is taken for, going by its heading and its cells."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rosters.files import words
from rosters.files.grid import Row
from rosters.files.people.contents import Contents, role_of
from rosters.files.people.draft import Draft
from rosters.files.people.headings import MAX_COLUMNS, Heading, read_heading
from rosters.files.people.typed import status_of
from rosters.files.person import EXPORTED_RATING_HEADING, MAX_TAGS, Column, Meaning
from rosters.files.problems import ReadError, quoted
from rosters.files.ratings import LABELLED

NAME_PARTS = {Meaning.NAME, Meaning.FIRST_NAME, Meaning.LAST_NAME}
ONLY_ONE = {Meaning.NAME, Meaning.RATING, Meaning.STATUS, Meaning.DISCORD_ID, Meaning.MAIN_ROLE, Meaning.RANK}
BY_HEADING_ALONE = {
    "tags": Meaning.TAGS,
    "position": Meaning.TAGS,
    "group": Meaning.TAGS,
    "riot_ids": Meaning.RIOT_IDS,
    "discord_id": Meaning.DISCORD_ID,
    "main_role": Meaning.MAIN_ROLE,
    "rank": Meaning.RANK,
}
IDS = ("username", "id", "row_number")
NEVER_KEPT = {*IDS, "name", "person", "first_name", "last_name", "joined_at", "time", "private", "discord_id"}
LAST_SCHOOL_YEAR = 13
MAX_NAMED_IN_A_NOTE = 12


@dataclass
class _Guess:
    number: int
    text: str
    heading: Heading
    contents: Contents
    meaning: Meaning | None = None

    @property
    def label(self) -> str:
        return quoted(self.text) if self.text else str(self.number)


def find_meanings(header: Row | None, rows: Sequence[Row], draft: Draft, told: Mapping[str, str]) -> list[Column]:
    """`told` gives meanings by heading or number, and the rest are guessed."""
    texts = header.cells if header else [""] * max(len(row.cells) for row in rows)
    if len(texts) > MAX_COLUMNS:
        raise ReadError.because(f"The table has more than the limit of {MAX_COLUMNS} columns.")
    guesses = [_Guess(index + 1, text, read_heading(text), Contents(rows, index)) for index, text in enumerate(texts)]
    line = header.line if header else None
    for guess in guesses:
        if guess.text.casefold() == EXPORTED_RATING_HEADING:
            guess.meaning = Meaning.EXPORTED_RATING
    for key, meaning in told.items():
        _told(guesses, str(key)).meaning = _meaning(meaning)
    told_parts = NAME_PARTS & {guess.meaning for guess in guesses}
    if Meaning.NAME not in told_parts and not _find_named(guesses, told_parts) and not told_parts:
        _find_unnamed(guesses, draft, line)
    if not any(guess.meaning is Meaning.RATING for guess in guesses):
        _find_rating(guesses, draft, line)
    open_guesses = sorted(_open(guesses), key=_turn)
    for guess in open_guesses:
        guess.meaning = _other_meaning(guess, [each.meaning for each in guesses], draft.lol)
    _note_the_rest(guesses, sorted(open_guesses, key=lambda guess: guess.number), draft, line)
    return [
        Column(guess.number, guess.text, guess.meaning or Meaning.UNUSED, next(iter(guess.contents.cells), ""))
        for guess in guesses
    ]


def is_table(rows: Sequence[Row], separator: str) -> bool:
    """Whether rows with no header are in columns, as from a spreadsheet, rather than typed one by one."""
    width = len(rows[0].cells)
    if len(rows) < 2 or width > MAX_COLUMNS or any(len(row.cells) != width or len(row.filled) < 2 for row in rows):
        return False
    columns = [Contents(rows, index) for index in range(width)]
    if not 0 < sum(column.is_names for column in columns) < max(3, width):
        return False
    if separator == "\t":
        return not any(column.mostly(lambda cell: "#" in cell[1:] and cell[0] != "#") for column in columns)
    return width > 2 and any(column.is_contact_or_time or column.says("genders") for column in columns)


def _turn(guess: _Guess) -> tuple[bool, ...]:
    """Of two columns that could have one meaning, the earlier in this order gets it."""
    is_former = words.which_within(guess.text, "former") is not None
    return is_former, not guess.heading.exact, guess.heading.topic != "main_role"


def _told(guesses: Sequence[_Guess], key: str) -> _Guess:
    by_number = (guess for guess in guesses if str(guess.number) == key)
    by_heading = (guess for guess in guesses if guess.text.casefold() == key.strip().casefold())
    if guess := next(by_number, None) or next(by_heading, None):
        return guess
    raise ReadError.because(f"There is no column {quoted(key)}. Give a heading, or a number up to {len(guesses)}.")


def _meaning(text: str) -> Meaning:
    try:
        return Meaning(text)
    except ValueError:
        raise ReadError.because(f"A column cannot be {quoted(str(text))}. Choose from {', '.join(Meaning)}.") from None


def _open(guesses: Sequence[_Guess], *topics: str) -> list[_Guess]:
    """The columns with no meaning yet. Given topics, only theirs, and the likeliest first."""
    found = [guess for guess in guesses if guess.meaning is None and (not topics or guess.heading.topic in topics)]
    if topics:
        found.sort(key=lambda guess: (not guess.heading.exact, topics.index(guess.heading.topic), guess.heading.place))
    return found


def _find_named(guesses: Sequence[_Guess], told: Collection[Meaning | None]) -> bool:
    """Take the columns whose headings say "name", or a part of one."""

    def best(*topics: str) -> _Guess | None:
        filled = [guess for guess in _open(guesses, *topics) if guess.contents.cells]
        filled = [guess for guess in filled if guess.heading.exact or not guess.contents.is_numbers]
        return max(filled, key=lambda guess: guess.contents.fitness_for_names, default=None)

    whole, first, last = best("name", "person"), best("first_name"), best("last_name")
    is_anonymous = whole and {cell.casefold() for cell in whole.contents.cells} == {"anonymous"}
    first, last = (None if Meaning.FIRST_NAME in told else first), (None if Meaning.LAST_NAME in told else last)
    if is_anonymous or bool(first) + bool(last) + len(told) > 1:
        whole = None
    for guess, meaning in ((whole, Meaning.NAME), (first, Meaning.FIRST_NAME), (last, Meaning.LAST_NAME)):
        if guess:
            guess.meaning = meaning
    if last:
        for guess in _open(guesses, "name_prefix", "second_last_name"):
            guess.meaning = Meaning.LAST_NAME
    return bool(whole or first or last)


def _find_unnamed(guesses: Sequence[_Guess], draft: Draft, line: int | None) -> None:
    """With no such heading: the first column of names, or else whatever tells the rows apart."""
    if any(guess.heading.topic == "riot_ids" for guess in _open(guesses)):
        return
    unknown = [guess for guess in _open(guesses) if guess.heading.topic is None]
    ids = [guess for guess in _open(guesses, "username", "id") if guess.contents.is_varied]
    names = [guess for guess in unknown if guess.contents.is_names]
    if ids:  # Names would stand beside the ids, and not among the answers further on.
        answers = (each.number for each in guesses if each.heading.topic not in (*NEVER_KEPT, "riot_ids"))
        first_answer = next(answers, 0)
        names = [guess for guess in names if guess.number == first_answer and len(guess.text.split()) < 2]
    elif line:  # Among a form's answers, names are likeliest to have two words.
        names.sort(key=lambda guess: not guess.contents.mostly(lambda cell: " " in cell and cell.istitle()))
    addresses = [guess for guess in _open(guesses) if guess.contents.mostly(lambda cell: "@" in cell)]
    others = [guess for guess in unknown if guess.contents.cells and not guess.contents.is_contact_or_time]
    found = next(iter(names or ids or addresses or others or _open(guesses, "row_number")), None)
    if found is None:
        raise ReadError.because("No column holds names. Call one Name.", line)
    found.meaning = Meaning.NAME
    if line:
        draft.note(line, f"No heading says “Name”, so the names were taken from the column {found.label}.")
    elif (beside := next((guess for guess in names if guess.number == found.number + 1), None)) is not None:
        found.meaning, beside.meaning = Meaning.FIRST_NAME, Meaning.LAST_NAME
        draft.note(line, f"The columns {found.label} and {beside.label} were read as whole names.")


def _find_rating(guesses: Sequence[_Guess], draft: Draft, line: int | None) -> None:
    headed = [guess for guess in _open(guesses, "rating", "level", "grade") if _may_rate(guess)]
    headed.sort(key=lambda guess: (not guess.heading.exact, not words.which_within(guess.text, "final")))
    numbers = [guess for guess in _open(guesses) if guess.heading.topic is None and guess.contents.is_numbers]
    if line and all(guess.heading.topic is None for guess in guesses):
        line = None  # A header in an unknown language says no more than none.
    if line:
        numbers = [guess for guess in numbers if guess.contents.mostly(lambda cell: not cell[-1].isdecimal())]
    else:
        name = next((guess.number for guess in guesses if guess.meaning in NAME_PARTS), 0)
        after = [guess for guess in numbers if guess.number > name and not guess.contents.mostly(_is_long)]
        numbers = after or [guess for guess in numbers if not guess.contents.is_ids]
    if found := next(iter(headed or numbers), None):
        found.meaning = Meaning.RATING
        is_plain = found.heading.exact if found.text else found is guesses[-1]
        if not is_plain:
            draft.note(line, f"The ratings were taken from the column {found.label}.")


def _is_long(cell: str) -> bool:
    return len(cell) > 5 and cell.isdecimal()


def _may_rate(guess: _Guess) -> bool:
    contents = guess.contents
    if contents.mostly(LABELLED.fullmatch):
        return True
    if guess.heading[:2] == ("rating", True):
        return not contents.is_ranks and (contents.is_numbers or len(contents.cells) < 3 or not contents.is_categories)
    if guess.heading[:2] == ("grade", True):  # It is also a year at school.
        return contents.is_numbers and not all(c.isdecimal() and int(c) <= LAST_SCHOOL_YEAR for c in contents.cells)
    return contents.is_numbers


def _other_meaning(guess: _Guess, taken: Sequence[Meaning | None], lol: bool) -> Meaning:
    topic, contents = guess.heading.topic, guess.contents
    meaning = _league_meaning(guess, taken) if lol else None
    if meaning is None and (guess.heading.exact or topic == "riot_ids"):
        meaning = BY_HEADING_ALONE.get(topic or "")
    if topic == "status" and contents.mostly(status_of):
        meaning = Meaning.STATUS
    elif not meaning and _tells_staff(guess):
        meaning = Meaning.STAFF
    elif not guess.text and contents.is_tags:
        meaning = Meaning.TAGS
    if meaning and (meaning not in ONLY_ONE or meaning not in taken or topic == "division"):
        return meaning
    is_kept = contents.is_short if topic == "attribute" else contents.is_categories and not contents.is_numbers
    has_room = taken.count(Meaning.ATTRIBUTE) < MAX_TAGS
    return Meaning.ATTRIBUTE if is_kept and has_room and topic not in NEVER_KEPT else Meaning.UNUSED


def _tells_staff(guess: _Guess) -> bool:
    """Under another heading than Role, the column must have pupils and staff alike."""
    roles = set(map(role_of, guess.contents.cells))
    if guess.heading.topic == "role":
        return roles != {None} and not guess.contents.says("positions")
    return (
        guess.heading.topic in (None, "status")
        and roles == {"staff", "person"}
        and guess.contents.says("staff", "person")
    )


def _league_meaning(guess: _Guess, taken: Sequence[Meaning | None]) -> Meaning | None:
    if guess.heading.topic in ("tags", "group", "attribute"):
        return None
    if guess.contents.is_roles or guess.heading[:2] == ("other_roles", True):
        is_other = guess.heading.topic == "other_roles" or Meaning.MAIN_ROLE in taken
        return Meaning.OTHER_ROLES if is_other else Meaning.MAIN_ROLE
    if guess.contents.is_ranks or (guess.heading.topic == "division" and Meaning.RANK in taken):
        return Meaning.RANK
    if guess.heading.topic == "tagline":
        return Meaning.RIOT_IDS
    return Meaning.RIOT_IDS if guess.contents.mostly(lambda cell: "#" in cell[1:]) else None


def _note_the_rest(guesses: Sequence[_Guess], guessed: Sequence[_Guess], draft: Draft, line: int | None) -> None:
    unused = [guess for guess in guessed if guess.meaning is Meaning.UNUSED and guess.contents.cells]
    unused = [
        guess
        for guess in unused
        if not (guess.contents.counts_up and guess.contents.cells[0] == "1" and guess.number == 1)
    ]
    if unused:
        more = f" and {len(unused) - MAX_NAMED_IN_A_NOTE} more" if len(unused) > MAX_NAMED_IN_A_NOTE else ""
        labels = ", ".join(guess.label for guess in unused[:MAX_NAMED_IN_A_NOTE]) + more
        message = f"The columns {labels} were not used." if len(unused) > 1 else f"The column {labels} was not used."
        numbers = [guess for guess in unused if guess.contents.is_numbers and not guess.contents.is_ids]
        likely = [guess for guess in numbers if guess.heading.topic in (None, "grade")]
        likely = [guess for guess in likely if not words.which_within(guess.text, "row_number")]
        if likely and not any(guess.meaning is Meaning.RATING for guess in guesses):
            message += f" If {likely[0].label} holds the ratings, call it Rating."
        draft.note(line, message)
    for guess in guessed:
        if guess.meaning is Meaning.ATTRIBUTE:
            draft.note(line, f"The column {guess.label} was read as an attribute.")
