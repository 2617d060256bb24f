"""The real settings, with one more address for the baseline."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.load.urls"
