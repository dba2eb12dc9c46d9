from typing import Any

import django.utils.timezone
from django.db import migrations, models
from django.db.models import F, Value
from django.db.models.functions import Replace


def fill_everyday_keys(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    key: Any = F("name_key")
    for careful, everyday in zip("أإآٱؤئةۀ", "ااااویهه", strict=True):
        key = Replace(key, Value(careful), Value(everyday))
    users.update(everyday_key=key)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("sent_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("answered", models.BooleanField(default=False)),
                ("led_to", models.TextField(blank=True, help_text="The address to which its answer redirected.")),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="everyday_key",
            field=models.CharField(db_index=True, default="", editable=False, max_length=600),
        ),
        migrations.RunPython(fill_everyday_keys, migrations.RunPython.noop),
    ]
