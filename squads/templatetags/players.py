from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from riot_sync.champions import champion_list

register = template.Library()


@register.simple_tag(takes_context=True)
def champion(context: template.Context, champion_id: int, known_as: str) -> SafeString:
    """A champion's icon and name. Initials lie under the icon, and show where it does not load."""
    if "champions" not in context.render_context:
        context.render_context["champions"] = champion_list()
    champions = context.render_context["champions"]
    name, url = champions.name(champion_id, known_as), champions.icon_url(champion_id)
    image = format_html('<img src="{}" alt="" loading="lazy" referrerpolicy="no-referrer">', url) if url else ""
    return format_html('<span class="portrait" aria-hidden="true">{}{}</span><span>{}</span>', name[:2], image, name)


@register.filter
def points(share: float) -> float:
    """A difference of two rates in percentage points."""
    return 100 * share


@register.filter
def rank_with_points(label: str) -> str:
    """A label such as "Gold II 40 LP", with any LP in small print."""
    return format_html("{}<small>{} {}</small>", *label.rsplit(" ", 2)) if label.endswith(" LP") else label
