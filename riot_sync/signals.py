from django.dispatch import Signal

# Sent with `sync` once it is done or has failed, after the profiles are rebuilt and committed.
sync_finished = Signal()
