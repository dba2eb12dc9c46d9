from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_correct_results_and_ratings"),
    ]

    operations = [
        migrations.AddField(
            model_name="pairing",
            name="is_warned",
            field=models.BooleanField(default=False, help_text="Its table has been told of the round's last day."),
        ),
    ]
