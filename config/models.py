from django.db import models


class Heartbeat(models.Model):
    """When a process of this kind last did its job: a worker ran a task, or beat sent one."""

    class Process(models.TextChoices):
        WORKER = "worker"
        BEAT = "beat"

    process = models.CharField(max_length=8, choices=Process, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.process
