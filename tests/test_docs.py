import re
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def test_the_rest_examples_run_against_a_real_server(site, monkeypatch, capsys):
    site.run("createsuperuser", "--noinput", "--username", "sam")
    monkeypatch.setenv("TOKEN", site.run("create_token", "sam").strip())
    monkeypatch.setenv("SITE", site.url)
    site.serve()

    exec("\n".join(re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs/api.md").read_text("utf-8"), re.DOTALL)), {})
    assert "Mid: Ann" in capsys.readouterr().out


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page.parent / path, anchor)
        for page in PAGES
        for path, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8"))
    ]
    assert {path.resolve() for path, _ in links} >= set(PAGES[1:])
    for path, anchor in links:
        assert path.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in path.read_text("utf-8").lower()
