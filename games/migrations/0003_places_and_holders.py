import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_seat_checkpoints"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="move",
            field=models.PositiveIntegerField(default=0, help_text="The log's last entry when it was made."),
        ),
        migrations.AddField(
            model_name="seat",
            name="kept_until",
            field=models.DateTimeField(blank=True, help_text="It waits for a suspended player until then.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="out_after",
            field=models.PositiveSmallIntegerField(blank=True, help_text="The round that knocked it out.", null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="place",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="The rank, but last for having resigned.", null=True
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="handovers",
            field=models.TextField(
                blank=True, default="", editable=False, help_text="Who held a seat before, and when."
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="rank",
            field=models.PositiveSmallIntegerField(blank=True, help_text="By the rules alone.", null=True),
        ),
        migrations.AlterField(
            model_name="table",
            name="race",
            field=models.TextField(blank=True, editable=False, help_text="The scores by round, stored by a worker."),
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="removals", to="games.table"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("table", "user"), name="one_removal_each")],
            },
        ),
    ]
