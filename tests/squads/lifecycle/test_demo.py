from rosters.models import League
from squads.lifecycle.demo import USERNAME, WEEKS, open_demo


def test_the_demo_is_made_once_and_gets_a_new_password_each_start(db, client):
    first, second = open_demo(), open_demo()
    league = League.objects.get()
    assert (league.is_demo, league.players.count(), league.results.count()) == (True, 15, 3 * WEEKS)
    assert not client.login(username=USERNAME, password=first)
    assert client.login(username=USERNAME, password=second)
    assert "invented" in client.get(league.sheets.first().get_absolute_url()).text
