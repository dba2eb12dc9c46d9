"""What is wrong with a catalogue's translations."""

import gettext
import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Catalog, Message

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#0+.\d]*[a-z%]?|\{\w*\}")
_TAG = re.compile(r"</?[a-z][^>]*>")
_NEVER_COUNTS = {"%(name)s", "%(names)s", "%(crop)s", "%(table)s"}


def faults(catalogue: Catalog) -> list[str]:
    """One line for each fault, naming the message."""
    found = ["The header is marked fuzzy."] if catalogue.fuzzy else []
    for message in filter(lambda message: message.id, catalogue):
        found += [f"{_forms(message.id)[0]!r}: {why}" for why in _faults_of(message, catalogue)]
    return found


def _faults_of(message: Message, catalogue: Catalog) -> Iterator[str]:
    forms = _forms(message.string)
    if message.fuzzy:
        yield "fuzzy"
    if not any(form.strip() for form in forms):
        yield "not translated"
        return
    if message.pluralizable and (len(forms) != catalogue.num_plurals or not all(form.strip() for form in forms)):
        yield f"needs {catalogue.num_plurals} plural forms"
        return
    english = _forms(message.id)
    wanted = {placeholder for form in english for placeholder in _placeholders(form)}
    for index, form in enumerate(forms):
        has = set(_placeholders(form))
        # Only a form that stands for one number alone, as Arabic's "two cards" does, can say it without digits.
        spare = message.pluralizable and _is_for_one_number(catalogue, index)
        lacks = wanted - has
        if has - wanted or len(lacks) > spare or lacks & _NEVER_COUNTS:
            yield f"has the placeholders {sorted(has)}, not {sorted(wanted)}"
        elif not message.pluralizable and _unnamed(form) != _unnamed(english[0]):
            yield "has its unnamed placeholders in another number or order"
        if Counter(_TAG.findall(form)) != Counter(_TAG.findall(english[-1])):
            yield f"has the tags {_TAG.findall(form)}, not {_TAG.findall(english[-1])}"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def _placeholders(text: str) -> list[str]:
    return [found for found in _PLACEHOLDER.findall(text) if found != "%%"]


def _unnamed(text: str) -> list[str]:
    return [found for found in _placeholders(text) if found == "{}" or (found[0] == "%" and "(" not in found)]


def _is_for_one_number(catalogue: Catalog, index: int) -> bool:
    form_of = gettext.c2py(catalogue.plural_expr)
    return sum(form_of(number) == index for number in range(200)) == 1
