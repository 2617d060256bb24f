import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from riot_sync.riot_ids import parse_riot_id
from rosters.files.riot_ids import scan_line


def scanned(text):
    """Each ID once, and the pieces that hold none."""
    ids, unread = {}, []
    for piece, mention in (each for line in text.splitlines() for each in scan_line(line)):
        if mention and mention.riot_id.tag:
            ids.setdefault(mention.riot_id.key, mention.riot_id)
        else:
            unread.append(piece)
    return list(ids.values()), unread


def marked(name, tag):
    return f"\u2066\u2066{name}\u2069 #\u2066{tag}\u2069\u2069"


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Ann#EUW\r\n\r\n Big Bo #0001, Cyd#NA1;ann#euw", ["Ann#EUW", "Big Bo#0001", "Cyd#NA1"]),
        ("\ufeffElm#a b\nTwo  Spaces#\uff21BC", ["Elm#a b", "Two  Spaces#\uff21BC"]),
        ("Ann #EUW joined the lobby\nElm #a b a rejoint le salon", ["Ann#EUW", "Elm#a b"]),
        ("Ann #EUW a rejoint le salon", ["Ann#EUW"]),
        ("Kangaroo#OC\n솔잎#KR1", ["Kangaroo#OC", "솔잎#KR1"]),
        ("고사리풀 #KR1 님이 로비에 참가하셨습니다.\n고사리 #KR1님이 로비에", ["고사리풀#KR1", "고사리#KR1"]),
        ("さくら #JP1がロビーに参加しました。", ["さくら#JP1"]),
        (marked("さくら", "JP1") + "がロビーに参加しました。", ["さくら#JP1"]),
        ("Użytkownik Big Bo #EUNE dołączył do pokoju", ["Big Bo#EUNE"]),
        ("Big Bob #EUNE dołącza do pokoju\nOld Cyd #EUNE vstoupil do lobby", ["Big Bob#EUNE", "Old Cyd#EUNE"]),
        ("\u039f παίκτης Big Bo #EUNE μπήκε στο λόμπι\nGracz Bo#EUNE", ["Big Bo#EUNE", "Gracz Bo#EUNE"]),
        ("小明同學 #TW2 進入組隊房間\nAnn #TR1 lobiye katıldı", ["小明同學#TW2", "Ann#TR1"]),  # noqa: RUF001
        ('- Ann#EUW\n2. Bob#EUW.\n• @Cyd#EUW\n"Dot#EUW"', ["Ann#EUW", "Bob#EUW", "Cyd#EUW", "Dot#EUW"]),
        ("Top: Ann#EUW\nRob (Bob#EUW) is late\n99 Bob#EUW", ["Ann#EUW", "Bob#EUW", "99 Bob#EUW"]),
        ("<https://op.gg/lol/multisearch/euw?summoners=Big Bo#EUW,Ann#EUW>", ["Big Bo#EUW", "Ann#EUW"]),
        (f"Hráč {marked('Big Bo', 'a b')} se připojil do lobby", ["Big Bo#a b"]),
        ("[21:04] Ann #EUW: hi, invite Cyd#NA1", ["Ann#EUW"]),
        (
            "https://op.gg/lol/multisearch/euw?summoners=Big+Bo%23EUW%2CD%C3%A0hlia%23SG2,&x=1",
            ["Big Bo#EUW", "Dàhlia#SG2"],
        ),
    ],
)
def test_reads(text, ids):
    found, unread = scanned(text)
    assert ([str(each) for each in found], unread) == (ids, [])


@pytest.mark.parametrize(
    "line", ["Ann", "Ann#", "#EUW", "Ann#TOOLONG", "Ann#EUW Cyd#NA1", "A\x00nn#EUW", "x" * 17 + "#EUW"]
)
def test_says_what_it_could_not_read(line):
    assert scanned(f"{line}\nDot#EUW") == ([("Dot", "EUW")], [line])
    with pytest.raises(ValidationError):
        parse_riot_id(line)


@given(
    st.lists(st.sampled_from(["Ann", "#", "EUW", " ", ":", "\n", ",", "\u2066", "\u2069", "?summoners=", "%23", "が"]))
)
def test_whatever_is_read_reads_the_same_again(pieces):
    for riot_id in scanned("".join(pieces))[0]:
        assert parse_riot_id(str(riot_id)) == riot_id
