from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts import views
from accounts.addresses.views import AddressView
from accounts.signin import NewPasswordView
from accounts.signup.views import follow_link, wait_for_email

urlpatterns = [
    path("accounts/", views.account_home, name="account_home"),
    path("accounts/name/", views.change_name, name="change_name"),
    path("accounts/listing/", views.change_listing, name="change_listing"),
    path("accounts/mail-status/", views.mail_status, name="mail_status"),
    # These four stand in for django-allauth's own.
    path("accounts/email/", AddressView.as_view(), name="account_email"),
    path("accounts/confirm-email/", wait_for_email, name="account_email_verification_sent"),
    re_path(
        r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", follow_link, name="account_confirm_email"
    ),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        NewPasswordView.as_view(),
        name="account_reset_password_from_key",
    ),
    # django-allauth's overview of second factors: passkeys are the only kind here.
    path("accounts/2fa/", RedirectView.as_view(pattern_name="mfa_list_webauthn")),
    path("accounts/", include("allauth.urls")),
]
