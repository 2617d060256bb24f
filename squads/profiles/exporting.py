from collections import defaultdict

from riot_sync.riot_ids import RiotId
from rosters.common.caching import league_players
from rosters.common.ranks import rank_text
from rosters.files import write_csv
from rosters.files.person import EXPORTED_RATING_HEADING
from rosters.models import League, Player
from rosters.players.services.ratings import mean_ratings


def export_players(league: League) -> str:
    """CSV that imports back."""
    means = mean_ratings(league)
    riot_ids = _riot_ids(league) if league.is_lol else {}
    header = ["Name", "Rating", "Tags", "Discord ID", *(["Riot IDs", "Main role", "Rank"] if league.is_lol else [])]

    def row(player: Player) -> list[object]:
        rank = None if player.entered_rank is None else rank_text(player.entered_rank)
        cells: list[object] = [player.name, means.get(player.pk), ", ".join(player.tags), player.discord_id]
        if league.is_lol:
            cells += [", ".join(riot_ids.get(player.pk, ())), player.main_role, rank]
        return [*cells, means.get(player.pk)]

    return write_csv([[*header, EXPORTED_RATING_HEADING], *map(row, league_players(league))])


def _riot_ids(league: League) -> dict[int, list[str]]:
    links = league.account_links.values_list("player_id", "account__game_name", "account__tag_line")
    by_player = defaultdict(list)
    for player_id, name, tag in links:
        by_player[player_id].append(str(RiotId(name, tag)))
    return by_player
