import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0017_channel_failure_told"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.RenameModel("Seek", "GameSearch"),
        migrations.RenameModel("Insider", "CardViewer"),
        migrations.AlterField(
            "gamesearch",
            "user",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="searches",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            "cardviewer",
            "table",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="card_viewers", to="games.table"
            ),
        ),
    ]
