"""Looking up the words and marks of words.toml, in all its languages at once."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files

_LANGUAGES = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
MARKS = {mark: kind for kind, marks in _LANGUAGES.pop("marks").items() for mark in marks.split()}

# The scripts of Korean, Japanese and Chinese, in which no space need end a word.
UNSPACED = "\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
EMOJI = "\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d\U000e0020-\U000e007f"
ACCENTS = re.compile("[\u0300-\u036f]")
PUNCTUATION = re.compile(r"[\W_]+")
CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z\d])")
LONGEST_PHRASE = 200


def fold(text: str) -> str:
    """Lower-case words with no accents or punctuation."""
    text = text[:LONGEST_PHRASE].casefold()
    if not text.isascii():
        bare = ACCENTS.sub("", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", bare).replace("\N{LATIN SMALL LETTER DOTLESS I}", "i").replace("ł", "l")
    return PUNCTUATION.sub(" ", text).strip()


def spellings(key: str) -> list[str]:
    return [word.strip() for language in _LANGUAGES.values() for word in language.get(key, "").split(",") if word]


def place(text: str, key: str) -> int:
    """How far down its list a word stands. One that is not there comes last."""
    places = _places(key)
    return places.get(_squeezed(text), len(places))


def which(text: str, *keys: str) -> str | None:
    """The first of these lists that has the whole text."""
    word = _squeezed(text)
    for key in keys:
        if word in _places(key):
            return key
    return None


def which_within(text: str, *keys: str) -> str | None:
    """The first of these lists that has some of the text's words."""
    folded = fold(text)
    return next((key for key in keys if _pattern(key).search(folded)), None)


def which_starts(text: str, *keys: str) -> str | None:
    folded = fold(text)
    return next((key for key in keys if _pattern(key).match(folded)), None)


def alternatives(*keys: str) -> str:
    """The words as they are spelled, for a regular expression."""
    return "|".join(map(re.escape, sorted((word for key in keys for word in spellings(key)), key=len, reverse=True)))


def _squeezed(text: str) -> str:
    joined = text.replace(" ", "")
    return joined.lower() if joined.isascii() and joined.isalnum() else fold(text).replace(" ", "")


@cache
def _places(key: str) -> dict[str, int]:
    return {word: index for index, word in enumerate(dict.fromkeys(map(_squeezed, spellings(key))))}


@cache
def _pattern(key: str) -> re.Pattern[str]:
    """A single letter says too little to be looked for inside a text."""
    words = [word for word in map(fold, spellings(key)) if len(unicodedata.normalize("NFD", word)) > 2 or len(word) > 1]
    unspaced = [word for word in words if re.match(f"[{UNSPACED}]", word)]
    spaced = "|".join(word for word in words if word not in unspaced)
    return re.compile("|".join([rf"\b(?:{spaced})\b", *unspaced]))
