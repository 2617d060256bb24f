from django.db import models


class Note(models.Model):
    league = models.ForeignKey("rosters.League", models.CASCADE, related_name="+")
    text = models.TextField()
    page = models.IntegerField(default=1)

    def __str__(self):
        return self.text
