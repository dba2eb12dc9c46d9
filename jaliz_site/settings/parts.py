"""The apps, middleware and context processors that make up the site."""

INSTALLED_APPS = [
    "jaliz_site",
    "jaliz_site.ops",
    "accounts",
    "games",
    "games.moderation.apps.ModerationConfig",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "games.moderation.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "games.tables.middleware.PollMiddleware",
    "jaliz_site.ops.health.HealthMiddleware",
    "jaliz_site.ops.request_guard.RequestGuardMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "jaliz_site.ops.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "jaliz_site.ops.full_disk.FullDiskMiddleware",
    "games.api.middleware.ApiMiddleware",
    "accounts.session_store.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.PlayerMiddleware",
    "accounts.once.OnceMiddleware",
]

CONTEXT_PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "games.lobby.views.home.waiting_count",
]

FORM_RENDERER = "jaliz_site.forms.Renderer"
