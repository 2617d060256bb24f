"""Runs inside a site's own process, at the moment when its release left it and with no worker to change it."""

import json
from datetime import timedelta
from unittest.mock import patch
from wsgiref.simple_server import make_server

import time_machine
from django.apps import apps
from django.core.wsgi import get_wsgi_application
from django.utils import timezone

from config.celery import app
from riot_sync.jobs.slices import run_slice
from squads.engine import priors


# 0.1.0 trusted the scale of ranks more. With its constant, every learned strength must come out as it did.
@patch.object(priors, "RANK_SCALE_SD", 0.15)
def serve(port, moment):
    with time_machine.travel(moment, tick=False), make_server("127.0.0.1", port, get_wsgi_application()) as server:
        server.serve_forever()


def work(moment):
    """Do the worker's part for the posts and the sync that were waiting, and print what became of them."""
    app.loader.import_default_modules()
    posts, webhooks = apps.get_model("squads.Post").objects, apps.get_model("squads.Webhook").objects
    sync = apps.get_model("riot_sync.Sync").objects.get(state="running")
    waiting = list(posts.order_by("due_at"))
    with time_machine.travel(moment, tick=False) as clock:
        for post in waiting:
            clock.move_to(max(timezone.now(), post.due_at))
            for _ in range(3):  # a long post takes several messages
                app.tasks["squads.tasks.deliver"](post.webhook_id)
        for _ in range(10):
            clock.shift(timedelta(minutes=1))
            run_slice()
    sync.refresh_from_db()
    failures = [webhook.failure for webhook in webhooks.filter(pk__in=[post.webhook_id for post in waiting])]
    outcome = {"posts_before": len(waiting), "posts": posts.count(), "webhook_failures": failures}
    print(json.dumps(outcome | {"sync_failure": sync.failure}))
