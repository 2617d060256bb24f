from django.dispatch import Signal

night_finished = Signal()  # Sent by Night with `night`, inside the transaction that finishes it.
