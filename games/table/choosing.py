"""The page that asks which game to go on with, after offline moves met newer ones."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games import play
from games.progress.views import up_to_date_player
from games.table.forms import ChoiceForm


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose_branch(request: HttpRequest) -> HttpResponse:
    player, form = up_to_date_player(request), ChoiceForm(request.POST)
    if player and form.is_valid():
        offline, kept = form.cleaned_data["offline"], form.cleaned_data["game"]
        if game := play.choose(player, offline, keep_offline=kept == offline):
            return redirect("game", game.id)
        messages.info(request, "That choice had already been settled.")
        return redirect("home")
    if choice := play.open_choice(player):
        return render(request, "table/choose.html", {"choice": choice})
    return redirect("home")
