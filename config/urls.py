from django.contrib import admin
from django.urls import include, path

handler429 = "core.web.refusals.too_many_this_minute"  # django-allauth asks for this
handler500 = "core.web.refusals.server_error"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("leaderboards.urls")),
    path("", include("games.urls")),
]
