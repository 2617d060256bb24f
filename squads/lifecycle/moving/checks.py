"""What the site's services keep true between rows, and its pages count on. An export must keep it too."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError

from riot_sync.accounts import MAX_ACCOUNTS_A_PLAYER
from riot_sync.riot_ids import parse_riot_id
from rosters.groups.services import rules
from rosters.models import League, Player, Rule
from rosters.players.services.players import MAX_PLAYERS
from squads.engine.lineups.lobby import PLAYERS
from squads.lifecycle.moving import stored
from squads.lifecycle.moving.archive import MANIFEST, damaged
from squads.lifecycle.moving.rows import UNREADABLE, Contents, Row
from squads.lifecycle.moving.stored import require
from squads.models import Night, Result, Revision, TeamSheet
from squads.results.checks import MAX_SIDE, check_result, check_sides


def check_contents(contents: Contents) -> None:
    with _at("settings.jsonl"):
        require(contents.rows["settings"], "there is no league")
    league = League(kind=contents.rows["settings"][0].kind)
    _check_players(contents, league)
    _check_rules(contents, league)
    _check_sheets(contents, league)
    _check_plans(contents)
    sides = _check_results(contents)
    _check_scoreboards(contents, sides)
    _check_nights(contents, league)


@contextmanager
def _at(place: str, row: Row = None) -> Iterator[None]:
    try:
        yield
    except (ValidationError, *UNREADABLE) as error:
        fault = error.messages[0] if isinstance(error, ValidationError) else error
        raise damaged(f"{place} {row.id}" if row else place, fault) from error


def _count_from(first: int, rows: Sequence[Row]) -> bool:
    return [row.number for row in rows] == list(range(first, first + len(rows)))


def _check_seats(seats: list[Row]) -> None:
    seats.sort(key=lambda seat: seat.number)
    require(_count_from(0, seats), "a seat is missing")
    require(len({seat.player for seat in seats}) == len(seats), "a player has two seats")


def _check_players(contents: Contents, league: League) -> None:
    players = {pk for pk, player in contents.by_id[Player].items() if not player.is_erased}
    with _at("players.jsonl"):
        require(len(players) <= MAX_PLAYERS, f"a league holds {MAX_PLAYERS:,} players at most")
    with _at(MANIFEST):
        for player, count in Counter(player for player, _ in contents.riot_ids).items():
            require(league.is_lol and player in players and count <= MAX_ACCOUNTS_A_PLAYER, "a Riot ID fits no player")
        for _, riot_id in contents.riot_ids:
            parse_riot_id(riot_id)
    for table in ("ratings", "roster_players", "rule_players", "attendances", "answers"):
        with _at(f"{table}.jsonl"):
            require(players.issuperset(row.player for row in contents.rows[table]), "it names an erased player")


def _check_rules(contents: Contents, league: League) -> None:
    named = contents.grouped("rule_players", "rule")
    with _at("rules.jsonl"):
        most = max(map(len, contents.grouped("rules", "roster").values()), default=0)
        require(most <= rules.MAX_RULES, "there are too many")
    for rule in contents.rows["rules"]:
        with _at("rule", rule):
            require(rule.kind in rules.kinds_of_rule(league), "this kind of league has no such rule")
            rules.check_shape(Rule(kind=rule.kind, team=rule.team, tag=rule.tag), len(named[rule.id]))


def _check_sheets(contents: Contents, league: League) -> None:
    revisions, seats = contents.grouped("revisions", "sheet"), contents.grouped("seats", "revision")
    for sheet in contents.rows["sheets"]:
        is_lineup = sheet.kind == TeamSheet.Kind.LINEUP
        with _at("sheet", sheet):
            require(league.is_lol or not is_lineup, "this kind of league has no line-ups")
            require(revisions[sheet.id] and _count_from(1, revisions[sheet.id]), "a revision is missing")
            for revision in revisions[sheet.id]:
                _check_seats(seats[revision.id])
                if is_lineup:
                    stored.check_lineup(revision, seats[revision.id], contents)
                else:
                    stored.check_draw(revision, seats[revision.id])


def _check_plans(contents: Contents) -> None:
    seats = contents.grouped("plan_seats", "plan")
    for plan in contents.rows["rounds_plans"]:
        with _at("plan of rounds", plan):
            _check_seats(seats[plan.id])
            stored.check_plan(plan, len(seats[plan.id]))


def _check_results(contents: Contents) -> dict[int, dict[int, int]]:
    """Returns each player's side, by result."""
    appearances, sides = contents.grouped("appearances", "result"), {}
    for result in contents.rows["results"]:
        with _at("result", result):
            seats = appearances[result.id]
            check_sides(*([seat.player for seat in seats if seat.side == side] for side in (0, 1)))
            sides[result.id] = {seat.player: seat.side for seat in seats}
            require((result.score_a is None) == (result.score_b is None), "a score is missing")
            scores = {"score_a": result.score_a, "score_b": result.score_b}
            check_result(Result(played_at=result.played_at, winner=result.winner, uid="", stamp="", **scores))
            if revision := contents.by_id[Revision].get(result.revision):
                teams = {result.team_a, result.team_b}
                require(len(teams) == 2 and max(teams) < len(revision.team_names), "its teams are not its sheet’s")
                is_lineup = contents.by_id[TeamSheet][revision.sheet].kind == TeamSheet.Kind.LINEUP
                require(result.winner is not None or not is_lineup, "a line-up’s game cannot end in a tie")
    for table in ("votes", "tallies"):
        with _at(f"{table}.jsonl"):
            rows = contents.rows[table]
            require(all(row.player in sides[row.result] for row in rows), "it names one who did not play")
    with _at("votes.jsonl"):
        votes = contents.grouped("votes", "result")
        require(all(len(votes[pk]) <= len(sides[pk]) for pk in votes), "a game has more votes than players")
    return sides


def _check_scoreboards(contents: Contents, sides: dict[int, dict[int, int]]) -> None:
    lines_of = contents.grouped("score_lines", "scoreboard")
    for scoreboard in contents.rows["scoreboards"]:
        with _at("scoreboard", scoreboard):
            lines = lines_of[scoreboard.id]
            known = [(line.player, line.side) for line in lines if line.player is not None]
            require(len(dict(known)) == len(known), "a player has two lines")
            if scoreboard.result is None:
                require(scoreboard.winner is not None and len(lines) <= PLAYERS, "it is not a whole game’s")
            else:
                fits = len(lines) <= 2 * MAX_SIDE and set(known) <= sides[scoreboard.result].items()
                require(fits, "its players are not its result’s")
            sheet = contents.by_id[TeamSheet].get(scoreboard.sheet)
            require(not sheet or sheet.kind == TeamSheet.Kind.LINEUP, "its sheet is no line-up")


def _check_nights(contents: Contents, league: League) -> None:
    rounds, sheets = contents.grouped("rounds", "night"), contents.grouped("round_sheets", "round")
    with _at("night_plans.jsonl"):
        zones = {plan.time_zone for plan in contents.rows["night_plans"]}
        require(not zones or zones <= available_timezones(), "a time zone is unknown")
    with _at("round_sheets.jsonl"):
        played = contents.grouped("round_sheets", "teamsheet")
        require(len(played) == len(contents.rows["round_sheets"]), "a sheet is in two rounds")
    with _at("answer_changes.jsonl"):
        befores = (change.before for change in contents.rows["answer_changes"])
        require(all(len({row.guest for row in rows}) == len(rows) for rows in befores), "an answer is doubled")
    for night in contents.rows["nights"]:
        with _at("night", night):
            if night.started_at:
                require(night.state != Night.State.PLANNED, "it is planned, but has started")
            else:
                is_waiting = night.state in (Night.State.PLANNED, Night.State.CANCELLED) and not rounds[night.id]
                require(is_waiting and night.plan is not None, "it has no start")
            require(night.starts_at or night.plan is None, "it has no planned time")
            require(not league.is_lol or night.team_count == 2, "its teams do not suit this kind of league")
            require(_count_from(1, rounds[night.id]), "a round is missing")
            require(all(sheets[each.id] for each in rounds[night.id]), "a round has no teams")
