from django.contrib import admin
from django.urls import include, path

from core.web.refusals import too_large_page

handler429 = "core.web.refusals.too_many_this_minute"  # django-allauth asks for this
handler500 = "core.web.refusals.server_error"

urlpatterns = [
    path("", include("games.urls")),  # first, as routes are tried in order and moves are most
    path("admin/", admin.site.urls),
    path("too-large/", too_large_page),  # where the proxy sends an upload that it cuts off
    path("", include("accounts.urls")),
    path("", include("leaderboards.urls")),
]
