from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("jaliz_site", "0001_initial")]
    operations = [migrations.RunSQL("DROP TABLE IF EXISTS jaliz_cache", migrations.RunSQL.noop)]
