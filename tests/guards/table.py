"""Who may do what. A route that is missing here fails the tests, so add each new one to its audience."""

from enum import Enum

from tests.guards.world import LEVELS, VISITOR


class Who(Enum):
    ANYONE = "needs no login"
    ANY_LOGIN = "a user, with any token"
    SHARER = "a visitor, or a user as for ACCOUNT"
    SHARE_MAKER = "whoever made the share link, and the site's admin"
    ACCOUNT = "a user; not a token for one league"
    TOKEN_HOLDER = "the user whose token it is"
    SITE_ADMIN = "the site's admin; not a token for one league"
    MEMBER = "everyone in the league"
    SEES_RATINGS = "as MEMBER in League of Legends, and as ADMIN where ratings are hidden"
    SELF = "admins, and the member whose player, membership or night it is"
    ADMIN = "the league's admins and owners"
    OWNER = "the league's owners"
    DISCORD = "whoever has Discord's signature, which no caller here has"
    CLOSED = "nobody, until the site's admin opens it"
    GONE = "nobody, once the site has an admin"


AUDIENCES = {
    Who.ANYONE: {
        "GET": """home healthz how-it-works login reset-password join public-sheet sheet-wall share share-wall
            public-rounds rounds-wall
            quick offline service-worker discord-login discord-callback
            api:schema api:docs api:share
            plan-link calendar-feed
            public-table""",
        "POST": """login logout reset-password join quick-draw quick-preview quick-upload quick-show quick-reroll
            quick-move quick-rename quick-csv quick-save quick-share quick-wall
            quick-rounds quick-rounds-show quick-rounds-replan quick-rounds-csv quick-rounds-wall quick-rounds-share
            api:quick-rounds
            api:quick-draw api:quick-csv api:scored-lineup
            plan-link""",
    },
    Who.ANY_LOGIN: {"GET": "api:me api:leagues"},
    Who.SHARER: {"POST": "api:shares"},
    Who.SHARE_MAKER: {"POST": "delete-share", "DELETE": "api:share"},
    Who.ACCOUNT: {
        "GET": "account link-discord change-password new-token delete-account leagues shares api:tokens api:shares",
        "POST": "change-password unlink-discord new-token delete-account api:tokens api:join api:delete-account",
        "PUT": "api:password",
    },
    Who.TOKEN_HOLDER: {"POST": "revoke-token", "DELETE": "api:token"},
    Who.SITE_ADMIN: {
        "GET": """checklist site-status site-users riot-key new-league import-league discord-app api:discord-app
            api:site-status api:site-settings api:site-users api:riot-key""",
        "POST": """site-users user-rights reset-link riot-key remove-riot-key new-league import-league
            api:reset-link api:leagues api:import-league
            discord-app test-discord-app remove-discord-app api:test-discord-app""",
        "PUT": "api:riot-key api:discord-app",
        "PATCH": "api:site-settings api:site-user",
        "DELETE": "api:riot-key api:discord-app",
    },
    Who.MEMBER: {
        "GET": """league claim-player player player-matches sync-progress new-draw draw draw-csv lineups picker lineup
            lineup-revision citation standings results enter-result results-log export-results result nights new-night
            night night-news night-arrivals night-repair
            scoreboards scoreboard api:scoreboards api:scoreboard match player-table draws rounds-plans
            new-rounds rounds rounds-csv api:rounds-plans api:rounds api:rounds-csv
            api:league api:rosters api:roster api:ratings api:syncs api:sync api:riot-accounts api:draws api:draw
            api:draw-csv api:players api:player api:player-accounts api:player-profile api:player-matches api:lineups
            api:lineup api:lineup-revision api:citation api:citation-matches api:results api:results-log
            api:export-results api:result api:seasons api:standings api:player-record api:nights api:night
            api:night-repair api:night-recap api:events
            plan-night api:night-texts api:calendar
            correct-result honours api:result-honours api:vote api:honours
            api:player-honours api:consent api:table-link""",
        "POST": """claim-player draw-sizes draw-reroll draw-move draw-rename lineup-swap
            lineup-alternative enter-result result void-result restore-result record-result new-night night-games
            night-skip night-arrivals night-attendance night-repair night-format night-end
            rounds api:rounds-plans api:rounds-replan
            night-matches night-extra-player
            scoreboards scoreboard-seats scoreboard-ruling delete-scoreboard
            api:scoreboards api:scoreboard-seats api:scoreboard-ruling
            api:claims api:draws api:draw-reroll api:draw-move api:lineups api:lineup-revisions api:lobby-chat
            api:guests api:results api:void-result api:restore-result api:nights api:night-games api:night-skip
            api:night-arrivals api:night-guests api:night-repair api:night-finish api:night-matches
            api:night-extra-player
            plan-night
            correct-result vote consent""",
        "PUT": """api:lineup-result api:draw-result
            api:vote api:consent""",
        "PATCH": "api:draw api:result api:night api:night-attendance",
        "DELETE": "api:lineup-result api:draw-result api:scoreboard",
    },
    Who.SEES_RATINGS: {"GET": "odds-check api:calibration"},
    Who.SELF: {
        "GET": """edit-player
            night-change night-answers api:night-log""",
        "POST": """edit-player add-account edit-account remove-account remove-member api:player-accounts
            api:night-cancel
            night-change night-call-off night-link night-answers night-answer night-undo night-start
            api:night-link api:night-answers api:night-undo api:night-start""",
        "PATCH": "api:player api:player-account",
        "DELETE": "api:player-account api:member",
        "PUT": "api:night-answer",
    },
    Who.ADMIN: {
        "GET": """manage league-settings members edit-member rosters roster export-roster ratings rating-history rules
            sync manage-players export-players merge-player erase-player import-results seasons season discord
            discord-status api:discord-channel api:join-requests
            api:members api:claims api:invitations api:export-roster api:rating-history api:raters api:rules api:rule
            api:export-players api:discord
            api:newcomers""",
        "POST": """league-settings members edit-member revoke-invitation answer-claim retire-ratings preview-people
            rename-roster roster-players delete-roster ratings rules delete-rule sync api:retire-ratings
            import-players merge-player erase-player import-results seasons season delete-season discord discord-posts
            test-discord remove-discord discord-channel disconnect-discord join-request api:join-request
            api:approve-claim api:invitations api:rosters api:ratings api:rules api:syncs api:players api:paste-players
            api:import-players api:merge-player api:import-results api:seasons api:test-discord
            newcomer calendar api:newcomer api:calendar
            publish-table unpublish-table api:table-link""",
        "PUT": "api:discord",
        "PATCH": "api:league api:member api:roster api:season api:discord api:discord-channel",
        "DELETE": """api:claim api:invitation api:roster api:rule api:player api:season api:discord
            api:discord-channel api:join-request
            api:newcomer
            api:table-link""",
    },
    Who.OWNER: {
        "GET": "export-league download-league delete-league api:export-league",
        "POST": "delete-league api:delete-league",
    },
    Who.DISCORD: {"POST": "discord-interactions"},
    Who.CLOSED: {"GET": "sign-up", "POST": "sign-up"},
    Who.GONE: {"GET": "setup", "POST": "setup"},
}
# These do not exist in the other kind of league, neither as pages nor in REST.
ONE_KIND_ONLY = {
    "lol": """consent
        sync syncs sync-progress riot-accounts paste-players player-matches player-profile player-account
        player-accounts add-account edit-account remove-account
        scoreboards scoreboard scoreboard-seats scoreboard-ruling delete-scoreboard match
        lineups lineup lineup-revision lineup-revisions lineup-swap
        lineup-alternative lobby-chat guests citation citation-matches""",
    "rated": """public-table publish-table unpublish-table table-link
        rosters roster rename-roster roster-players delete-roster export-roster ratings rating-history raters
        retire-ratings night-matches night-extra-player""",
}

ROWS = [
    (name, method, who) for who, calls in AUDIENCES.items() for method, names in calls.items() for name in names.split()
]
WHO = {(name, method): who for name, method, who in ROWS}
IN, LOG_IN = "let in", "asked to log in"
ADMINS = {"admin", "owner"}
IN_A_LEAGUE = {Who.MEMBER: {*LEVELS}, Who.SELF: {"member", *ADMINS}, Who.ADMIN: ADMINS, Who.OWNER: {"owner"}}


def exists_in(league, name):
    return all(
        kind == league.kind for kind, names in ONE_KIND_ONLY.items() if name.removeprefix("api:") in names.split()
    )


def expected(league, caller, name, method):
    who = WHO[name, method]
    if who == Who.SEES_RATINGS:
        who = Who.MEMBER if league.is_lol else Who.ADMIN
    if caller.token and not name.startswith("api:"):
        caller = VISITOR
    if name == "quick-save":  # It names its league in the form.
        if caller.user is None:
            return LOG_IN
        return IN if caller.user in ADMINS else 403 if caller.user in LEVELS else 404
    if who in {Who.ANYONE, Who.DISCORD, Who.CLOSED, Who.GONE}:
        return {Who.ANYONE: IN, Who.DISCORD: LOG_IN, Who.CLOSED: 403, Who.GONE: 404}[who]
    if caller.user is None:
        return {Who.SHARER: IN, Who.SHARE_MAKER: 403}.get(who, LOG_IN)
    may_not_write = caller.token == "read" and method != "GET"
    if who not in IN_A_LEAGUE:
        is_too_narrow = caller.leagues != "all" and who != Who.ANY_LOGIN
        return 403 if may_not_write or is_too_narrow else outside_leagues(caller.user, who)
    if caller.user not in LEVELS or caller.leagues == "another" or not exists_in(league, name):
        return 404
    return 403 if may_not_write or caller.user not in IN_A_LEAGUE[who] else IN


def outside_leagues(user, who):
    if who == Who.TOKEN_HOLDER:
        return IN if user == "member" else 404
    few = {Who.SITE_ADMIN: {"site_admin"}, Who.SHARE_MAKER: {"member", "site_admin"}}
    return IN if user in few.get(who, {user}) else 403
