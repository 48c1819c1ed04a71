from django.urls import include, path

urlpatterns = [
    path("", include("games.table.urls")),
    path("", include("games.progress.urls")),
    path("", include("games.players.urls")),
    path("", include("games.preferences.urls")),
    path("", include("games.reminders.urls")),
    path("", include("games.pages.urls")),
    path("", include("games.learning.urls")),
    path("", include("games.operations.urls")),
]
