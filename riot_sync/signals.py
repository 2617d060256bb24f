from django.dispatch import Signal

# Sent with `sync` once it is done or has failed, after the profiles are rebuilt and committed.
sync_finished = Signal()

# Sent with `league`, and the `code` and match-v5 `body` of a tournament-code game in which most seats are its players'.
tournament_game_found = Signal()
