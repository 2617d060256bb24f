"""What could be said of one player, each remark rated by how unusual it is and how well the sample supports it."""

import math
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from squads.lineups.oracle import citations as cite
from squads.lineups.oracle.findings import Stat
from squads.lineups.oracle.scouting import ROLE_WORDS, SeatedPlayer
from squads.lineups.oracle.writing import Remark


class Norm(NamedTuple):
    mean: float
    spread: float  # One standard deviation between regular players of the role.


# The stats that matter in each role, with what is usual there in ranked and draft games.
NORMS = {
    "TOP": {
        Stat.KDA: Norm(2.7, 0.8),
        Stat.KILL_PARTICIPATION: Norm(0.38, 0.045),
        Stat.DAMAGE: Norm(775, 110),
        Stat.CS: Norm(7.1, 0.7),
    },
    "JUNGLE": {
        Stat.KDA: Norm(4.5, 1.1),
        Stat.KILL_PARTICIPATION: Norm(0.56, 0.045),
        Stat.DAMAGE: Norm(700, 100),
        Stat.CS: Norm(6.6, 0.6),
    },
    "MID": {
        Stat.KDA: Norm(3.6, 0.9),
        Stat.KILL_PARTICIPATION: Norm(0.46, 0.045),
        Stat.DAMAGE: Norm(805, 100),
        Stat.CS: Norm(7.2, 0.6),
    },
    "BOT": {
        Stat.KDA: Norm(3.7, 1.0),
        Stat.KILL_PARTICIPATION: Norm(0.50, 0.045),
        Stat.DAMAGE: Norm(815, 110),
        Stat.CS: Norm(7.5, 0.5),
    },
    "SUPPORT": {
        Stat.KDA: Norm(4.1, 1.3),
        Stat.KILL_PARTICIPATION: Norm(0.58, 0.05),
        Stat.VISION: Norm(71, 9),
    },
}

GAMES_TO_QUOTE = 5  # A shorter record is not even mentioned.
GAMES_TO_JUDGE = 8  # With fewer an average is neither praised nor compared, and at this many it is half believed.
GAMES_TO_PROFILE = 10
FAVOURITE_GAMES = 4
STANDS_OUT = 0.7  # In spreads, after shrinking.
LEANING, BEYOND_LUCK = 1.0, 1.5  # In standard deviations of a fair coin.
SPECIALIST_SHARE, SECOND_ROLE_SHARE, NEWCOMER_SHARE = 0.85, 0.15, 0.06  # Of a player's games.
SIGNATURE_SHARE, FAVOURITE_SHARE = 0.35, 0.25  # Of those in the role.
WIDE_POOL = 8
STREAK, IN_HOUSE_STREAK = 4, 3
FORM_LASTS = timedelta(days=30)


def surprise(wins: int, games: int) -> float:
    """How many standard deviations a record lies above that of a fair coin."""
    return (2 * wins - games) / math.sqrt(games) if games else 0.0


def trust(games: int) -> float:
    return games / (games + GAMES_TO_JUDGE)


def remarks_on(player: SeatedPlayer, opponent: SeatedPlayer) -> list[Remark]:
    return [
        *on_experience(player),
        *on_averages(player, opponent),
        *on_champions(player),
        *on_role_record(player),
        *on_form(player),
        *on_in_house_form(player),
    ]


def on_experience(player: SeatedPlayer) -> Iterator[Remark]:
    games, here, where = player.stats.games, player.role_games, player.words.where
    usual = ROLE_WORDS[player.usual_role].noun if player.usual_role else ""
    if games < GAMES_TO_PROFILE:
        if usual and player.facts.stated_main:
            yield Remark("player.filling_in", 1.0, a=player, usual=usual)
    elif not usual:
        if here >= SPECIALIST_SHARE * games:
            yield Remark("player.specialist", 0.7, a=player, share=cite.role_share(player), where=where)
    elif not here:
        yield Remark(
            "player.first_time", 2.6, a=player, games=cite.all_games(player), role=player.words.noun, usual=usual
        )
    elif here < SECOND_ROLE_SHARE * games:
        interest = 2.0 if here <= NEWCOMER_SHARE * games else 1.1
        yield Remark("player.visitor", interest, a=player, share=cite.role_share(player), where=where, usual=usual)
    elif here >= GAMES_TO_QUOTE:
        yield Remark("player.second_role", 0.7, a=player, share=cite.role_share(player), where=where, usual=usual)


def on_averages(player: SeatedPlayer, opponent: SeatedPlayer) -> Iterator[Remark]:
    games, fewer = player.role_games, min(player.role_games, opponent.role_games)
    if games < GAMES_TO_JUDGE:
        return
    for stat, norm in NORMS[player.role].items():
        cited = cite.average(player, stat)
        if (above_norm := trust(games) * (cited.value - norm.mean) / norm.spread) >= STANDS_OUT:
            yield Remark(f"high.{stat}", 0.5 + above_norm, a=player, stat=cited)
        if fewer >= GAMES_TO_JUDGE:
            other = cite.average(opponent, stat, bare=True)
            lead = trust(fewer) * (cited.value - other.value) / norm.spread
            if lead >= STANDS_OUT:
                yield Remark(f"ahead.{stat}", 0.6 + 0.6 * lead, a=player, b=opponent, stat=cited, other=other)


def on_champions(player: SeatedPlayer) -> Iterator[Remark]:
    if player.in_role is None:
        return
    if (pool := player.in_role.champion_pool) >= WIDE_POOL:
        yield Remark("player.pool", 0.7 * pool / WIDE_POOL, a=player, pool=cite.pool(player, pool))
    first, *others = player.champions
    share = first.games / player.role_games
    is_clear = all(first.games > other.games for other in others)
    if is_clear and first.games >= FAVOURITE_GAMES and share >= FAVOURITE_SHARE:
        is_signature = first.games >= GAMES_TO_JUDGE and share >= SIGNATURE_SHARE
        topic, interest = ("player.signature", 1 + 2.5 * share) if is_signature else ("player.favourite", 0.5 + share)
        cited = cite.champion_share(player, first)
        yield Remark(topic, interest, a=player, champion=first.name, share=cited, rivals=player.rivals)
    for champion in player.champions:
        if champion.games >= GAMES_TO_JUDGE and (luck := surprise(champion.wins, champion.games)) >= BEYOND_LUCK:
            cited = cite.champion_wins(player, champion)
            yield Remark("player.pocket", luck, a=player, champion=champion.name, record=cited, rivals=player.rivals)


def on_form(player: SeatedPlayer) -> Iterator[Remark]:
    """Good runs are news sooner than bad ones, and a run of long ago is none."""
    stats = player.stats
    if stats.last_played is None or timezone.now() - stats.last_played > FORM_LASTS:
        return
    if stats.streak >= STREAK:
        yield Remark("player.win_streak", 0.45 * stats.streak, a=player, streak=cite.streak(player))
    elif stats.streak <= -STREAK:
        yield Remark("player.loss_streak", -0.35 * stats.streak, a=player, streak=cite.streak(player))
    if stats.games > stats.recent_games and abs(luck := surprise(stats.recent_wins, stats.recent_games)) >= BEYOND_LUCK:
        topic, interest = ("player.hot", luck) if luck > 0 else ("player.cold", -0.7 * luck)
        yield Remark(topic, interest, a=player, record=cite.recent_wins(player))


def on_role_record(player: SeatedPlayer) -> Iterator[Remark]:
    here = player.in_role
    if here and here.games >= GAMES_TO_PROFILE and (luck := surprise(here.wins, here.games)) >= BEYOND_LUCK:
        yield Remark("player.winning", 0.7 * luck, a=player, record=cite.role_wins(player, here.wins))


def on_in_house_form(player: SeatedPlayer) -> Iterator[Remark]:
    record = player.in_house
    if (run := record.streak) and run.length >= IN_HOUSE_STREAK and run.verdict != "tie":
        topic, weight = ("player.in_house_streak", 0.55) if run.verdict == "win" else ("player.in_house_drought", 0.4)
        yield Remark(topic, weight * run.length, a=player, streak=cite.in_house_streak(player, record, run.length))
    recent = cite.latest(record)
    if recent.games >= GAMES_TO_QUOTE and (luck := surprise(recent.wins, recent.games)) >= LEANING:
        cited = cite.in_house_wins(Stat.IN_HOUSE_WINS, record, player)
        yield Remark("player.in_house", 0.2 + 0.6 * luck, a=player, record=cited)
