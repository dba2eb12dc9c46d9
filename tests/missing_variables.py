"""Fails a test in which one of our templates reads something that does not exist.

Django's `string_if_invalid` would not do: it is silent in `{% if %}`, and it breaks the admin's own templates.
"""

import sys
from collections.abc import Mapping

import pytest
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.template.base import Node, Variable, VariableDoesNotExist
from django.template.context import BaseContext
from django.template.library import TagHelperNode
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


def _is_handed_on(holder):
    """Whether an absent name is only being passed to a partial, whose input may be optional."""
    frame = sys._getframe()
    while frame and not issubclass(type(frame.f_locals.get("self")), Node):
        frame = frame.f_back
    return isinstance(holder, BaseContext) and frame and isinstance(frame.f_locals["self"], IncludeNode | TagHelperNode)


@pytest.fixture(autouse=True)
def missing_variables(monkeypatch):
    found, look_up, ours = set(), Variable._resolve_lookup, str(settings.TEMPLATES[0]["DIRS"][0])

    def checked(variable, context):
        try:
            return look_up(variable, context)
        except VariableDoesNotExist as missing:
            template = context.render_context.template if isinstance(context, BaseContext) else None
            is_ours = template is not None and template.origin.name.startswith(ours)
            holder = missing.params[1]
            # Two frames up is the filter expression, which knows whether a tag such as `if` is asking.
            if is_ours and _is_fault(holder, sys._getframe(2).f_locals) and not _is_handed_on(holder):
                found.add(f"{template.name}: {variable.var}")
            raise

    monkeypatch.setattr(Variable, "_resolve_lookup", checked)
    yield found
    assert not found, f"Missing template variables: {sorted(found)}"
