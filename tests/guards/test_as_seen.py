"""The promise "as seen", on every page's form. A new route that stores something must be put in one of these lists."""

import json

from tests.guards.calls import calls_once, path_of, send, send_for_good, stores_nothing, undone
from tests.guards.inputs import inputs
from tests.guards.table import WHO

CARRY_A_VERSION = {
    "each field's value, as in an EditForm": """site-users league-settings discord-posts edit-member edit-player
        rename-roster ratings season result correct-result night-format night-change discord-channel""",
    "a stamp of the whole": """riot-key remove-riot-key discord remove-discord import-results void-result
        restore-result scoreboard-ruling publish-table unpublish-table calendar plan-link night-link night-answer
        night-call-off night-games night-skip night-end night-matches night-extra-player night-repair
        discord-app remove-discord-app disconnect-discord""",
    "the teams' revision": "draw-reroll draw-move draw-rename lineup-swap lineup-alternative record-result rounds",
}
EDITS, STAMPED, REVISED = map(str.split, CARRY_A_VERSION.values())
VERSION_FIELD = dict.fromkeys(EDITS + STAMPED, "seen") | dict.fromkeys(REVISED, "revision")
VERSION_FIELD |= {"night-repair": "token", "disconnect-discord": "channel"}

NEED_NO_VERSION = {
    "only adds": """setup sign-up join new-token new-league members add-account rules roster-players seasons
        enter-result scoreboards new-night plan-night night-arrivals sync import-league test-discord
        test-discord-app""",
    "only adds, or else shows what would change and asks, with the version on that button": "import-players",
    "its address names all that was seen": """answer-claim newcomer night-undo edit-account remove-account revoke-token
        revoke-invitation remove-member delete-share delete-rule delete-roster delete-season delete-scoreboard
        merge-player erase-player delete-league reset-link join-request""",
    "its button names whom it is about and the state that is wanted": "user-rights night-attendance retire-ratings",
    "it fills only seats that are still unknown": "scoreboard-seats",
    "it is meant to take the latest answers, or to replace them": "night-start night-answers",
    "nobody else can change it": """login logout change-password reset-password delete-account claim-player
        vote consent unlink-discord""",
    "it is no form, but a call from Discord": "discord-interactions",
}


def page_writes(site, names):
    calls = [call for call in calls_once(site) if call[1] in names and call[2] == "POST"]
    assert {name for _, name, _, _ in calls} == set(names)
    return calls


def test_every_form_that_stores_something_has_a_version_or_a_reason():
    storing = [name for name, method in WHO if not name.startswith("api:") and not stores_nothing(name, method)]
    assert sorted(" ".join(NEED_NO_VERSION.values()).split()) == sorted(set(storing) - set(VERSION_FIELD))


def test_a_form_whose_version_is_not_the_present_one_writes_nothing(site, db):
    wrong = {}
    for scene, name, method, caller in page_writes(site, EDITS + STAMPED):
        typed, sending = inputs(scene, name, method), (scene, caller, method, path_of(scene, name))
        fields = [*typed, "posts_teams"]  # A box that is unticked is not sent.
        stale = json.dumps({field: ["stale"] for field in fields}) if name in EDITS else "stale"
        reply = send(*sending, typed | {VERSION_FIELD[name]: stale})
        otherwise = send(*sending, inputs(scene, name, method))
        if reply.writes or reply.status_code not in (200, 302) or not otherwise.writes:
            wrong[name] = reply.status_code, reply.writes[:1]
    assert wrong == {}


def test_a_form_for_teams_that_have_changed_since_writes_nothing(site, db):
    wrong = {}
    for scene, name, method, caller in page_writes(site, REVISED):
        sending = scene, caller, method, path_of(scene, name), inputs(scene, name, method)
        changing = {"record-result": "draw-reroll", "draw-rename": "draw-reroll"}.get(name, name)
        with undone() as changes:
            send_for_good(scene, caller, method, path_of(scene, changing), inputs(scene, changing, method))
            reply = send(*sending)
        if reply.writes or reply.status_code not in (200, 302) or not changes:
            wrong[name] = reply.status_code, reply.writes[:1]
    assert wrong == {}
