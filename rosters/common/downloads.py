from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def csv_download(title: str, content: str) -> HttpResponse:
    filename = f"{slugify(title, allow_unicode=True) or 'list'}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)
