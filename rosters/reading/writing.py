"""Text that spreadsheets show as it is and that the readers take back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress

from rosters.ranks import rank_text
from rosters.reading.cells import clean, format_number, guard
from rosters.reading.game import Game
from rosters.reading.people import read_people
from rosters.reading.person import Person
from rosters.reading.problems import ReadError
from rosters.reading.table import SEPARATORS

BYTE_ORDER_MARK = "\ufeff"
NEEDS_QUOTES = re.compile(f'["{SEPARATORS}]')


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    """CSV for a spreadsheet. The byte order mark tells Excel that it is UTF-8, and no cell runs as a formula."""
    output = io.StringIO()
    for row in rows:
        cells = [_cell(value) for value in row]
        # Unquoted, "a;=b" would hold a formula for a spreadsheet that splits at semicolons.
        has_semicolon = any(";" in cell for cell in cells)
        csv.writer(output, quoting=csv.QUOTE_ALL if has_semicolon else csv.QUOTE_MINIMAL).writerow(cells)
    return BYTE_ORDER_MARK + output.getvalue()


def write_people(people: Iterable[Person]) -> str:
    """Names, ratings and tags as one would type them, under a header only where they would be misread without."""
    listed = tuple(Person(person.name, person.rating, person.tags) for person in people)
    text = "\n".join(_typed_line(filter(None, _person_cells(person))) for person in listed)
    with suppress(ReadError):
        if not listed or read_people(text).people == listed:
            return text
    return "\n".join(["Name, Rating, Tags", *(_typed_line(_person_cells(person)) for person in listed)])


def write_results(games: Iterable[Game]) -> str:
    header = ("game", "team", "player", "won", "rank", "date", "score")
    rows = [row for game in games for row in _result_rows(game)]
    # Ranks belong to League of Legends, so other games' files do not mention them.
    kept = [name != "rank" or any(row[place] for row in rows) for place, name in enumerate(header)]
    return write_csv([list(compress(row, kept)) for row in (header, *rows)])


def _result_rows(game: Game) -> Iterator[Sequence[object]]:
    for index, (label, players, score) in enumerate(game.teams):
        won = "tie" if game.winner is None else int(game.winner == index)
        for name, points in players:
            yield game.key, label, name, won, None if points is None else rank_text(points), game.played_at, score


def _cell(value: object) -> str:
    if isinstance(value, float | int) and not isinstance(value, bool):
        return format_number(value)
    return "" if value is None else guard(clean(str(value)))


def _person_cells(person: Person) -> Sequence[str]:
    return [_cell(person.name), _cell(person.rating), " ".join(f"#{tag}" for tag in person.tags)]


def _typed_line(cells: Iterable[str]) -> str:
    return ", ".join('"' + cell.replace('"', '""') + '"' if NEEDS_QUOTES.search(cell) else cell for cell in cells)
