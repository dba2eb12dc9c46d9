"""The forms that make a token or a bot account. Each asks for the player's password."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names, text
from accounts.forms.account import OwnerForm
from accounts.forms.fields import AS_TYPED
from accounts.models import User
from games.api import bot_accounts, tokens
from jaliz_site.wording import number


class _MakesAToken(OwnerForm):
    def clean(self) -> None:
        if tokens.owned_by(self.user).count() >= tokens.MOST_TOKENS:
            said = gettext("You can have at most %(most)s tokens. Revoke one first.")
            raise forms.ValidationError(said % {"most": number(tokens.MOST_TOKENS)})


class TokenForm(_MakesAToken):
    label = forms.CharField(label=_("What it is for"), max_length=40, widget=forms.TextInput({"dir": "auto"}))
    account = forms.ChoiceField(label=_("Whom it acts as"), required=False)
    scope = forms.ChoiceField(
        label=_("What it may do"),
        choices=[("read", _("Only read")), ("play", _("Read and play"))],
        initial="read",
        widget=forms.RadioSelect,
        help_text=_("Even a token that only reads sees your cards."),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        self._accounts = {str(each.pk): each for each in (user, *bot_accounts.owned_by(user))}
        field = self.fields["account"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(key, each.name) for key, each in self._accounts.items()]
        if len(self._accounts) == 1:
            field.widget = forms.HiddenInput()

    def clean_label(self) -> str:
        return text.clean(self.cleaned_data["label"])[:40]

    def clean_account(self) -> User:
        return self._accounts.get(self.cleaned_data["account"], self.user)


class BotAccountForm(_MakesAToken):
    name = forms.CharField(
        label=_("The bot’s name"),
        max_length=150,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"} | AS_TYPED),
        help_text=_("The site marks it as a bot, so leave that word out."),
    )

    def clean_name(self) -> str:
        return names.checked(self.cleaned_data["name"])

    def clean(self) -> None:
        super().clean()
        if bot_accounts.owned_by(self.user).count() >= bot_accounts.MOST_BOTS:
            said = gettext("You can have at most %(most)s bot accounts. Delete one first.")
            raise forms.ValidationError(said % {"most": number(bot_accounts.MOST_BOTS)})
