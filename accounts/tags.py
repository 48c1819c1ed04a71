"""Template tags for mail, sign-ups, court letters and links to signing in, loaded as `accounts`."""

from django import template
from django.http import HttpRequest
from django.template import Context
from django.urls import reverse

from accounts.language import wants_english_courts
from accounts.mailing import Topic, latest_status
from accounts.signup.browser import sign_up_of
from core.mail import delivery

register = template.Library()
register.simple_tag(delivery, name="mail_delivery")
register.simple_tag(sign_up_of)
register.simple_tag(wants_english_courts)


@register.inclusion_tag("accounts/mail_status.html")
def mail_status(address: str, topic: str) -> dict[str, object]:
    return {"mail": latest_status(address, Topic(topic)), "delivery": delivery()}


@register.simple_tag(takes_context=True)
def url_and_back(context: Context, url_name: str) -> str:
    """The address of a form that leads back to this page afterwards."""
    request = context.get("request")
    back = _way_back(request) if request else ""
    return reverse(url_name, query={"next": back} if back not in ("", "/") else None)


def _way_back(request: HttpRequest) -> str:
    """django-allauth checks that this is a page of ours before it goes there."""
    if request.path.startswith(reverse("account_home")):
        return request.GET.get("next", "")
    if htmx := getattr(request, "htmx", None):
        try:
            return htmx.current_url_abs_path or ""
        except ValueError:
            return ""
    return request.get_full_path() if request.method == "GET" else ""
