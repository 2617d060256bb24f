from django.db import models


class Heartbeat(models.Model):
    """When a background process of this kind last showed that it was alive."""

    class Process(models.TextChoices):
        WORKER = "worker"
        BEAT = "beat"

    process = models.CharField(max_length=8, choices=Process, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.process
