"""The nginx example, with TLS, in front of a site that knows only its public address."""

import re
import socket
import subprocess
from pathlib import Path

import pytest
from django.conf import settings
from requests.adapters import HTTPAdapter

from tests.hosting.visitors import Visitor, create_admin
from tests.processes import free_port
from tests.servers import Server, program

EXAMPLE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
TEMP_PATHS = " ".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))


class Nginx(Server):
    def __init__(self, site):
        super().__init__()
        self.url, self.certificate = f"https://localhost:{self.port}", str(self.folder / "fullchain.pem")
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run([program("openssl"), *request.split(), *files], cwd=self.folder, check=True, capture_output=True)
        servers = (
            EXAMPLE.read_text()
            .replace("/etc/letsencrypt/live/teams.example.org", str(self.folder))
            .replace("teams.example.org", "localhost")
            .replace("listen 80", f"listen 127.0.0.1:{free_port()}")
            .replace("listen 443", f"listen 127.0.0.1:{self.port}")
            .replace("http://127.0.0.1:8000", site.url)
        )
        main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ {TEMP_PATHS}\n{servers} }}")

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def visitor(self, address="127.0.0.1"):
        visitor, adapter = Visitor(self.url), HTTPAdapter()
        adapter.init_poolmanager(1, 1, source_address=(address, 0))
        visitor.mount("https://", adapter)
        visitor.verify = self.certificate
        return visitor


@pytest.fixture
def nginx(site):
    with Nginx(site) as nginx:
        site.env["EVENSIDES_URL"] = nginx.url
        site.serve()
        yield nginx


def test_logins_forms_share_links_and_limits_work(site, nginx):
    create_admin(site)
    sam = nginx.visitor()
    assert sam.log_in().url == f"{nginx.url}/leagues/"
    assert all(cookie.secure for cookie in sam.cookies)
    made = sam.submit("/new-league/", name="Rift Night", kind="lol", model="classic")
    assert made.url.startswith(f"{nginx.url}/leagues/rift-night/")
    assert made.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert sam.get(re.search(r'rel="stylesheet" href="(.+?)"', made.text)[1]).headers["Content-Encoding"] == "gzip"

    link = nginx.visitor().call("POST", "shares/", {"text": "Ann\nBo\nCy\nDi", "teams": 2})["url"]
    assert link.startswith(f"{nginx.url}/shares/")
    assert "Ann" in nginx.visitor().get(link.removeprefix(nginx.url)).text

    mistyped, neighbour = nginx.visitor("127.0.0.2"), nginx.visitor("127.0.0.3")
    mistyped.headers["Authorization"] = neighbour.headers["Authorization"] = "Bearer revoked"
    allowed, _ = settings.RATE_LIMITS["bad_token"]
    # Twice the limit and one, in case a new window opens meanwhile.
    assert any(mistyped.get("/api/v1/me/").status_code == 429 for _ in range(2 * allowed + 1))
    assert neighbour.get("/api/v1/me/").status_code == 401
