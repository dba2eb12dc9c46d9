"""Tells the owners of trouble, on the site, by their channels and by mail: each kind at most once a day."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.mail import outbox
from accounts.mail.wording import Wording
from accounts.models import User
from games import health
from games.models import Heartbeat, Notice
from games.notices import site_trouble
from games.notices.site_trouble import Trouble
from jaliz_site.ops.doctor import storage

STAYS_BAD_FOR = timedelta(minutes=10)
TOLD_AGAIN_AFTER = timedelta(days=1)


def check() -> None:
    if storage.check_disk().remedy:
        tell_owners(Trouble.DISK)
    # A row for each part that is unwell, with the time at which it was first seen so.
    report = health.report()
    unwell = [f"bad {name}" for name, part in report.items() if name not in ("status", "disk") and not part["ok"]]
    Heartbeat.objects.filter(name__startswith="bad ").exclude(name__in=unwell).delete()
    Heartbeat.objects.bulk_create([Heartbeat(name=name, at=timezone.now()) for name in unwell], ignore_conflicts=True)
    if Heartbeat.objects.filter(name__in=unwell, at__lte=timezone.now() - STAYS_BAD_FOR).exists():
        tell_owners(Trouble.HEALTH)


def tell_owners(trouble: Trouble) -> None:
    lately = Notice.objects.filter(kind=Notice.Kind.SITE, created_at__gt=timezone.now() - TOLD_AGAIN_AFTER)
    page = settings.SITE_URL + reverse("owner")
    mail = Wording(site_trouble.HEADLINE, site_trouble.SENTENCES[trouble], site_trouble.BUTTON, page)
    for owner in User.objects.filter(is_superuser=True, is_active=True):
        if not lately.filter(user=owner, details__trouble=trouble).exists():
            with transaction.atomic():
                Notice.objects.create(user=owner, kind=Notice.Kind.SITE, details={"trouble": trouble})
                if owner.gets_mail:
                    outbox.post(owner, owner.email, mail)
