from django.urls import path, register_converter

from games.daily.converters import DayConverter
from games.play import Action
from games.table import choosing, commands, daily, earlier_pages, pages, syncing, updates

register_converter(DayConverter, "daily_date")

urlpatterns = [
    path("", pages.home, name="home"),
    path("deal/", pages.new_deal, name="new_deal"),
    path("deal/<str:number>/", pages.deal, name="deal"),
    path("daily/", daily.daily, name="daily"),
    path("daily/<daily_date:day>/", daily.daily, name="daily_on"),
    path("daily/<daily_date:day>/start/", daily.start, name="start_daily"),
    path("daily/<daily_date:day>/practice/", daily.practise, name="practise_daily"),
    path("daily/<daily_date:day>/preview.png", daily.preview, name="daily_preview"),
    path("games/<uuid:game_id>/", pages.game, name="game"),
    path("games/<uuid:game_id>/again/", commands.play_again, name="play_again"),
    path("games/<uuid:game_id>/light/", updates.light, name="light"),
    path("games/<uuid:game_id>/upload/", syncing.upload, name="upload"),
    path("games/<uuid:game_id>/report/", syncing.report, name="report"),
    path("games/<uuid:game_id>/snapshot/", syncing.snapshot, name="snapshot"),
    path("games/provisions/", syncing.provisions, name="provisions"),
    path("games/choose/", choosing.choose_branch, name="choose_branch"),
    path("light/", commands.switch_light, name="switch_light"),
    path("games/<uuid:game_id>/clock/", earlier_pages.clock, name="clock"),
    path("games/<uuid:game_id>/table/", earlier_pages.catch_up, name="catch_up"),
    *(
        path(f"games/<uuid:game_id>/{each}/", earlier_pages.command, {"action": each}, name=each)
        for each in Action
    ),
]
