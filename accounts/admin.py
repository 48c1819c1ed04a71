"""Users and players, as staff see them."""

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.listing import set_barred
from accounts.models import Player, RefusedName, User
from accounts.renaming import set_name_hidden

admin.site.site_header = admin.site.site_title = "FreeCell admin"
# The admin's own sign-in page would get round the limit on attempts.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


@admin.register(User)
class UserAdmin(admin.ModelAdmin[User]):
    list_display = ["email", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["email"]
    fields = ["email", "is_active", "is_staff", "is_superuser", "groups", "date_joined"]
    readonly_fields = ["email", "date_joined"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    """Members only, changed through the actions alone so that the leaderboards follow."""

    list_display = ["__str__", "name_hidden", "barred", "opted_out", "created_at"]
    list_filter = ["name_hidden", "barred", "opted_out"]
    search_fields = ["display_name"]
    fields = readonly_fields = ("display_name", "name_hidden", "barred", "opted_out", "created_at")
    actions = ["hide_names", "show_names", "bar", "lift_bar"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).exclude(user=None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False

    @admin.action(description="Hide the name", permissions=["change"])
    def hide_names(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            set_name_hidden(player, True)
            self.log_change(request, player, "Hid the name.")
        self.message_user(request, f"Names hidden: {len(players)}.")

    @admin.action(description="Show the name again", permissions=["change"])
    def show_names(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            set_name_hidden(player, False)
            self.log_change(request, player, "Showed the name again.")
        self.message_user(request, f"Names shown again: {len(players)}.")

    @admin.action(description="Take off every leaderboard", permissions=["change"])
    def bar(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            set_barred(player, True)
            self.log_change(request, player, "Took the player off the leaderboards.")
        self.message_user(request, f"Players taken off the leaderboards: {len(players)}.")

    @admin.action(description="Put back on the leaderboards", permissions=["change"])
    def lift_bar(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            set_barred(player, False)
            self.log_change(request, player, "Put the player back on the leaderboards.")
        self.message_user(request, f"Players put back on the leaderboards: {len(players)}.")


@admin.register(RefusedName)
class RefusedNameAdmin(admin.ModelAdmin[RefusedName]):
    """Deleting one frees the name."""

    search_fields = readonly_fields = ("key",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
