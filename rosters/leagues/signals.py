from django.dispatch import Signal

# Sent with `league` and `fields`, the names of the settings that changed, inside the change's transaction.
league_changed = Signal()
