import time
from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import path

from benchmarks.probe import playing
from benchmarks.probe.models import Counter, Tick
from games import tasks
from jaliz_site import queues, scheduling
from jaliz_site.urls import urlpatterns as site_patterns

TRANSACTION_CONTROL = ("BEGIN", "COMMIT", "SAVEPOINT", "RELEASE", "ROLLBACK")
View = Callable[[HttpRequest], HttpResponse]


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    with transaction.atomic():
        counter = Counter.objects.select_for_update().get(pk=1)
        counter.value += 1
        counter.save(update_fields=["value"])
        Tick.objects.create(value=counter.value)
    return HttpResponse("ok")


def empty(request: HttpRequest) -> HttpResponse:
    return HttpResponse(status=204)


def sweep(request: HttpRequest) -> HttpResponse:
    """Answers with the seconds that it took, so that HTTP does not dilute the figure."""
    started = time.perf_counter()
    tasks.sweep()
    return HttpResponse(str(time.perf_counter() - started))


def backlog(request: HttpRequest) -> HttpResponse:
    """How many kinds of work are due for the tables' workers, and how many messages wait for them."""
    kinds = sum(bool(find_due(1)) for _task, find_due in scheduling.due_tasks(queues.TABLES))
    return HttpResponse(f"{kinds} {queues.length(queues.TABLES)}")


def count_statements(get_response: View) -> View:
    def counted(request: HttpRequest) -> HttpResponse:
        if "HTTP_X_COUNT" not in request.META:
            return get_response(request)
        # Django's check that a kept connection still works passes no wrapper.
        statements = ["SELECT 1"] if connection.settings_dict["CONN_HEALTH_CHECKS"] else []

        def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            statements.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            response = get_response(request)
        response["X-Count"] = sum(not sql.startswith(TRANSACTION_CONTROL) for sql in statements)
        return response

    return counted


urlpatterns = [
    *site_patterns,
    path("probe/floor/", floor),
    path("probe/empty/", empty),
    path("probe/sweep/", sweep),
    path("probe/backlog/", backlog),
    path("probe/next/<code>/", playing.next_form),
    path("probe/notices/", playing.last_notices),
    path("probe/shorten-clock/<code>/", playing.shorten_clock),
]
