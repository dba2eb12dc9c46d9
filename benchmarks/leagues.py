"""Times standings and leaderboards with 100,000 rated tables against 1,000: python -m benchmarks.leagues [sqlite]"""

import sys
from statistics import median

from benchmarks.client import Connection
from benchmarks.sites import DATABASES, bench

SMALL, LARGE = 1000, 100_000
REQUESTS = 80
TARGET = 1.2


def measure(database: str) -> dict[str, tuple[float, float]]:
    """For each page, its median seconds on the small site and on the large, taken turn about."""
    with bench(database) as servers:
        sites = []
        for tables in (SMALL, LARGE):
            site = servers.site(whole=False)
            made = site.call("benchmarks.probe.league.for_speed", tables)
            site.start()
            sites.append((site.port, made))
        found = {}
        for page in sites[0][1]["pages"]:
            asked = [(Connection(port), made["pages"][page], made["session"]) for port, made in sites]
            times = [
                [each.expect(200, path, session).seconds for each, path, session in asked] for _ in range(REQUESTS)
            ]
            found[page] = median(few for few, _many in times), median(many for _few, many in times)
            for connection, _path, _session in asked:
                connection.close()
        return found


def main() -> None:
    database = sys.argv[1] if sys.argv[1:] else DATABASES[0]
    if database not in DATABASES:
        raise SystemExit(f"The databases are {' and '.join(DATABASES)}.")
    found = measure(database)
    for page, (few, many) in found.items():
        print(f"{page:18} {many / few:.2f}  ({many * 1000:.1f} / {few * 1000:.1f} ms)")
    if any(many / few > TARGET for few, many in found.values()):
        raise SystemExit(f"A ratio is above {TARGET}.")


if __name__ == "__main__":
    main()
