"""Lists of people and of results, read from pasted text or files and written back. Needs no Django settings."""

from rosters.files.decoding import ENCODINGS
from rosters.files.figures import Figures
from rosters.files.game import FileGame, FilePlayer, FileTeam
from rosters.files.people import MAX_PEOPLE, MAX_PEOPLE_BYTES, as_box_text, read_people
from rosters.files.person import MAX_NAME_LENGTH, Column, Corrections, Meaning, PeopleList, Person, Status
from rosters.files.problems import LeftOut, Note, ReadError
from rosters.files.ratings import MAX_RATING
from rosters.files.results import MAX_RESULTS_BYTES, read_results
from rosters.files.writing import write_csv, write_people

__all__ = [
    "ENCODINGS",
    "MAX_NAME_LENGTH",
    "MAX_PEOPLE",
    "MAX_PEOPLE_BYTES",
    "MAX_RATING",
    "MAX_RESULTS_BYTES",
    "Column",
    "Corrections",
    "Figures",
    "FileGame",
    "FilePlayer",
    "FileTeam",
    "LeftOut",
    "Meaning",
    "Note",
    "PeopleList",
    "Person",
    "ReadError",
    "Status",
    "as_box_text",
    "read_people",
    "read_results",
    "write_csv",
    "write_people",
]
