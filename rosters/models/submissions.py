from django.db import models


class Submission(models.Model):
    """A form or call that was sent lately, so that sending it again gets the same reply and does nothing more."""

    key = models.CharField(max_length=64, primary_key=True)
    fingerprint = models.CharField(max_length=64, help_text="Tells a repeat from another request under the same key.")
    sealed_reply = models.TextField(blank=True, help_text="Empty while the request is being handled.")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Submission of {self.created_at}"
