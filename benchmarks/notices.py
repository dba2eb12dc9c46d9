"""Times turns' notices from falling due to their arrival on loopback, by mail and at every service."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

TURNS = 20


def make_turns(address: str) -> list[float]:
    """In the site's own process: links every service, and gives the moment at which each turn's notice fell due."""
    from games.models import Channel, Notice, Seat
    from games.notices import linking
    from tests import make
    from tests.notices.channels import linked

    table = make.running("golf", 2, options={"rounds": 18})
    player, due = make.users(table)[0], []
    Notice.objects.all().delete()
    for service in linked.SERVICES:
        where = address + linked.PATHS[service] if service in linked.PATHS else "7"
        Channel.objects.create(user=player, service=service, address=where, keys=linked.KEYS)
    linking.link(make.player(), "ntfy", f"{address}/hangs", "")
    time.sleep(3)
    for turn in range(TURNS):
        make.play_until(table, lambda table: make.waiting(table)[0].user != player)
        Seat.objects.filter(user=player).update(present_at=None)
        make.play_until(table, lambda table: make.waiting(table)[0].user == player)
        due.append(player.notices.filter(kind="turn").latest("pk").created_at.timestamp())
        time.sleep(3 + turn / TURNS)
    return due


def main() -> None:
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from tests.services.channels import TOKEN, ChannelServer
    from tests.services.site import Site

    with ChannelServer() as server, tempfile.TemporaryDirectory() as folder:
        server.script.append(lambda handler: server.closing.wait())
        bots = {f"JALIZ_{name}_API": server.url for name in ("TELEGRAM", "BALE")}
        bots |= {f"JALIZ_{name}_TOKEN": TOKEN for name in ("TELEGRAM", "BALE")}
        with Site(folder, JALIZ_WEBHOOK_HOSTS=server.host, **bots) as site:
            due = site.call("benchmarks.notices.make_turns", server.url)
            mails = [file.stat().st_mtime for file in (site.data_dir / "mail").glob("*.eml")]
            megabytes = site.pss_megabytes()
        posts = [each.at for each in server.received if b"hangs" not in each.body]
    for name, arrivals in (("channels", posts), ("mail", mails)):
        waits = [at - max(moment for moment in due if moment <= at) for at in arrivals if at >= due[0]]
        print(f"{name}: {len(waits)} messages, median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s")
    print(f"The whole site then takes {megabytes:.0f} MB.")


if __name__ == "__main__":
    main()
