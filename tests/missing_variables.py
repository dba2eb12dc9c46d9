"""Fails a test in which one of our templates reads something that does not exist.

Django's `string_if_invalid` would not do: it is silent in `{% if %}`, and it breaks the admin's own templates.
"""

import sys
from collections.abc import Mapping

import pytest
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.template.base import Variable, VariableDoesNotExist
from django.template.context import BaseContext
from django.template.loader_tags import IncludeNode

_FOR_OPTIONAL_VALUES = {"default", "default_if_none"}


def _is_fault(holder, caller):
    """Anything may be absent that has a `default`. In a condition a name or a key may be, but not an attribute."""
    if holder is None or isinstance(holder, AnonymousUser) or (isinstance(holder, str) and not holder):
        return False
    filters = {function.__name__ for function, _ in getattr(caller.get("self"), "filters", ())}
    if filters & _FOR_OPTIONAL_VALUES:
        return False
    is_tested = caller.get("ignore_failures") or "yesno" in filters
    return not (is_tested and isinstance(holder, BaseContext | Mapping | SessionBase | list))


def _is_handed_on(variable):
    """Whether this is an optional input of an include, as in `with error=error only`."""
    frames = (sys._getframe(depth).f_locals.get("self") for depth in (4, 5))
    return any(isinstance(node, IncludeNode) and variable.var in node.extra_context for node in frames)


@pytest.fixture(autouse=True)
def missing_variables(monkeypatch):
    found, look_up, ours = set(), Variable._resolve_lookup, str(settings.TEMPLATES[0]["DIRS"][0])

    def checked(variable, context):
        try:
            return look_up(variable, context)
        except VariableDoesNotExist as missing:
            template = context.render_context.template if isinstance(context, BaseContext) else None
            is_ours = template is not None and template.origin.name.startswith(ours)
            # Two frames up is the filter expression, which knows whether a tag such as `if` is asking.
            if is_ours and _is_fault(missing.params[1], sys._getframe(2).f_locals) and not _is_handed_on(variable):
                found.add(f"{template.name}: {variable.var}")
            raise

    monkeypatch.setattr(Variable, "_resolve_lookup", checked)
    yield found
    assert not found, f"Missing template variables: {sorted(found)}"
