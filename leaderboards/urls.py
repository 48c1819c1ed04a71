from django.urls import include, path

from leaderboards.views import (
    boards,
    game_rank,
    leagues,
    match,
    match_table,
    matches,
    profiles,
    reports,
)

_LEAGUE = [
    path("", leagues.league, name="league"),
    path("members/", leagues.member_list, name="league_members"),
    path("leave/", leagues.change, {"what": "leave"}, name="leave_league"),
    path("delete/", leagues.change, {"what": "delete"}, name="delete_league"),
    path("new-link/", leagues.change, {"what": "replace_link"}, name="replace_league_link"),
    path("report/", reports.league_name, name="report_league"),
    path("members/<int:number>/remove/", leagues.change, {"what": "remove"}, name="remove_member"),
    path(
        "members/<int:number>/hand-over/", leagues.change, {"what": "hand_over"}, name="hand_over"
    ),
    path("members/<int:number>/report/", reports.league_member, name="report_member"),
]
_MATCH = [
    path("", match.match, name="match"),
    path("poll/", match.poll, name="match_poll"),
    path("start/", match.start, name="start_match"),
    path("race/", match.race, name="start_race"),
    path("resign/", match.resign, name="resign"),
    path("rematch/", matches.rematch, name="rematch"),
    path("nickname/", match.nickname, name="match_nickname"),
    path("leave/", match.leave, name="leave_match"),
    path("new-link/", match.replace_link, name="replace_match_link"),
    path("close/", match.close, name="close_match"),
    path("players/<int:number>/report/", reports.match_player, name="report_opponent"),
]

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
    path("leaderboards/rating/", boards.rating, name="rating_leaderboard"),
    path("leaderboards/company/<uuid:game_id>/", game_rank.company, name="summary_company"),
    path("leaderboards/rank/<uuid:game_id>/", game_rank.game_rank, name="game_rank"),
    path("players/<int:player_id>/", profiles.profile, name="profile"),
    path("players/<int:player_id>/report/", reports.display_name, name="report_name"),
    path("leagues/", leagues.leagues, name="leagues"),
    path("leagues/<uuid:league_id>/", include(_LEAGUE)),
    path("matches/", matches.matches, name="matches"),
    path("matches/rated/", matches.rated, name="rated_game"),
    path("matches/count/", matches.menu_count, name="match_count"),
    path("matches/<uuid:match_id>/", include(_MATCH)),
    path("games/<uuid:game_id>/match/", match_table.match_of_game, name="match_of_game"),
    path("games/<uuid:game_id>/rivals/", match_table.rivals, name="rivals"),
    path("games/<uuid:game_id>/place/", match_table.place, name="match_place"),
    path("join/league/<slug:token>/", leagues.join, name="join_league"),
    path("join/match/<slug:token>/", matches.join, name="join_match"),
]
