"""Bytes to text."""

from rosters.files.problems import Note, ReadError, quoted

UNICODE_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
DEFAULT_ENCODING = "windows-1252"
ENCODINGS = {
    DEFAULT_ENCODING: "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "windows-1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "mac-roman": "Western European (old Mac)",
}


def decode(content: bytes, encoding: str | None) -> tuple[str, list[Note]]:
    """Read Unicode, or else one legacy code page: a free guess garbles short lists of names."""
    import chardet  # Slow to load, and pasted text does without it.

    legacy = encoding or DEFAULT_ENCODING
    try:
        found = chardet.detect(
            content,
            max_bytes=len(content) + 1,
            include_encodings=[*UNICODE_ENCODINGS, legacy],
            no_match_encoding=legacy,
            compat_names=False,
        )["encoding"]
    except ValueError:
        raise ReadError.because(f"{quoted(legacy)} is not a known encoding. Try {', '.join(ENCODINGS)}.") from None
    if found is None:
        raise ReadError.because("This is neither text nor an .xlsx workbook. Save it as CSV or .xlsx.")
    try:
        text = content.decode(found)
    except UnicodeDecodeError:
        raise ReadError.because(f"The file is neither Unicode nor {legacy}. Choose its encoding.") from None
    if found in UNICODE_ENCODINGS or text.isascii():
        return text, []
    return text, [Note(None, f"The file was read as {legacy}. If names look wrong, choose another encoding.")]
