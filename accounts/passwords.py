from django.contrib.auth.password_validation import MinimumLengthValidator
from django.utils.translation import gettext as _


class LongEnough(MinimumLengthValidator):
    """The validator of a password's length. Django's own message has no Persian or Arabic translation."""

    def get_error_message(self) -> str:
        return _("A password has at least 8 characters.")
