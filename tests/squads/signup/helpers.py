from squads.models import AnswerChange
from squads.signup.lists import SignUpList
from squads.signup.services.answers import answer

Via = AnswerChange.Via


def say_in(night, *players, **options):
    for player in players:
        answer(night, player, True, via=Via.LINK, **options)


def say_out(night, *players):
    for player in players:
        answer(night, player, False, via=Via.LINK)


def names(night):
    """Going, waiting and out."""
    night.refresh_from_db()
    listed = SignUpList(night)
    return tuple(" ".join(each.name for each in part) for part in (listed.going, listed.waiting, listed.out))
