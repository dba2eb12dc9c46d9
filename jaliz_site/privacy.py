"""The operator's privacy page."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from jaliz_site import identity


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    """The file is plain text: an empty line parts paragraphs, and a line that starts with # is a heading."""
    if not (statement := identity.privacy_statement().strip()):
        raise Http404
    spaced = re.sub(r"(?m)^#.*", r"\n\g<0>\n", statement)
    blocks = [block.strip() for block in re.split(r"\n\s*\n", spaced) if block.strip()]
    context = {"blocks": [{"is_heading": block.startswith("#"), "text": block.lstrip("# ")} for block in blocks]}
    return render(request, "site/privacy.html", context)
