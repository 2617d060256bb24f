"""A long history is never replayed under the lock, and a write that needs strengths learns them before it locks."""

from django.db import connection

from rosters.models import League
from rosters.tokens import link_token
from squads.models import Round
from squads.results import learning
from squads.results.services.importing import import_results
from tests.guards.calls import calls_in, path_of, send_for_good, undone
from tests.guards.inputs import inputs
from tests.squads.results.test_learning import LONG_HISTORY


def change_the_past(league):
    oldest = league.results.values("pk")[:1]
    league.results.filter(pk__in=oldest).update(stamp=link_token())
    League.objects.get(pk=league.pk).touch()


def test_every_write_learns_before_it_locks_or_not_at_all(scene, monkeypatch):
    steps = []

    def watch(owner, name):
        step = getattr(owner, name)

        def noted(*args):
            steps.append((name, len(connection.savepoint_ids)))
            return step(*args)

        monkeypatch.setattr(owner, name, noted)

    watch(learning, "replay")
    watch(learning.learn, "stand_in")
    import_results(scene.league.memberships.select_related("league").get(user__username="owner"), LONG_HISTORY)
    learners, faults = 0, []
    for name, method, caller in calls_in(scene):
        if method != "GET":
            with undone():
                change_the_past(scene.league)
                if name.endswith("night-games"):  # or else it would only show the game that is waiting
                    Round.objects.filter(night=scene.ids.night, number=2).update(is_skipped=True)
                steps.clear()
                before_lock = "replay", len(connection.savepoint_ids)
                send_for_good(scene, caller, method, path_of(scene, name), inputs(scene, name, method))
            learners += bool(steps)
            if steps and (steps[0] != before_lock or "replay" in dict(steps[1:])):
                faults.append(f"{method} {name}")
    assert learners > 5
    assert not faults, f"These need `before_lock=learn`: {faults}"
