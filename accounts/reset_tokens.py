from allauth.account.forms import EmailAwarePasswordResetTokenGenerator

from accounts.models import User


class ResetTokens(EmailAwarePasswordResetTokenGenerator):
    """The password reset token generator. Signing out everywhere invalidates earlier tokens."""

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.sign_in_epoch or ''}"
