"""What a well-behaved client sends to each route. A call that is not listed takes no input."""

from datetime import timedelta

from django.core.files.base import ContentFile
from django.utils import timezone

from rosters.tokens import digest
from tests.conftest import PASSWORD
from tests.guards.world import DISCORD_APP, GAMES, HOSTILE, RIOT_KEY, WEBHOOK, hostile
from tests.squads.draws.conftest import options_form
from tests.squads.lifecycle.archives import EXPORT
from tests.squads.scoreboards.files import Game

REPLAY = Game().replay()
NAME = hostile("new")
PEOPLE = "\n".join(f"=<xss> {letter}, {rating}" for rating, letter in enumerate("abcdef"))
TEAM_NAMES = [hostile("C"), hostile("D")]
LAST_YEAR = "2025-05-05T20:00"
NEW_PASSWORD = "another long password"


def inputs(scene, name, method):
    if method == "GET":
        return queries(scene).get(name.removeprefix("api:"), {})
    if name.startswith("api:"):
        return json_bodies(scene).get(f"{method} {name.removeprefix('api:')}", {})
    return forms(scene).get(name, {})


def queries(scene):
    ids = scene.ids
    games = {"player": ids.player, "against": ids.free_player, "with": scene.eight[0], "season": ids.season}
    return {
        "player-table": {"sort": "-score", "q": "xss"},
        "manage-players": {"q": HOSTILE, "roster": ids.roster, "only": ""},
        "players": {"riot_id": "", "discord_id": ""},
        "player-matches": {"role": "TOP", "champion": 1, "last": 20},
        "ratings": {"roster": ids.roster, "only": "stale"},
        "rules": {"roster": ids.roster},
        "new-night": {"roster": ids.roster},
        "draw": {"revision": 2},
        "draw-csv": {"revision": 2, "ratings": "true"},
        "standings": {"season": ids.season, "sort": "strength"},
        "results": games | {"ids": ids.result, "since": LAST_YEAR},
        "honours": {"season": ids.season},
        "results-log": {"result": ids.result},
        "events": {"after": 0},
        "night-news": {"seen": "earlier"},
        "share": {"key": "wrong"},
        "login": {"next": "/"},
    }


def forms(scene):
    ids, state = scene.ids, {"state": scene.site.quick_state, "ratings": "on"}
    ten = [ids.player, ids.free_player, *scene.eight]
    night_format = {"team_count": 2, "team_size": 3, "lobbies": "single"}
    tonight = {"seen": scene.night_versions[ids.night]}
    game = {"team_a": ten[:5], "team_b": ten[5:], "winner": 1, "score_a": 1, "score_b": 2, "played_at": LAST_YEAR}
    people = {"text": PEOPLE, "encoding": "", "number_repeats": "on"}
    rules = {"together": "=<xss> a, =<xss> b", "apart": "=<xss> a, =<xss> b", "pins": "=<xss> c, 1", "spread": ""}
    guest = {"guest-name": NAME, "guest-rating": 5, "guest-entered_rank": "", "guest-main_role": "TOP", "chat": ""}
    planned = {"seen": scene.night_versions.get(ids.planned_night, "")}
    plan = {"day": str(timezone.localdate() + timedelta(days=5)), "time": "20:00:00", "place": NAME, "capacity": 12}
    new_user = {"username": "fresh", "password": PASSWORD, "password_again": PASSWORD}
    return {
        "login": {"username": "member", "password": PASSWORD, "next": "/"},
        **dict.fromkeys(["join", "sign-up", "setup"], new_user),
        "reset-password": {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD},
        "change-password": {"old_password": PASSWORD, "new_password": NEW_PASSWORD, "password_again": NEW_PASSWORD},
        "delete-account": {"password": PASSWORD},
        "new-token": {"name": NAME, "league": ""},
        "site-users": {"open_signup": "on", "anyone_creates_leagues": "on"},
        "riot-key": {"key": f"{RIOT_KEY}-2"},
        "discord-app": DISCORD_APP,
        "discord-channel": {"joins_at_once": "on"},
        "join-request": {"approve": ""},
        "new-league": {"name": NAME, "kind": "rated"},
        "import-league": {"file": ContentFile(EXPORT, HOSTILE), "name": NAME},
        "delete-league": {"name": scene.league.name},
        "league-settings": {"name": NAME, "model": "classic", "queues": [420], "history_depth": 50},
        "discord": {"url": f"{WEBHOOK}-2"},
        "claim-player": {"player": ids.free_player, "name": ""},
        "members": {"player": ids.free_player, "days": 1},
        "edit-member": {"player": ids.free_player, "level": "member"},
        "answer-claim": {"approve": "on"},
        **dict.fromkeys(["preview-people", "import-players"], people | {"corrections": "{}", "seen": "", "keep": ""}),
        "rename-roster": {"name": NAME},
        "retire-ratings": {"rater": ""},
        "roster-players": {"players": [ids.player]},
        "ratings": {f"rating-{ids.player}": "7", f"tags-{ids.player}": "<xss>", "q": "", "only": "", "page": 1},
        "rules": {"kind": "together", "players": ten[:2], "team": 1, "tag": ""},
        "edit-player": {"name": NAME, "tags": "<xss>", "discord_id": "1", "offered_roles": ["TOP"], "entered_rank": ""},
        "edit-account": {"riot_id": "Fresh#EUW"},
        "add-account": {"riot_id": "Fresh#EUW"},
        "merge-player": {"into": ids.spare_player},
        **{name: options_form(**people, **rules) for name in ("quick-draw", "quick-preview")},
        "quick-reroll": state | options_form(**people, **rules),
        "quick-upload": {"file": ContentFile(PEOPLE, "people.csv"), "encoding": "cp1252"},
        **dict.fromkeys(["quick-show", "quick-wall", "quick-csv", "quick-share"], state),
        "quick-move": state | {"person": 0, "swap_with": 1, "team": ""},
        "quick-rename": state | {"team_names": "\n".join(TEAM_NAMES)},
        "quick-save": options_form(**people) | {"league": scene.site.rated.league.slug, "roster": NAME},
        "draw-sizes": options_form(players=ten),
        "quick-rounds": options_form(**people, **rules, rounds=2),
        **{
            f"quick-rounds-{name}": {"state": scene.site.rounds_state, "ratings": "on"}
            for name in ("show", "wall", "csv", "share")
        },
        "quick-rounds-replan": {"state": scene.site.rounds_state, "after": 1, "leaving": [0], "arriving": NAME},
        "rounds": {"revision": 1, "after": 1, "leaving": [ids.player], "arriving": [ids.free_player]},
        "draw-reroll": {"revision": 2},
        "draw-move": {"revision": 2, "person": ids.player, "swap_with": ids.opponent, "team": ""},
        "draw-rename": {"revision": 2, "team_names": "\n".join(TEAM_NAMES)},
        "lineup-swap": {"revision": 1, "first": 0, "second": 5},
        "lineup-alternative": {"revision": 1, "alternative": 0},
        **dict.fromkeys(["enter-result", "correct-result"], game),
        "result": {"note": NAME},
        "vote": {"player": ids.free_player},
        "consent": {"shares": "yes"},
        **{name: {"seen": scene.site.table_token} for name in ("publish-table", "unpublish-table")},
        "void-result": {"seen": scene.stamps.get(ids.result, "")},
        "restore-result": {"seen": scene.stamps.get(ids.voided_result, "")},
        "record-result": {"revision": 2, "after": 0, "team_a": 0, "team_b": 1, "winner": 0, "score_a": ""},
        "scoreboards": {"file": ContentFile(REPLAY, HOSTILE), "played_at": LAST_YEAR, "lineup": ids.lineup},
        "scoreboard-seats": {f"seat-{ids.unknown_seat}": ids.spare_player},
        "scoreboard-ruling": {"ruling": "correct", "seen": scene.stamps.get(ids.disputed_result, "")},
        "import-results": {
            "file": ContentFile(GAMES, "games.csv"),
            "undated_at": LAST_YEAR,
            "encoding": "",
            "seen": scene.import_version,
        },
        **{name: {"name": NAME, "starts_at": LAST_YEAR} for name in ("seasons", "season")},
        "new-night": options_form(players=ten, rounds=2, model="classic", **guest)
        | {f"night-{name}": value for name, value in night_format.items()}
        | {f"lock-{ids.player}": "MID"},
        **dict.fromkeys(["plan-night", "night-change"], plan),
        "night-call-off": planned,
        "night-answer": planned | {"answer": "in", "guest": NAME},
        "plan-link": planned | {"answer": "in", "guest": NAME, "night": ids.planned_night, "player": ids.player},
        "night-answers": {"text": "=<xss> a", "read": digest("=<xss> a"), "guests": ["=<xss> a"]},
        "night-start": night_format,
        "newcomer": {"admit": ""},
        "night-arrivals": {"players": [ids.free_player], "action": "done"},
        "night-attendance": {"has_left": "true", "volunteers": ""},
        "night-repair": {"kind": "repair", "token": scene.repair_token},
        "night-format": night_format,
        **dict.fromkeys(["night-games", "night-skip", "night-end"], tonight),
        "night-extra-player": {"answer": "rotates", **tonight},
        "night-matches": {"team_a": 0, "team_b": 1, "winner": 0, "seen": scene.night_versions[ids.three_team_night]},
    }


def json_bodies(scene):
    ids = scene.ids
    ten = [ids.player, ids.free_player, *scene.eight]
    game = {"teams": [ten[:5], ten[5:]], "winner": 1, "scores": [1, 2], "played_at": f"{LAST_YEAR}:00Z"}
    quick = {"text": PEOPLE, "teams": 2, "seed": 1, "team_names": TEAM_NAMES, "apart": [["=<xss> a", "=<xss> b"]]}
    scored = [{"name": hostile(number), "main_role": "TOP", "scores": {"TOP": number}} for number in range(10)]
    roster = {} if scene.league.is_lol else {"roster": ids.roster}
    scorers = {} if scene.league.is_lol else {"points": [{"player": ids.player, "points": 1}]}
    details = {"riot_ids": ["Fresh#EUW"], "entered_rank": 900} if scene.league.is_lol else {"rating": 5}
    return {
        "PUT password": {"old_password": PASSWORD, "new_password": NEW_PASSWORD},
        "POST delete-account": {"password": PASSWORD},
        "POST tokens": {"name": NAME, "league": None},
        "PATCH site-settings": {"open_signup": True},
        "PATCH site-user": {"may_create_leagues": True},
        "PUT riot-key": {"key": f"{RIOT_KEY}-2"},
        "POST import-league": {"file": ContentFile(EXPORT, HOSTILE), "name": NAME},
        "POST delete-league": {"name": scene.league.name},
        "PUT discord": {"url": f"{WEBHOOK}-2"},
        "PUT discord-app": DISCORD_APP,
        "PATCH discord-channel": {"joins_at_once": True},
        "PATCH discord": {"posts_teams": False},
        **{call: {"name": NAME} for call in ("POST leagues", "PATCH league", "POST guests", "POST night-guests")},
        **{call: {"player": ids.free_player} for call in ("PATCH member", "POST claims", "POST invitations")},
        **{call: {"name": NAME, "players": ten} for call in ("POST rosters", "PATCH roster")},
        "POST retire-ratings": {"rater": None},
        "POST ratings": {"ratings": [{"player": ids.player, "rating": 7}]},
        "POST rules": {"kind": "together", "players": ten[:2], **roster},
        "POST players": {"name": NAME, "tags": ["<xss>"], "discord_id": "1", **details},
        "PATCH player": {"name": NAME},
        **{call: {"text": "rift#EUW\nFresh#EUW"} for call in ("POST paste-players", "POST lobby-chat")},
        "POST import-players": {"text": PEOPLE},
        "POST merge-player": {"into": ids.spare_player},
        "PATCH player-account": {"riot_id": "Fresh#EUW"},
        "POST player-accounts": {"riot_id": "Fresh#EUW"},
        **dict.fromkeys(["POST quick-draw", "POST quick-csv", "POST shares"], quick),
        "POST draws": {"players": ten, "teams": 2, "seed": 1, **roster},
        "POST quick-rounds": quick | {"rounds": 2, "played": [{"teams": [["=<xss> a"], ["Gone"]]}]},
        "POST rounds-plans": {"players": ten, "teams": 2, "rounds": 2, "seed": 1, **roster},
        "POST rounds-replan": {"revision": 1, "after": 1, "leaving": [ids.player], "arriving": [ids.free_player]},
        "PATCH draw": {"team_names": TEAM_NAMES},
        "POST draw-move": {"player": ids.player, "swap_with": ids.opponent},
        "POST scored-lineup": {"players": scored},
        "POST lineups": {"players": ten, "model": "classic", "locks": {str(ids.player): "MID"}},
        "POST lineup-revisions": {"seats": [*range(9, -1, -1)], "revision": 1},
        "PUT lineup-result": {"winner": 1, "revision": 1, "played_at": game["played_at"]},
        "PUT draw-result": {"winner": 1, "teams": [0, 1], "scores": [1, 2]},
        **dict.fromkeys(["POST results", "PATCH result"], game | {"note": NAME} | scorers),
        "PUT vote": {"player": ids.free_player},
        "PUT consent": {"shares_figures": True},
        "POST scoreboards": {"file": ContentFile(REPLAY, HOSTILE), "played_at": game["played_at"]},
        "POST scoreboard-seats": {"seats": [{"id": ids.unknown_seat, "player": ids.spare_player}]},
        "POST scoreboard-ruling": {"ruling": "correct"},
        "POST import-results": {"text": GAMES, "undated_at": game["played_at"]},
        **{call: {"name": NAME, "starts_at": game["played_at"]} for call in ("POST seasons", "PATCH season")},
        "POST nights": {"players": ten},
        "POST night-extra-player": {"extra_player": "rotates"},
        "POST night-matches": {"winner": 0},
        "PATCH night": {"lobbies": "single"},
        "PUT night-answer": {"answer": "in", "guest": NAME},
        "POST night-answers": {"text": PEOPLE, "add_guests": True},
        "POST night-arrivals": {"players": [ids.free_player]},
        "PATCH night-attendance": {"has_left": True},
        "POST night-repair": {"kind": "repair", "token": scene.repair_token},
    }
