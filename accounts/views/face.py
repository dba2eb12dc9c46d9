"""The page on which a player picks their face."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from accounts.access import player
from accounts.faces import COLOURS, PICTURES, Face
from accounts.forms.face import FaceForm
from accounts.models import User


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def pick_face(request: HttpRequest) -> HttpResponse:
    user = player(request)
    form = FaceForm(request.POST if request.method == "POST" else None, initial={"shows_presence": user.shows_presence})
    if form.is_valid():
        User.objects.filter(pk=user.pk).update(**form.cleaned_data)
        messages.success(request, gettext("That is you now, at every table."))
        return redirect("account_face")
    context = {
        "form": form,
        "pictures": [(Face(key, user.face.colour), label) for key, label in PICTURES.items()],
        "colours": [(Face(user.face.picture, key), label) for key, label in COLOURS.items()],
    }
    return render(request, "accounts/face.html", context)
