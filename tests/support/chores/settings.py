"""The real settings, with the chores as the only jobs and no solver to load."""

from config.settings import *  # noqa: F403

INSTALLED_APPS = ["config"]
JOB_MODULES = ["tests.support.chores.jobs"]
JOB_WARM_UP = "builtins.object"
