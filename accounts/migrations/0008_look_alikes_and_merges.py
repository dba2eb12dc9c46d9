import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_faces_and_presence")]

    operations = [
        migrations.RenameModel("Tally", "RateLimitCount"),
        migrations.AddField(
            "user", "look_alike_key", models.CharField(db_index=True, default="", editable=False, max_length=600)
        ),
        migrations.AddField(
            "user",
            "borrowed_name",
            models.CharField(
                blank=True, default="", help_text="The name of the seat that was given to this browser.", max_length=150
            ),
        ),
        migrations.AddField(
            "user",
            "merged_into",
            models.ForeignKey(
                blank=True,
                help_text="Took over this newcomer's games.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            "user",
            "time_zone",
            models.CharField(blank=True, default="", help_text="Empty until a browser says.", max_length=64),
        ),
    ]
