"""Lists of people and of results, read from pasted text or files and written back. Needs no Django settings."""

from rosters.files.decoding import ENCODINGS
from rosters.files.game import Game, Seat, Team
from rosters.files.people import MAX_PEOPLE, MAX_PEOPLE_BYTES, read_people
from rosters.files.person import MAX_NAME_LENGTH, PeopleList, Person
from rosters.files.problems import Note, ReadError
from rosters.files.ratings import MAX_RATING
from rosters.files.results import MAX_RESULTS_BYTES, read_results
from rosters.files.writing import csv_field, csv_lines, write_csv, write_people

__all__ = [
    "ENCODINGS",
    "MAX_NAME_LENGTH",
    "MAX_PEOPLE",
    "MAX_PEOPLE_BYTES",
    "MAX_RATING",
    "MAX_RESULTS_BYTES",
    "Game",
    "Note",
    "PeopleList",
    "Person",
    "ReadError",
    "Seat",
    "Team",
    "csv_field",
    "csv_lines",
    "read_people",
    "read_results",
    "write_csv",
    "write_people",
]
