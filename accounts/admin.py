from django.conf import settings
from django.contrib import admin

from accounts.models import SignupLink


@admin.register(SignupLink)
class SignupLinkAdmin(admin.ModelAdmin):
    list_display = ["note", "link", "uses_left", "expires_at"]
    readonly_fields = ["link"]
    view_on_site = False

    @admin.display(description="Link to send")
    def link(self, signup_link: SignupLink) -> str:
        return settings.SITE_URL + signup_link.get_absolute_url() if signup_link.pk else "Shown once it is saved."
