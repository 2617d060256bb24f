from typing import Any

from django import template

from riot_sync.status import status_context
from rosters.models import Membership

register = template.Library()


@register.inclusion_tag("riot_sync/status.html", takes_context=True)
def sync_status(
    context: template.Context, member: Membership, page: str, parts: str, lists_accounts: bool = False
) -> dict[str, Any]:
    """When a sync ends, `parts` (ids, like "#news,#players") are fetched again from `page`, and the rest stays."""
    status = status_context(member, lists_accounts=lists_accounts)
    return {**status, "user": context.get("user"), "page": page, "parts": parts}
