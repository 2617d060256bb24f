from django import template

register = template.Library()


@register.filter
def rating(value: float | None) -> str:
    """Two decimals at most, and a dash for the unrated."""
    return "–" if value is None else f"{round(value, 2):.12g}"
