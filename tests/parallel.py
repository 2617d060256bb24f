"""A whole run uses every core. One that picks its tests stays in one process, unless it is given `-n`."""

import gc

import pytest

# Handed out first, so that no core is left with a slow file at the end.
SLOW_FOLDERS = ("tests/hosting/", "tests/browser/", "tests/release/", "tests/guards/")
MOST_PROCESSES = 8  # each may run a browser or a whole site


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    option = config.option
    if config.pluginmanager.has_plugin("xdist") and not hasattr(config, "workerinput"):
        is_whole = config.args_source == config.ArgsSource.TESTPATHS and not (
            option.keyword or option.lf or option.usepdb
        )
        if is_whole and option.numprocesses is None:
            # One more than the cores, since many tests wait for a server.
            option.numprocesses = min(config.hook.pytest_xdist_auto_num_workers(config=config) + 1, MOST_PROCESSES)
        if option.numprocesses and option.dist == "no":
            # A file's tests share what is costly to set up, and so do a folder's files.
            option.dist, option.loadscopereorder = "loadfile", False
    return (yield)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def turn(item):
        return [not item.nodeid.startswith(folder) for folder in SLOW_FOLDERS], item.path

    items.sort(key=turn)


def pytest_collection_finish():
    """All that is imported by now stays, so the collector need not walk it again."""
    gc.freeze()
    gc.set_threshold(20_000)
