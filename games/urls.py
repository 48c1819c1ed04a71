from datetime import date

from django.urls import path, register_converter
from django.views.generic import TemplateView

from games.daily import views as daily
from games.learning.views import puzzles, review, solver, text
from games.lessons import views as lessons
from games.pages import home_screen, offline, robots
from games.pages import views as help_pages
from games.play import Action
from games.players import views as players
from games.preferences import views as preferences
from games.progress import views as progress
from games.reminders import views as reminders
from games.table import earlier_pages, far_boards, light, pages, syncing


class DayConverter:
    """A date in a URL. One that does not exist matches no route."""

    regex = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DayConverter, "daily_date")

urlpatterns = [
    path("games/<uuid:game_id>/upload/", syncing.upload, name="upload"),
    path("games/<uuid:game_id>/light/", light.light, name="light"),
    path("", pages.home, name="home"),
    path("deal/", pages.new_deal, name="new_deal"),
    path("deal/<str:number>/", pages.deal, name="deal"),
    path("daily/", daily.daily, name="daily"),
    path("daily/<daily_date:day>/", daily.daily, name="daily_on"),
    path("daily/<daily_date:day>/start/", daily.start, name="start_daily"),
    path("daily/<daily_date:day>/practice/", daily.practise, name="practise_daily"),
    path("daily/<daily_date:day>/preview.png", daily.preview, name="daily_preview"),
    path("games/<uuid:game_id>/", pages.game, name="game"),
    path("games/<uuid:game_id>/again/", pages.play_again, name="play_again"),
    path("games/<uuid:game_id>/report/", syncing.report, name="report"),
    path("games/<uuid:game_id>/snapshot/", syncing.snapshot, name="snapshot"),
    path("games/provisions/", syncing.provisions, name="provisions"),
    path("games/<uuid:game_id>/boards/", far_boards.boards, name="boards"),
    path("games/choose/", pages.choose_branch, name="choose_branch"),
    path("light/", light.switch_light, name="switch_light"),
    path("games/<uuid:game_id>/clock/", earlier_pages.clock, name="clock"),
    path("games/<uuid:game_id>/table/", earlier_pages.catch_up, name="catch_up"),
    *(
        path(f"games/<uuid:game_id>/{each}/", earlier_pages.command, {"action": each}, name=each)
        for each in Action
    ),
    path("table/", progress.deal_table, name="deal_table"),
    path("stats/", progress.stats, name="stats"),
    path("history/", progress.history, name="history"),
    path("stats/account-note/", daily.account_note, name="account_note"),
    path("games/<uuid:game_id>/score/", progress.summary_score, name="summary_score"),
    path("accounts/export/", players.export_data, name="export_data"),
    path("accounts/delete/", players.delete_account, name="delete_account"),
    path("accounts/choose-game/", players.choose_game, name="choose_game"),
    path("settings/", preferences.settings_page, name="settings"),
    path("reminders/", reminders.reminder, name="reminder"),
    path("reminders/stop/<slug:token>/", reminders.stop_reminder, name="stop_reminder"),
    path("help/", TemplateView.as_view(template_name="help/how_to_play.html"), name="help"),
    path("help/guide/", TemplateView.as_view(template_name="help/guide.html"), name="guide"),
    path("help/faq/", help_pages.faq, name="faq"),
    path("learn/", lessons.lesson, name="lessons"),
    path("learn/<int:number>/", lessons.lesson, name="lesson"),
    path("privacy/", help_pages.privacy, name="privacy"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service_worker"),
    path("offline/", offline.no_connection, name="offline"),
    path("offline/table/", offline.table, name="offline_table"),
    path("favicon.ico", home_screen.favicon, name="favicon"),
    path("robots.txt", robots.robots_txt, name="robots"),
    path("review/<uuid:game_id>/", review.review, name="review"),
    path("review/<uuid:game_id>/show/", review.show, name="review_show"),
    path("review/<uuid:game_id>/progress/", review.progress, name="review_progress"),
    path("review/<uuid:game_id>/lines/shortest/", review.shortest, name="review_shortest"),
    path("review/<uuid:game_id>/lines/<int:step_id>/", review.line, name="review_line"),
    path("games/<uuid:game_id>/position.txt", text.position_text, name="position_text"),
    path("games/<uuid:game_id>/moves.txt", text.moves_text, name="moves_text"),
    path("games/<uuid:game_id>/game.txt", text.game_text, name="game_text"),
    path("puzzles/", puzzles.queue, name="puzzles"),
    path("puzzles/count/", puzzles.menu_count, name="puzzle_count"),
    path("puzzles/<int:puzzle_id>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<int:puzzle_id>/answer/", puzzles.answer, name="puzzle_answer"),
    path("puzzles/<int:puzzle_id>/skip/", puzzles.skip, name="puzzle_skip"),
    path("solver/", solver.solver, name="solver"),
    path("solver/lay-out/", solver.lay_out, name="solver_lay_out"),
    path("solver/play/", solver.play_on, name="solver_play"),
]
