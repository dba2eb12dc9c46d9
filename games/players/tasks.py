from games.players import sign_ins
from jaliz_site.scheduling import periodic_task


@periodic_task(seconds=3600)
def clear_idle_newcomers() -> None:
    sign_ins.clear_idle_newcomers()
