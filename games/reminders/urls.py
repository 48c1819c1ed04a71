from django.urls import path

from games.reminders import views

urlpatterns = [
    path("reminders/", views.reminder, name="reminder"),
    path("reminders/stop/<slug:token>/", views.stop_reminder, name="stop_reminder"),
]
