import logging
from datetime import timedelta
from io import BytesIO
from typing import Any

from django.core.exceptions import ValidationError
from django.dispatch import receiver
from django.utils import timezone

from riot_sync.signals import tournament_game_found
from rosters.models import League, Membership
from squads.scoreboards.services.adding import add_games, read_games

logger = logging.getLogger(__name__)

NEWS_LASTS = timedelta(days=2)


@receiver(tournament_game_found)
def add_tournament_game(league: League, code: str, body: bytes, **kwargs: Any) -> None:
    """The sync acts as a member without a login."""
    readings = read_games([(code, BytesIO(body))])
    is_old = all(game and game.played_at and game.played_at < timezone.now() - NEWS_LASTS for _, game, _ in readings)
    try:
        add_games(Membership(league=league), readings, is_history=is_old)
    except ValidationError as refusal:
        logger.warning("League %d did not take a tournament game: %s", league.pk, " ".join(refusal.messages))
