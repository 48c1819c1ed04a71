from django.urls import path

from leaderboards.views import boards, game_rank, profiles

urlpatterns = [
    path("leaderboards/", boards.today, name="leaderboards"),
    path("leaderboards/daily/<str:day>/", boards.daily, name="daily_leaderboard"),
    path("leaderboards/deal/", boards.find_deal, name="find_deal_leaderboard"),
    path("leaderboards/deal/<int:number>/", boards.deal, name="deal_leaderboard"),
    *(
        path(
            f"leaderboards/{name}/",
            boards.totals,
            {"name": name},
            name=f"{name.replace('-', '_')}_leaderboard",
        )
        for name in boards.TOTALS
    ),
    path("leaderboards/rank/<uuid:game_id>/", game_rank.game_rank, name="game_rank"),
    path("players/<int:player_id>/", profiles.profile, name="profile"),
    path("players/<int:player_id>/report/", profiles.report, name="report_name"),
]
