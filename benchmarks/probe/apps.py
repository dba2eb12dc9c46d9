from dataclasses import replace
from datetime import timedelta

from django.apps import AppConfig


class ProbeConfig(AppConfig):
    name = "benchmarks.probe"

    def ready(self) -> None:
        """A run has minutes for what takes players days, so the site's waits are cut short."""
        from accounts.mail import sender
        from games.learning import hints
        from games.notices import delivery, kinds, relevance
        from games.tables import locked_table, steps

        # Nobody counts as present: every player who is called is owed a mail at once, as they would be over days.
        locked_table.PRESENT_FOR = timedelta()
        vars(relevance).update(PRESENT_FOR=timedelta(), MAIL_WAIT=timedelta())
        kinds.KINDS.update({kind: replace(each, wait=_SOON) for kind, each in kinds.KINDS.items() if each.wait})
        for work in (steps.TABLES, steps.BOTS, hints.WORK, delivery.WORK):
            work.lease = timedelta(seconds=6)
        vars(sender).update(back_off=lambda attempts: _SOON)


_SOON = timedelta(seconds=3)
