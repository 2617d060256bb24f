from django.utils import timezone
from playwright.sync_api import expect

from config.models import Heartbeat
from tests.browser.conftest import check_page


def test_the_site_admin_finds_what_is_down(open_page, live_server, site_admin):
    Heartbeat.objects.create(process="worker", seen_at=timezone.now())
    page = open_page(live_server.url, site_admin)
    page.goto("/site/users/")
    page.get_by_role("link", name="Status").click()
    expect(page.get_by_role("listitem").filter(has_text="Not running")).to_contain_text("Beat")
    check_page(page)
