from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_invitation_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="channel",
            name="is_failure_told",
            field=models.BooleanField(default=False, help_text="Its owner knows of the present failure."),
        ),
        migrations.AlterField(
            model_name="channel",
            name="keys",
            field=models.JSONField(
                blank=True, default=dict, editable=False, help_text="A push subscription's, or a forum's topic."
            ),
        ),
    ]
