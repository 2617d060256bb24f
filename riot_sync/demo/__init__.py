"""An invented league. Its games are made up as match-v5 replies and read by the same code as real ones."""

from riot_sync.demo.league import play_new_games, populate

__all__ = ["play_new_games", "populate"]
