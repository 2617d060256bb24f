from tests.release.releases import losses

THEN = {"name": "Ann", "games": [{"odds": 0.3}]}


def test_a_new_field_is_no_loss():
    assert list(losses(THEN, {"name": "Ann", "games": [{"odds": 0.1 + 0.2, "new": 1}], "new": 2})) == []


def test_a_missing_field_a_changed_value_and_a_shorter_list_are():
    assert list(losses(THEN, {"games": [{"odds": 0.31}]})) == [" name is gone", " games 0 odds was 0.3 and is 0.31"]
    assert list(losses(THEN, THEN | {"games": []})) == [" games was [{'odds': 0.3}] and is []"]
