from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0010_review_without_epoch")]

    operations = [
        migrations.RenameField("seat", "muted", "notices_off"),
        migrations.AlterField(
            "seat", "notices_off", models.BooleanField(default=False, help_text="No notices about this table.")
        ),
        migrations.AddField(
            "seat",
            "mail_off",
            models.BooleanField(default=False, help_text="No mail about this table; other channels go on."),
        ),
        migrations.AddField(
            "seat",
            "departure",
            models.CharField(
                blank=True,
                choices=[
                    ("resigned", "Left the game"),
                    ("suspended", "Taken out by a moderator"),
                    ("removed", "Replaced by a moderator"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AlterField("notice", "kind", models.CharField(max_length=16)),
    ]
