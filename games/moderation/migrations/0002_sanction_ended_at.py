from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="sanction",
            name="ended_at",
            field=models.DateTimeField(blank=True, help_text="When a suspension was found to have run out.", null=True),
        ),
        migrations.AddIndex(
            model_name="sanction",
            index=models.Index(
                condition=models.Q(("ended_at", None), ("kind", "suspension"), ("lifted_at", None)),
                fields=["until"],
                name="suspension_due",
            ),
        ),
    ]
