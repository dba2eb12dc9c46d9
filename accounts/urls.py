"""Only the django-allauth pages that we use are routed, under the names that it expects."""

from allauth.account import views as allauth
from django.urls import path, re_path

from accounts.access import account_required
from accounts.views import address, codes, devices, entry, face, newcomers, opt_outs, personal, preferences, two_step

urlpatterns = [
    path("login/", entry.SignIn.as_view(), name="account_login"),
    path("login/code/", two_step.ask_for_code, name="mfa_authenticate"),
    path("login/sent-code/", codes.enter_code, name="account_enter_code"),
    path("password/confirm/", devices.confirm_password, name="account_confirm_password"),
    path("link/<slug:secret>/", devices.follow_link, name="sign_in_link"),
    path("other-device/", devices.other_device, name="account_other_device"),
    path("face/", face.pick_face, name="account_face"),
    path("two-step/", two_step.manage, name="account_two_step"),
    path("welcome/", newcomers.welcome, name="account_welcome"),
    path("password/set/", newcomers.set_password, name="account_set_password"),
    path("stop-invitations/<str:token>/", opt_outs.stop_invitations, name="stop_invitations"),
    path("logout/everywhere/", devices.sign_out_everywhere, name="account_sign_out_everywhere"),
    path("logout/", allauth.logout, name="account_logout"),
    path("signup/", entry.SignUp.as_view(), name="account_signup"),
    path("invited/<slug:token>/", entry.follow_signup_link, name="signup_link"),
    path("suspended/", entry.suspended, name="account_suspended"),
    path("password/change/", account_required(entry.ChangePassword.as_view()), name="account_change_password"),
    path("password/reset/", entry.ResetPassword.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,12})-(?P<key>[-0-9A-Za-z]+)/$",
        entry.ChooseNewPassword.as_view(),
        name="account_reset_password_from_key",
    ),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", entry.ConfirmAddress.as_view(), name="account_confirm_email"),
    path("email/", address.change, name="account_email"),
    path("email/keep/", address.keep, name="account_keep_email"),
    path("email/send-link/", address.send_link, name="account_send_link"),
    path("email/test/", address.send_test, name="account_test_mail"),
    path("settings/", preferences.preferences, name="account_settings"),
    path("settings/more/", preferences.more, name="account_more"),
    path("settings/keys/", preferences.set_keys, name="account_set_keys"),
    path("settings/quiet-hours/", preferences.quiet_hours, name="account_quiet_hours"),
    path("language/", preferences.set_language, name="set_language"),
    path("banner/dismiss/", preferences.dismiss_banner, name="dismiss_banner"),
    path("download/", personal.download, name="account_download"),
    path("delete/", personal.delete, name="account_delete"),
]
