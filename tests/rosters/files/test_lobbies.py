"""The game's lobby chat, and lists with Riot IDs. The names are invented."""

import pytest

from rosters.files import Person, read_people


def ids(text, **options):
    return [(person.riot_ids or [person.name])[0] for person in read_people(text, lol=True, **options).people]


@pytest.mark.parametrize("written", ["{} #{}", "{}#{}", "\u2066\u2066{}\u2069 #\u2066{}\u2069\u2069"])
@pytest.mark.parametrize(
    ("joined", "left"),
    [
        ("{} joined the lobby", "{} left the lobby"),
        ("{} se ha unido a la sala", "{} ha abandonado la sala"),
        ("{} entrou no saguão", "{} saiu do saguão"),
        ("{} a rejoint le salon", "{} a quitté le salon"),
        ("{} ist der Lobby beigetreten", "{} hat die Lobby verlassen"),
        ("{} è entrato nella stanza", "{} ha lasciato la stanza"),
        ("{} is de lobby binnengekomen", "{} heeft de lobby verlaten"),
        ("Użytkownik {} dołączył do pokoju", "Użytkownik {} opuścił pokój"),
        ("{} lobiye katıldı", "{} lobiden ayrıldı"),  # noqa: RUF001
        ("{}님이 로비에 참가하셨습니다.", "{}님이 로비를 떠났습니다."),
        ("{} 님이 로비에 참가하셨습니다.", "{} 님이 로비에서 나갔습니다."),
        ("{}がロビーに参加しました。", "{}がロビーから退出しました。"),
        ("{}加入了队伍聊天", "{}离开了队伍聊天"),
        ("{} 進入組隊房間", "{} 離開組隊房間"),
    ],
)
def test_those_in_the_lobby_at_the_end(joined, left, written):
    accounts = [("Big Elm", "OC"), ("솔잎", "KR1"), ("Fir", "48213"), ("청죽", "한국"), ("Yew", "a b")]
    shown = [written.format(*account) for account in accounts]
    chat = "\n".join(
        [*map(joined.format, shown), left.format(shown[2]), left.format(shown[0]), joined.format(shown[0])]
    )
    assert ids(chat) == ["Big Elm#OC", "솔잎#KR1", "청죽#한국", "Yew#a b"]


@pytest.mark.parametrize(
    "said",
    ["Ash #EUW: where is Elm, Hazel", "Ash: where is Elm, Hazel#EUW", "where is Elm, Hazel", "Ash #EUW: I left", "gg"],
)
def test_what_people_say_names_nobody(said):
    assert ids(f"Ash #EUW joined the lobby\n{said}", known=["Ash", "Elm", "Hazel"]) == ["Ash#EUW"]


def test_lines_with_no_tag_and_players_with_no_account():
    chat = "Ash joined the lobby\nElm #EUW joined the lobby\nFir joined the lobby\nElm left the lobby\nHazel"
    assert ids(chat, known=["Hazel"]) == ["Ash", "Fir", "Hazel"]


@pytest.mark.parametrize(
    "text",
    [
        "https://op.gg/lol/multisearch/euw?summoners=Big+Elm%23EUW%2CAsh%23OC",
        "https://www.op.gg/summoners/euw/Big%20Elm-EUW\nhttps://op.gg/ko/lol/summoners/oce/Ash-OC/champions?queue=1",
        "Tonight:\n1. Big Elm#EUW\n2. Ash #OC ✅\nOut:\nFir#EUW",
        "Big Elm#EUW, Ash#OC, big elm#euw",
        "Riot ID\nBig Elm#EUW\nAsh#OC",
    ],
)
def test_links_and_lists(text):
    assert ids(text) == ["Big Elm#EUW", "Ash#OC"]


def test_one_box_takes_names_and_riot_ids():
    found = read_people(
        "Ann\nElm#EUW, Gold II, mid/top\nTop: Elm#NA1\nBo Gold 2 jungle\nCy\tFir#EUW\nYew#TOOLONG", lol=True
    )
    assert found.people == (
        Person("Ann"),
        Person("Elm", riot_ids=("Elm#EUW",), main_role="MID", other_roles=("TOP",), rank_points=1400),
        Person("Elm#NA1", riot_ids=("Elm#NA1",), main_role="TOP"),
        Person("Bo", main_role="JUNGLE", rank_points=1400),
        Person("Cy", riot_ids=("Fir#EUW",)),
    )
    assert [each.line for each in found.left_out] == [6]
