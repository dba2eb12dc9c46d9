"""Serves static files straight from the apps' folders, compressing each the first time that it is asked for."""

import gzip
import re
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from whitenoise.compress import Compressor
from whitenoise.media_types import MediaTypes
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

ADDRESS = re.compile(r"/static/(?:(?P<version>[0-9a-f]{10})/)?(?P<name>.+)")


class StaticFilesMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        address = ADDRESS.fullmatch(request.path_info)
        if settings.DEBUG and address:
            _sources.cache_clear()
            _static_file.cache_clear()
        if not address or address["name"] not in _sources():
            return self.get_response(request)
        # A page opened before an upgrade asks for the old version: it gets today's file, but may not keep it.
        lasting = address["version"] == settings.STATIC_VERSION and not settings.DEBUG
        return WhiteNoiseMiddleware.serve(_static_file(address["name"], lasting), request)


@cache
def _sources() -> dict[str, str]:
    found: dict[str, str] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(None):
            found.setdefault(name, storage.path(name))
    return found


@cache
def _static_file(name: str, lasting: bool) -> StaticFile:
    source = _sources()[name]
    kind = MediaTypes().get_type(source)
    headers = Headers([("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)])
    headers["Cache-Control"] = "max-age=31536000, public, immutable" if lasting else "no-cache"
    encodings = {"gzip": _compressed(name, source)} if Compressor(quiet=True).should_compress(name) else {}
    return StaticFile(source, headers.items(), encodings=encodings)


def _compressed(name: str, source: str) -> str:
    copy = settings.DATA_DIR / "static" / settings.STATIC_VERSION / f"{name}.gz"
    copy.parent.mkdir(parents=True, exist_ok=True)
    # Another process may be sending the copy, so it is replaced whole.
    with tempfile.NamedTemporaryFile(dir=copy.parent, delete=False) as draft:
        draft.write(gzip.compress(Path(source).read_bytes(), mtime=0))
    Path(draft.name).replace(copy)
    return str(copy)
