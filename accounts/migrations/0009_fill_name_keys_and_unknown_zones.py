from typing import Any

from django.db import migrations

from accounts import spelling


def fill(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    for pk, name in list(users.exclude(username__contains="~").values_list("pk", "username")):
        keys = {"everyday_key": spelling.everyday_key(name), "look_alike_key": spelling.look_alike_key(name)}
        users.filter(pk=pk).update(**keys)
    # UTC was what an account got when its zone was not known. Whoever has set quiet hours in it has accepted it.
    users.filter(time_zone="UTC", quiet_hours=[]).update(time_zone="")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_look_alikes_and_merges")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
