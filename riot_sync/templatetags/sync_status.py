from typing import Any

from django import template

from riot_sync.status import status_context
from rosters.models import Membership

register = template.Library()


@register.inclusion_tag("riot_sync/status.html", takes_context=True)
def sync_status(context: template.Context, member: Membership, lists_accounts: bool = False) -> dict[str, Any]:
    return {**status_context(member, lists_accounts=lists_accounts), "user": context.get("user")}
