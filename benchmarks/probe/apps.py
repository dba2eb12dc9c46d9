from datetime import timedelta

from django.apps import AppConfig


class ProbeConfig(AppConfig):
    name = "benchmarks.probe"

    def ready(self) -> None:
        """A run has minutes for what takes players days, so the site's waits are cut short."""
        from accounts.mail import transport
        from games.notices import owed
        from games.play import locked_table
        from games.workers import steps

        # Nobody counts as present: every player who is called is owed a mail at once, as they would be over days.
        locked_table.PRESENT_FOR = timedelta()
        vars(owed).update(PRESENT_FOR=timedelta(), MAIL_WAIT=timedelta(), GATHERS=dict.fromkeys(owed.GATHERS, _SOON))
        steps.LEASE = transport.LEASE = timedelta(seconds=6)
        vars(transport).update(back_off=lambda attempts: _SOON)


_SOON = timedelta(seconds=3)
