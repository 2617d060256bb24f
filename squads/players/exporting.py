from rosters.models import League, Player
from rosters.ranks import rank_text
from rosters.reading import write_csv
from rosters.services.ratings import mean_ratings
from squads.players.queries import accounts_of, with_accounts


def export_players(league: League) -> str:
    """CSV that `import_players` takes back."""
    means = mean_ratings(league)
    header = ["Name", "Rating", "Tags", "Discord ID", *(["Riot IDs", "Main role", "Rank"] if league.is_lol else [])]

    def row(player: Player) -> list[object]:
        riot_ids = ", ".join(account.riot_id for account in accounts_of(player))
        rank = None if player.entered_rank is None else rank_text(player.entered_rank)
        cells: list[object] = [player.name, means.get(player.pk), ", ".join(player.tags), player.discord_id]
        return [*cells, riot_ids, player.main_role, rank] if league.is_lol else cells

    return write_csv([header, *map(row, with_accounts(league.players.all()))])
