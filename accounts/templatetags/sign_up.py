from django import template

from accounts.signup.browser import sign_up_of

register = template.Library()
register.simple_tag(sign_up_of)
