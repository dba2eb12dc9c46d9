"""The forms that link a channel, and choose what it gets."""

import re
from typing import Any
from urllib.parse import unquote

from django import forms
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Channel
from games.notices import channels, kinds
from games.notices.channels import addresses, ntfy, push
from jaliz_site import wording

_BROWSERS = {"Edg": "Edge", "SamsungBrowser": "Samsung Internet", "Firefox": "Firefox", "Chrome": "Chrome"}
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Windows": "Windows", "Mac": "Mac"}


class WebhookForm(forms.Form):
    """A pasted address, whose shape tells which service it belongs to."""

    address = forms.CharField(
        label=_("Address of the webhook or topic"),
        max_length=addresses.LONGEST,
        widget=forms.TextInput(
            {"dir": "ltr", "inputmode": "url", "autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        ),
    )

    login = forms.CharField(
        label=_("For a protected ntfy topic: its access token, or name:password"),
        max_length=200,
        required=False,
        widget=forms.PasswordInput({"dir": "ltr", "autocomplete": "off"}),
    )
    field_order = ["login", "address"]

    def clean_address(self) -> str:
        # A copy from a right-to-left page brings invisible marks along.
        typed = "".join(filter(str.isprintable, wording.latin_digits(self.cleaned_data["address"]))).strip()
        typed = typed.partition("#")[0]
        url = typed if "://" in typed else f"https://{typed}"
        login = self.cleaned_data.get("login", "")
        if pasted := re.fullmatch(r"(https?://)([^/?]*)@([^@]*)", url, re.IGNORECASE):
            url, login = pasted[1] + pasted[3], unquote(pasted[2])
        url = re.sub(r"^[^/]*//[^/?]*", lambda origin: origin[0].lower(), url).rstrip("/")
        if fault := addresses.fault(url):
            raise forms.ValidationError(fault)
        services = channels.webhooks()
        for service in services:
            if service.recognises(url):
                self.service = service
                return ntfy.with_login(url, login) if login and service.key == "ntfy" else url
        names = wording.listed([str(service.name) for service in services], "or")
        said = gettext("That is not the address of a webhook or topic of %(services)s.")
        raise forms.ValidationError(said % {"services": names})


class SubscriptionForm(forms.Form):
    """A browser's push subscription."""

    endpoint = forms.CharField(max_length=addresses.LONGEST)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=100)

    def clean_endpoint(self) -> str:
        if fault := addresses.fault(endpoint := self.cleaned_data["endpoint"]):
            raise forms.ValidationError(fault)
        return str(endpoint)

    def clean(self) -> None:
        for name, size in push.KEY_BYTES.items():
            try:
                is_sound = len(urlsafe_base64_decode(self.cleaned_data.get(name, ""))) == size
            except ValueError:
                is_sound = False
            if not is_sound:
                raise forms.ValidationError(gettext("This browser gave a subscription that cannot be used."))

    @property
    def keys(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in push.KEY_BYTES}


def device_name(user_agent: str) -> str:
    """Such as "Firefox · Android"."""
    browser = next((name for mark, name in (_BROWSERS | {"Safari": "Safari"}).items() if mark in user_agent), "")
    system = next((name for mark, name in (_SYSTEMS | {"Linux": "Linux"}).items() if mark in user_agent), "")
    return " · ".join(filter(None, [browser, system]))


def kinds_for(channel: Channel) -> list[tuple[str, Any]]:
    """The kinds of notice that can be chosen for a channel, each with its label."""
    return list((kinds.GROUP_SWITCHES if channel.group else kinds.SWITCHES).items())


class MailSwitchesForm(forms.Form):
    mail_on = forms.MultipleChoiceField(
        choices=kinds.SWITCHES.items(), required=False, widget=forms.CheckboxSelectMultiple
    )
