from django import template

from accounts.mailing import Topic, latest_status
from core.mail import delivery

register = template.Library()
register.simple_tag(delivery, name="mail_delivery")


@register.inclusion_tag("accounts/mail_status.html")
def mail_status(address: str, topic: str) -> dict[str, object]:
    return {"mail": latest_status(address, Topic(topic)), "delivery": delivery()}
