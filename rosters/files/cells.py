"""The text of one cell, on its way in and out."""

import re
import unicodedata
from decimal import Decimal

# Controls, lone surrogates, zero-width spaces and direction marks. Joiners stay: emoji and Persian need them.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
TERMINAL_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
WIDE_POINT = re.compile(r"(?<=\d)\N{FULLWIDTH FULL STOP}")
LIST_MARKER = re.compile(
    r"""(?: \(?\d{1,4}(?:\.?\)|\.-|[.:/°º\]\u3001\uff09\uff0e]|\ ?[-–—](?=\ |$)|\ [.)])  # 1. 1) (1) 1: 1/ 1 -
            (?:\ |(?=[^\W\d]|[@*~\u2600-\U0001faff])|$)
          | [①-⑳]\ ?
          | \#\d{1,4}[.:]?[ ]
          | (?:\d\ufe0f?\u20e3|🔟)+\ ?  # keycap emoji
          | [-–*+]\ (?:\[[ xX]\]\ )?  # with a check box
          | [•·◦▪●✅✔☑👉]\ufe0f?\ ?
        )""",
    re.VERBOSE,
)
COMMENT = re.compile(r"\#{1,6}[ ]")  # or a Markdown heading
SUMMARY = re.compile(r"(?i:(?:grand[ ])?totals?|average):?$")
# A spreadsheet would run a formula or round a long id; the reader would drop the others.
NEEDS_GUARD = re.compile(
    rf"'*(?:[=+\-@]|```|\d{{16,}}$|{LIST_MARKER.pattern}|{COMMENT.pattern}|{SUMMARY.pattern})", re.VERBOSE
)
# Composing takes quadratic time on a run of accents, and a longer cell is no name.
MAX_COMPOSED_LENGTH = 300
EMAIL_ADDRESS = r"[^@ ]{1,64}@[^@. ]+\.[^@ ]+"
PHONE_NUMBER = r"(?:\+|0|\(\d)[\d ()-]{8,18}|\d{3}[ -]\d{3,4}[ -]\d{3,4}"
DATE = r"\d{1,4}(?:/\d\d?/|-\d\d?-|\.[ ]?\d\d?\.[ ]?)\d{1,4}"
# What exports say about a person that is neither a name nor a rating.
CONTACT_OR_TIME = re.compile(rf"{EMAIL_ADDRESS}|{PHONE_NUMBER}|https?://\S+|(?:{DATE}|\d\d?:\d\d)(?:[ T,:].{{0,30}})?")
THOUSANDS_LOOKALIKE = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def clean(text: str) -> str:
    """One line of visible text, with single spaces and composed accents."""
    if not (text.isascii() and text.isprintable()):
        text = WIDE_POINT.sub(".", INVISIBLE.sub("", TERMINAL_CODE.sub("", text)))
    text = " ".join(text.split())
    return unicodedata.normalize("NFC", text) if len(text) <= MAX_COMPOSED_LENGTH else text


def guard(text: str) -> str:
    """Mark a cell as plain text with a leading apostrophe, where it could be taken for something else."""
    return f"'{text}" if NEEDS_GUARD.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and NEEDS_GUARD.match(text) else text


def format_number(number: float) -> str:
    """Every digit and no exponent. 1.125 gains a zero, so that nobody reads it as 1125."""
    text = f"{Decimal(str(number)).normalize():f}"
    return f"{text}0" if THOUSANDS_LOOKALIKE.fullmatch(text) else text
