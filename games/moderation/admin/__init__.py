"""The admin's sections. None has an editable field: rows change only through `actions`."""

from importlib import import_module

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth.models import Group

for _section in ("audit", "cases", "clubs", "links", "players", "tables"):
    import_module(f"{__name__}.{_section}")

# Their raw forms would change a player's rights, address or codes with no reason given and no audit entry.
for _module, _model in (
    ("django.contrib.auth.admin", Group),
    ("allauth.account.admin", EmailAddress),
    ("allauth.mfa.admin", Authenticator),
):
    import_module(_module)
    admin.site.unregister(_model)
