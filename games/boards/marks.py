"""Marks the controls of a drawn board that a hint or the guide points at. The board's parts stay cacheable."""

import re
from collections.abc import Iterable

from django.utils.safestring import SafeString

CLASS = "hinted"


def marked(board: SafeString, ids: Iterable[str]) -> SafeString:
    """The board with the class `CLASS` on each element that has one of these ids."""
    html = str(board)
    for id in ids:
        html = re.sub(rf'<\w+\s+id="{re.escape(id)}"[^>]*>', _with_class, html, count=1)
    return SafeString(html)


def _with_class(found: re.Match[str]) -> str:
    tag = found[0]
    if re.search(rf'class="[^"]*\b{CLASS}\b', tag):
        return tag
    return tag.replace('class="', f'class="{CLASS} ', 1) if 'class="' in tag else f'{tag[:-1]} class="{CLASS}">'
