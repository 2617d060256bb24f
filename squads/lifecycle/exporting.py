from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile
from zlib import Z_BEST_SPEED

from django.http import FileResponse

from rosters.models import League
from squads.profiles.exporting import export_players
from squads.results.exporting import export_results


def download_league(league: League) -> FileResponse:
    """The two files that the importers read, zipped."""
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=Z_BEST_SPEED) as archive:
        archive.writestr("players.csv", export_players(league))
        archive.writestr("results.csv", export_results(league))
    content.seek(0)
    return FileResponse(content, as_attachment=True, filename=f"{league.slug}.zip", content_type="application/zip")
