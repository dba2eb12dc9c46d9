"""Serves static files with WhiteNoise from the apps' folders, adding gzip and support for old versioned URLs."""

import re

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware

_ANY_VERSION = re.compile(r"/static/(?:[0-9a-f]{10}/)?")
_COMPRESSOR = Compressor(quiet=True)


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        """Concatenate the URL, skipping Django's quoting: a table's page has thirty of these, all with safe names."""
        return f"{self.base_url}{name}"


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = request.path_info
        if (prefix := _ANY_VERSION.match(asked)) is None:
            return self.get_response(request)
        # A page opened before an upgrade asks for the old version: it gets today's file, but may not keep it.
        request.path_info = settings.STATIC_URL + asked[prefix.end() :]
        response = super().__call__(request)
        if request.path_info != asked:
            response["Cache-Control"] = "no-cache"
        # WhiteNoise itself sends only files that `collectstatic` has compressed, and this site has no such step.
        if response.status_code == 200 and request.method == "GET" and _COMPRESSOR.should_compress(asked):
            return GZipMiddleware(self.get_response).process_response(request, response)
        return response
