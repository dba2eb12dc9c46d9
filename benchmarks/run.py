"""Measures the site on loopback, and prints each figure beside its baseline. See docs/operators/performance.md."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
LONG_LOG = 10_000


def enter_project() -> None:
    """Go on in the project's own environment, making it if need be, so that any Python can start a run."""
    sys.path[0] = str(ROOT)
    if "JALIZ_BENCHMARK" not in os.environ:
        script = '. scripts/venv.sh; prepare requirements-dev.txt >&2; exec "$python" "$@"'
        command = ["sh", "-c", script, str(ROOT / "scripts" / "test"), str(Path(sys.argv[0]).resolve()), *sys.argv[1:]]
        sys.exit(subprocess.call(command, cwd=ROOT, env=os.environ | {"JALIZ_BENCHMARK": "1"}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the ratios, on a smaller site")
    parser.add_argument("--json", action="store_true", help="print one object")
    parser.add_argument("--database", choices=("postgres", "sqlite"), help="default: postgres, if it is installed")
    parser.add_argument("--against", default="", metavar="COMMIT", help="measure that commit's evening too")
    given = parser.parse_args()
    enter_project()
    from benchmarks import engine, evening, load, ratios, sites

    if given.database == "postgres" and not sites.has_servers():
        parser.error("--database postgres needs PostgreSQL and Redis installed")
    databases = sites.DATABASES if sites.has_servers() else ("sqlite",)
    figures: dict[str, Any] = {"database": given.database or databases[0], "details": {}}

    def tell(line: str) -> None:
        if not given.json:
            print(line, flush=True)

    tell(f"On {figures['database']}:")
    with sites.bench(figures["database"]) as bench:
        for key, value, beside in ratios.measure(bench, ratios.QUICK if given.quick else ratios.FULL):
            figures[key], figures["details"][key] = value, beside
            tell(f"  {key:17}{value:<8g}{beside}")
    if not given.quick:
        for database in databases:
            with sites.bench(database) as bench:
                figures[f"load_on_{database}"] = found = load.throughput(bench)
            tell(f"{load.PLAYERS} players at once on {database}: {found}")
        tell("An evening on `jaliz serve`:")
        figures["evening"] = evening.measure(tell, given.against)
        with sites.bench("sqlite") as bench:
            figures["restart_seconds"] = load.restart(bench)
        tell(f"From a restart to the first page: {figures['restart_seconds']} s")
        with sites.bench("sqlite") as bench:
            found = bench.site(whole=False).call("benchmarks.probe.long_log.seconds_taken", LONG_LOG)
        figures["long_log_seconds"] = found
        tell(f"On a log of {LONG_LOG:,} entries, in seconds: {found}")
        figures["strong_bot_seconds"] = load.slowest_decisions()
        tell(f"The strong bot's slowest decision, in seconds: {figures['strong_bot_seconds']}")
        figures["engine"] = engine.measure()
        tell(f"The engine alone: {figures['engine']}")
    if given.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
