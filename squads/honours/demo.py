"""Invented votes and notes for the demo."""

from random import Random

from rosters.models import Membership
from squads.models import Vote
from squads.results.services.notes import annotate

TURNOUT = 0.7
NOTES = ["Down to the last tower, then a stolen Baron turned it.", "Nobody will speak of that level-one invade again."]


def invent_honours(dice: Random, owner: Membership) -> None:
    """The visitor has not voted yet, so that every game has something for them to do."""
    results, votes = list(owner.league.results.with_players().reverse()), []
    for result in results:
        favourites = dice.sample(result.sides[result.winner or 0].players, 3)
        for voter in (seat.player for seat in result.seats if seat.player != owner.player):
            if dice.random() < TURNOUT:
                choices = [player for player in favourites if player != voter]
                votes.append(Vote(result=result, voter=voter, player=dice.choice([choices[0], *choices])))
    Vote.objects.bulk_create(votes)
    for result, note in zip(results, NOTES, strict=False):
        annotate(owner, result, note)
    owner.league.touch()
