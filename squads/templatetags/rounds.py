from django import template

from squads.rounds.summaries import as_text, by_person

register = template.Library()
register.filter("by_person", by_person)
register.filter("rounds_text", lambda summary, ratings: as_text(summary, ratings=ratings))
