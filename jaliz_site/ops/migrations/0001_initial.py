from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    operations = [
        migrations.CreateModel(
            name="Release",
            fields=[
                ("version", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("installed_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
    ]
