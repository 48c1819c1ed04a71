"""Calls a function in this folder, under the version of the site that PYTHONPATH names.

So these scripts use only what the first release has too, unless they say otherwise.
"""

import json
import os
import sys

import django
from django.conf import settings
from django.utils.module_loading import import_string

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
settings.JOB_BACKEND = "tests.support.held_jobs.HeldJobs"
settings.ALLOWED_HOSTS = ["testserver"]
settings.WHITENOISE_AUTOREFRESH = True
django.setup()
print(json.dumps(import_string(sys.argv[1])(*json.loads(sys.argv[2]))))
