import pytest


def test_the_deployment_checks_pass_with_only_a_public_address(site):
    site.env["EVENSIDES_URL"] = "https://teams.example.org"
    assert "no issues (2 silenced)" in site.run("check", "--deploy", "--fail-level", "WARNING")


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("EVENSIDES_URL", "teams.example.org", "EVENSIDES_URL must look like"),
        ("EVENSIDES_TIME_ZONE", "Europe", "EVENSIDES_TIME_ZONE must look like"),
        ("DATABASE_URL", "mysql://sam:hunter2@127.0.0.1:1/site", "DATABASE_URL must look like"),
        ("DATABASE_URL", "postgres://sam:hunter2@127.0.0.1:1/site", "cannot use the PostgreSQL database site"),
        ("REDIS_URL", "hunter2@127.0.0.1:1", "Write it like redis://"),
        ("REDIS_URL", "", "This needs REDIS_URL"),
    ],
)
def test_a_mistake_is_named_without_a_traceback_or_a_password(site, name, value, hint):
    site.env[name] = value
    done = site.attempt("worker")
    assert done.returncode == 1
    assert hint in done.stderr
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stderr
