import logging
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from games.notices.site_trouble import Trouble
from jaliz_site import queues
from jaliz_site.ops.backups import nightly
from jaliz_site.ops.owner import alerts
from jaliz_site.scheduling import periodic_task

MAIL_KEPT_FOR = timedelta(days=7)
MOST_MAILS_KEPT = 1000

logger = logging.getLogger(__name__)


@periodic_task(seconds=3600, queue=queues.IO)
def back_up() -> None:
    try:
        nightly.take_if_due()
    except Exception:
        logger.exception("The nightly backup failed.")
        alerts.tell_owners(Trouble.BACKUP)


@periodic_task(seconds=300, queue=queues.IO)
def watch_health() -> None:
    alerts.check()


@periodic_task(seconds=3600, queue=queues.IO)
def prune_mail() -> None:
    """Delete the older of the mails that a site with no mail server keeps as files."""
    newest_first = sorted(Path(settings.EMAIL_FILE_PATH).glob("*.eml"), reverse=True)
    too_old = (timezone.now() - MAIL_KEPT_FOR).timestamp()
    for number, file in enumerate(newest_first):
        if number >= MOST_MAILS_KEPT or file.stat().st_mtime < too_old:
            file.unlink(missing_ok=True)
