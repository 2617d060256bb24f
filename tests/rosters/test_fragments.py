from itertools import count

import pytest
from django.template import Context, Template
from django.utils import timezone

from tests.conftest import join


@pytest.fixture
def renderer(rf):
    """Renders one template for several people. `{{ turn }}` counts the times that it is really rendered."""

    def make(source):
        compiled, turns = Template(source), count(1)

        def render(member, method="get", **values):
            known = {"member": member, "request": getattr(rf, method)("/"), "csrf_token": f"token-of-{member.user}"}
            return compiled.render(Context({**known, **values, "turn": lambda: next(turns)}))

        return render

    return make


def test_a_part_is_shared_by_members_of_one_level_until_the_league_changes(renderer, member, admin, outsider):
    render = renderer("{% shared %}{{ turn }}{% endshared %}")
    fellow = join(member.league, "mia", "member")
    assert [render(each) for each in (member, fellow, admin, outsider, member)] == ["1", "1", "2", "3", "1"]
    member.league.touch()
    assert render(member) == "4"


def test_named_values_time_zones_and_posts_get_their_own(renderer, member):
    render = renderer("{% shared page %}{{ turn }}{% endshared %}")
    assert [render(member, page=page) for page in (1, 2, 1)] == ["1", "2", "1"]
    with timezone.override("Asia/Tokyo"):
        assert render(member, page=1) == "3"
    assert [render(member, method, page=1) for method in ("post", "post", "get")] == ["4", "5", "1"]


@pytest.mark.parametrize("depth", [1, 2])
def test_each_reader_gets_their_own_token_and_mark(renderer, member, depth):
    part = "{{ turn }} {{ csrf_token }} [{{ seated|sees:' is-you' }}]"
    render = renderer(depth * "{% shared %}" + part + depth * "{% endshared %}")
    fellow = join(member.league, "mia", "member")
    assert render(member, seated=member.user_id) == "1 token-of-max [ is-you]"
    assert render(fellow, seated=member.user_id) == "1 token-of-mia []"
