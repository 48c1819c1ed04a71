from django.urls import path
from django.views.generic import TemplateView

from games.pages import home_screen, offline, views

urlpatterns = [
    path("help/", TemplateView.as_view(template_name="help/how_to_play.html"), name="help"),
    path("help/guide/", TemplateView.as_view(template_name="help/guide.html"), name="guide"),
    path("help/faq/", views.faq, name="faq"),
    path("privacy/", views.privacy, name="privacy"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("offline/", offline.no_connection, name="offline"),
    path("offline/table/", offline.table, name="offline_table"),
    path("favicon.ico", home_screen.favicon, name="favicon"),
]
