"""How django-allauth and sign-in are set up. The site's settings import all of this."""

AUTHENTICATION_BACKENDS = ["accounts.backend.NameOrEmail"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "accounts.passwords.LongEnough"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
# A game lasts months, and a link in a mail should open the table, not the sign-in page.
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60

ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.entry.SignInForm",
    "signup": "accounts.forms.entry.SignUpForm",
    "reset_password": "accounts.forms.passwords.ResetForm",
    "reset_password_from_key": "accounts.forms.passwords.NewPasswordForm",
    "change_password": "accounts.forms.passwords.ChangePasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "home"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A guest is signed in already, yet must reach the sign-in and sign-up pages. Our views send other players on.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# accounts.limits takes their place: it needs no shared cache, and it knows when to try again.
ACCOUNT_RATE_LIMITS = False
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_tokens.ResetTokens"

# A phone's clock may be half a minute out, and a code takes a while to type.
MFA_TOTP_TOLERANCE = 1
