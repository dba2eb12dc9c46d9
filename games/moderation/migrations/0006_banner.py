from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("moderation", "0005_fill_departures")]

    operations = [migrations.RenameModel("SiteNotice", "Banner")]
