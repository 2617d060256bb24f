from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rosters.models import League


def count_queries(client, path):
    """The queries of a page or call with nothing in memory, where a query for each row would hide."""
    client.get(path)  # a token's first use of the day is noted
    cache.clear()
    for league in League.objects.all():
        league.touch()
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)
