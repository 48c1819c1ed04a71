"""Moderation: reported names, entries, and forgiven dates."""

from datetime import date
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from core.jobs import enqueue
from games.daily.streaks import recount_streaks_around
from games.models import ForgivenDate, Result
from leaderboards.models import Report
from leaderboards.moderation import set_entry_hidden, uphold


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin[Report]):
    list_display = ["name", "reason", "reported", "league", "created_at", "is_open"]
    list_filter = ["is_open", "reason"]
    list_select_related = ["reported", "league"]
    ordering = ["-is_open", "-created_at"]
    search_fields = ["name"]
    fields = readonly_fields = (
        "name",
        "reason",
        "reported",
        "league",
        "reporter",
        "created_at",
        "is_open",
    )
    actions = ["hide_names", "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description="Hide the name and close its reports", permissions=["change"])
    def hide_names(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        for report in reports:
            uphold(report)
            self.log_change(request, report, "Upheld.")
        self.message_user(request, f"Reports upheld: {len(reports)}.")

    @admin.action(description="Close, leaving the name", permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.message_user(request, f"Reports closed: {reports.update(is_open=False)}.")


@admin.register(Result)
class EntryAdmin(admin.ModelAdmin[Result]):
    """Members' wins, changed through the actions alone so that the leaderboards follow."""

    list_display = ["player", "deal_number", "daily_date", "score", "seconds", "moves", "hidden"]
    list_filter = ["hidden"]
    list_select_related = ["player"]
    search_fields = ["player__display_name"]
    search_help_text = "A display name."
    show_full_result_count = False
    fields = readonly_fields = (
        "player",
        "deal_number",
        "daily_date",
        "score",
        "seconds",
        "moves",
        "undos",
        "hints",
        "won_at",
        "hidden",
    )
    actions = ["hide", "show"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return super().get_queryset(request).exclude(player__user=None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Result | None = None) -> bool:
        return False

    @admin.action(description="Hide the entry from the leaderboards", permissions=["change"])
    def hide(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        for result in results:
            set_entry_hidden(result, True)
            self.log_change(request, result, "Hid the entry.")
        self.message_user(request, f"Entries hidden: {len(results)}.")

    @admin.action(description="Show the entry again", permissions=["change"])
    def show(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        for result in results:
            set_entry_hidden(result, False)
            self.log_change(request, result, "Showed the entry again.")
        self.message_user(request, f"Entries shown again: {len(results)}.")


@admin.register(ForgivenDate)
class ForgivenDateAdmin(admin.ModelAdmin[ForgivenDate]):
    """Saving or deleting a date counts again the streaks that depend on it."""

    list_display = ["date", "reason"]
    ordering = ["-date"]

    def get_readonly_fields(self, request: HttpRequest, obj: ForgivenDate | None = None) -> Any:
        return ["date"] if obj else []

    def save_model(self, request: HttpRequest, obj: ForgivenDate, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        _recount_streaks(obj.date)

    def delete_model(self, request: HttpRequest, obj: ForgivenDate) -> None:
        self.delete_queryset(request, ForgivenDate.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[ForgivenDate]) -> None:
        days = [forgiven.date for forgiven in queryset]
        super().delete_queryset(request, queryset)
        for day in days:
            _recount_streaks(day)


def _recount_streaks(day: date) -> None:
    def start() -> None:
        # There may be many thousands, so this request does it only if no worker can be asked.
        if not enqueue(recount_streaks_around, day.isoformat()):
            recount_streaks_around(day.isoformat())

    transaction.on_commit(start)
