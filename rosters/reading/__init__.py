"""Lists of people and of results, read from pasted text or files and written back. Needs no Django settings."""

from rosters.reading.decoding import ENCODINGS
from rosters.reading.people import MAX_PEOPLE, MAX_PEOPLE_BYTES, read_people
from rosters.reading.person import MAX_NAME_LENGTH, PeopleList, Person
from rosters.reading.problems import Note, ReadError
from rosters.reading.ratings import MAX_RATING
from rosters.reading.writing import write_csv, write_people

__all__ = [
    "ENCODINGS",
    "MAX_NAME_LENGTH",
    "MAX_PEOPLE",
    "MAX_PEOPLE_BYTES",
    "MAX_RATING",
    "Note",
    "PeopleList",
    "Person",
    "ReadError",
    "read_people",
    "write_csv",
    "write_people",
]
