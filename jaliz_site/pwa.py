"""What lets a phone install the site: the manifest, and a service worker for the offline page and for push."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from jaliz_site import identity

OFFLINE_FILES = [
    *(f"site/css/{part}.css" for part in ("tokens", "base", "frame", "buttons", "panels")),
    "site/pictures/logo.svg",
]


def _language(request: HttpRequest) -> str:
    """The language named in the address, since a browser asks for the manifest without cookies."""
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else translation.get_language() or settings.LANGUAGE_CODE


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    with translation.override(_language(request)):
        description = {
            "id": "/",
            "start_url": "/",
            "name": identity.site_name(),
            "description": gettext("Card games with friends, at your own pace"),
            "lang": translation.get_language(),
            "dir": "rtl" if translation.get_language_bidi() else "ltr",
            "display": "standalone",
            "theme_color": "#07565f",
            "background_color": "#07565f",
            "icons": [
                {"src": static(f"site/pictures/icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": purpose}
                for side in (192, 512)
                for purpose in ("any", "maskable")
            ],
        }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    # The page travels inside the script, so a new release or language installs itself. It knows nothing of the player.
    with translation.override(_language(request)):
        context = {"page": render_to_string("site/offline.html"), "files": [static(name) for name in OFFLINE_FILES]}
    context["icon"] = static("site/pictures/icon-192.png")
    return HttpResponse(render_to_string("site/service_worker.js", context), content_type="text/javascript")


class Favicon(RedirectView):
    def get_redirect_url(self, *args: object, **kwargs: object) -> str:
        return static("site/pictures/icon-192.png")
