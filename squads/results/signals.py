from django.dispatch import Signal

# Sent by Result with `result` and `action`, a ResultChange.Action, inside the change's transaction.
# An import is history, not news, and sends nothing.
result_changed = Signal()
