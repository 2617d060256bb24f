"""Every page, REST call and command, on the demo and on a large site."""

from django.conf import settings

from benchmarks.scratch import Options
from benchmarks.site import commands, every_write, pages
from benchmarks.site.building import demo_site, large_site
from benchmarks.site.scene import Scene


def main(options: Options) -> None:
    commands.require_all_known()
    every_write.require_all_known()
    settings.RATE_LIMITS["api"] = (10**9, 60)  # Calls are still counted, but one token may make them all.
    figures = []
    for title, build in {"demo": demo_site, "large": large_site}.items():
        leagues = build(options)
        scenes = [Scene(league) for league in leagues]
        figures.append(pages.measure(scenes, options))
        commands.measure(title, scenes, options)
        figures[-1].every_write = every_write.measure(leagues, options)  # Last, since it rearranges the leagues.
    pages.print_tables(*figures)
