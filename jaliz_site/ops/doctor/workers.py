"""Checks the broker and the scheduler, and sends a task down each queue to see that a worker takes it."""

import time
from collections.abc import Iterator

from django.conf import settings
from django.utils.translation import gettext as _

from games import health
from games.models import Heartbeat
from jaliz_site import queues
from jaliz_site.celery import app
from jaliz_site.ops.doctor.finding import Finding, first_line

# For each queue: what takes its tasks, and how to start one.
WORKERS = {
    "tables": ("worker", "`jaliz worker`"),
    "bots": ("bots", "`jaliz bots`"),
    "mail": ("mail sender", "`jaliz mail`, or `jaliz worker` without --no-mail"),
    "io": ("channel sender", "`jaliz worker`"),
}


def check_broker() -> Finding:
    if not queues.uses_redis():
        return Finding("broker", f"The queue is the folder {settings.DATA_DIR / 'queue'}.")
    if error := queues.redis_trouble():
        remedy = "Start Redis, and check the address and password in REDIS_URL."
        return Finding("broker", f"Redis cannot be used: {first_line(error)}", remedy)
    return Finding("broker", "Redis answers.")


def check_workers(seconds: int) -> Iterator[Finding]:
    names = {queue: f"ping {queue}" for queue in WORKERS}
    answers = Heartbeat.objects.filter(name__in=names.values())
    answers.delete()
    try:
        for queue, name in names.items():
            app.send_task("games.tasks.ping", [name], queue=queue, expires=seconds + 60)
    except Exception as error:  # Each broker has errors of its own.
        yield Finding("broker", f"It takes no task: {first_line(error)}", "Give it room, and the right to write.")
        return
    give_up_at = time.monotonic() + seconds
    while answers.count() < len(names) and time.monotonic() < give_up_at:
        time.sleep(0.1)
    answered = set(answers.values_list("name", flat=True))
    answers.delete()
    for queue, (subject, command) in WORKERS.items():
        if names[queue] in answered:
            yield Finding(subject, "It took a task.")
        else:
            remedy = f"Start {command}, with the same settings as here. If one is running it is behind: start another."
            yield Finding(subject, f"Nothing took a task from the queue '{queue}' in {seconds} s.", remedy)
    yield _scheduler(names["tables"] in answered)


def check_keeping_up() -> Finding:
    """What health says of the workers, without sending them a task."""
    report = health.report()
    if unwell := [name for name in ("broker", "sweep", "tables", "bots", "leagues") if not report[name]["ok"]]:
        seen = _("Late or failing: %(parts)s.") % {"parts": ", ".join(unwell)}
        return Finding("workers", seen, _("Restart the site. If that does not help, run `jaliz doctor`."))
    return Finding("workers", _("Everything is on time."))


def check_leagues() -> Finding:
    if failures := health.league_failures():
        remedy = "The worker's log has each error in full. The step is tried again until it works."
        return Finding("leagues", f"Failing: {len(failures)}, such as {failures[0]}.", remedy)
    return Finding("leagues", "No season, rating or search for a game is failing.")


def _scheduler(has_worker: bool) -> Finding:
    sweep = health.report()["sweep"]
    age = sweep["seconds_ago"]
    if age is not None and age < -2:
        return Finding("scheduler", f"The last sweep lies {-age} s ahead.", "Set every machine's clock by NTP.")
    seen = "No sweep has ever run." if age is None else f"The last sweep ran {age} s ago."
    if sweep["ok"]:
        return Finding("scheduler", seen)
    return Finding("scheduler", seen, "Start `jaliz beat`." if has_worker else "Start a worker, and `jaliz beat`.")
