"""Turning numbers into citations: the words for each, its sample, and the way back to its games."""

from typing import Any, assert_never

from msgspec.structs import replace

from riot_sync.stats import ChampionStats
from rosters.common.ranks import rank_label
from rosters.common.wording import counted, listed
from squads.lineups.oracle.findings import Citation, Stat
from squads.lineups.oracle.scouting import SeatedPlayer
from squads.results.records import Record

# In-house citations keep the id of each game, so they look no further back than this.
IN_HOUSE_GAMES = 20

# The number's format, and the words around it.
AVERAGES = {
    Stat.KDA: (".1f", "a KDA of {}"),
    Stat.KILL_PARTICIPATION: (".0%", "{} kill participation"),
    Stat.DAMAGE: (",.0f", "{} damage a minute"),
    Stat.CS: (".1f", "{} CS a minute"),
    Stat.VISION: (".0f", "a vision score of {}"),
}
ENTERED, GUESSED, FLEX = "entered by hand", "a member's guess", "Flex"


def out_of(part: int, whole: int, noun: str = "game", *, latest: bool = False) -> str:
    if latest:
        return f"{'all' if part == whole else part or 'none'} of the last {counted(whole, noun)}"
    return f"all {counted(whole, noun)}" if part == whole else f"{part or 'none'} of {counted(whole, noun)}"


def straight(length: int, has_won: bool, kind: str = "") -> str:
    return f"{length} straight {kind}{'wins' if has_won else 'losses'}"


def from_matches(stat: Stat, text: str, value: float, sample: int, *players: SeatedPlayer, **more: Any) -> Citation:
    seats = tuple(player.number for player in players)
    return Citation(stat, text, round(value, 4), sample, seats, snapshot=players[0].snapshot, **more)


def average(player: SeatedPlayer, stat: Stat, *, bare: bool = False) -> Citation:
    value, games = getattr(player.in_role, stat), player.role_games
    number_format, wording = AVERAGES[stat]
    number = format(value, number_format)
    text = number if bare else wording.format(number)
    return from_matches(stat, text, value, games, player, role=player.role, note=counted(games, "game"))


def pool(player: SeatedPlayer, size: int) -> Citation:
    games = player.role_games
    return from_matches(
        Stat.POOL, counted(size, "champion"), size, games, player, role=player.role, note=counted(games, "game")
    )


def all_games(player: SeatedPlayer) -> Citation:
    games = player.stats.games
    return from_matches(Stat.GAMES, counted(games, "game"), games, games, player)


def role_share(player: SeatedPlayer) -> Citation:
    part, whole = player.role_games, player.stats.games
    return from_matches(Stat.ROLE_GAMES, out_of(part, whole), part, whole, player, role=player.role)


def role_wins(player: SeatedPlayer, wins: int) -> Citation:
    games = player.role_games
    return from_matches(Stat.ROLE_WINS, out_of(wins, games, player.words.game), wins, games, player, role=player.role)


def champion_share(player: SeatedPlayer, champion: ChampionStats) -> Citation:
    part, whole = champion.games, player.role_games
    text = out_of(part, whole, player.words.game)
    return from_matches(Stat.CHAMPION_GAMES, text, part, whole, player, role=player.role, champion=champion.id)


def champion_wins(player: SeatedPlayer, champion: ChampionStats) -> Citation:
    wins, games = champion.wins, champion.games
    text = out_of(wins, games, player.words.game)
    return from_matches(Stat.CHAMPION_WINS, text, wins, games, player, role=player.role, champion=champion.id)


def recent_wins(player: SeatedPlayer) -> Citation:
    wins, games = player.stats.recent_wins, player.stats.recent_games
    return from_matches(Stat.RECENT_WINS, out_of(wins, games, latest=True), wins, games, player)


def streak(player: SeatedPlayer) -> Citation:
    run = player.stats.streak
    return from_matches(Stat.STREAK, straight(abs(run), run > 0), run, abs(run), player)


def games_together(player: SeatedPlayer, partner: SeatedPlayer) -> Citation:
    _, games = player.queued_with(partner)
    return from_matches(Stat.GAMES_TOGETHER, counted(games, "matchmade game"), games, games, player, partner)


def wins_together(player: SeatedPlayer, partner: SeatedPlayer) -> Citation:
    wins, games = player.queued_with(partner)
    return from_matches(Stat.WINS_TOGETHER, out_of(wins, games, "matchmade game"), wins, games, player, partner)


def latest(record: Record, games: int = IN_HOUSE_GAMES) -> Record:
    if record.games <= games:
        return record
    older = record.played
    for _ in range(games):
        older ^= 1 << (older.bit_length() - 1)
    return record.among(~older)


def from_results(stat: Stat, text: str, value: int, record: Record, *players: SeatedPlayer) -> Citation:
    seats = tuple(player.number for player in players)
    won, lost, tied = (tuple(record.among(games).ids) for games in (record.won, record.lost, record.tied))
    return Citation(stat, text, value, record.games, seats, won=won, lost=lost, tied=tied)


def in_house_wins(stat: Stat, record: Record, *players: SeatedPlayer) -> Citation:
    recent = latest(record)
    text = out_of(recent.wins, recent.games, "in-house game", latest=recent.games < record.games)
    return from_results(stat, text, recent.wins, recent, *players)


def lane_wins(player: SeatedPlayer, opponent: SeatedPlayer) -> Citation:
    meetings = player.lanes.meetings(player.id, opponent.id, player.role)
    return replace(in_house_wins(Stat.IN_HOUSE_LANE, meetings, player, opponent), role=player.role)


def in_house_streak(player: SeatedPlayer, record: Record, length: int) -> Citation:
    run = latest(record, length)
    text = straight(length, run.wins > 0, "in-house ")
    return from_results(Stat.IN_HOUSE_STREAK, text, run.net, run, player)


def rank(player: SeatedPlayer) -> Citation:
    points = player.facts.rank
    return Citation(Stat.RANK, rank_label(points), points, 0, (player.number,), rank_note(player))


def rank_note(player: SeatedPlayer) -> str:
    match source := player.facts.rank_source:
        case "solo":
            return ""
        case "flex":
            return FLEX
        case "entered":
            return GUESSED if player.is_rank_a_guess else ENTERED
        case "league" | "middle":
            raise ValueError("An unranked player has no rank to cite.")
        case _:
            assert_never(source)


def classic_score(player: SeatedPlayer) -> Citation:
    score, games = round(player.seat.score, 4), player.role_games
    return Citation(Stat.SCORE, str(player.shown_score), score, games, (player.number,), role=player.role)


def odds(team: list[SeatedPlayer], chance: float, percent: int, ten: list[SeatedPlayer]) -> Citation:
    ranks, games = sum(player.has_known_rank for player in ten), sum(player.stats.games for player in ten)
    grounds = [counted(count, noun) for count, noun in ((ranks, "rank"), (games, "game")) if count]
    if any(player.in_house.games for player in ten):
        grounds.append("in-house results")
    seats, note = tuple(player.number for player in team), f"from {listed(grounds)}" if grounds else ""
    return Citation(Stat.ODDS, f"{percent}%", round(chance, 4), games, seats, note)
