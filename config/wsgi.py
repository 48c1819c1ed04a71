import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from django.utils.module_loading import import_string

from core.jobs.backend import current_backend

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()
application.request_class = import_string("core.web.reading.Request")  # needs the apps
current_backend().start()
get_resolver().reverse_dict  # noqa: B018 (imports every view now, not during the first request)
gc.freeze()  # all of that lives for ever, so the collector need not keep looking at it
gc.set_threshold(20_000)  # by default it looks for cycles several times in each request
