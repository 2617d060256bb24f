from django.dispatch import Signal

# Sent with `league` and `fields`, the names of the settings that changed, inside the change's transaction.
league_changed = Signal()

# Both are sent with `claim` inside its transaction, and a receiver may refuse it with a ValidationError.
claim_made = Signal()
claim_approved = Signal()
