"""Makes a site with a game stopped in every phase, for later releases to prove themselves on.

    python -m tests.site.stored_site

writes stored/VERSION.jsonl.gz. Run it once for a release; the files of earlier releases are never made again.
"""

import tempfile
import tomllib
from pathlib import Path

from tests.services.environment import ROOT
from tests.services.site import Site

FOLDER = Path(__file__).with_name("stored")
SECRET_KEY = "only for the making of a stored site"


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as folder:
        # With a key from the environment, the backup holds none.
        site = Site(folder, SECRET_KEY=SECRET_KEY)
        site.run("migrate")
        site.run("shell", "--no-imports", "-c", "from tests.site.phases import stop_games; stop_games()")
        file = Path(site.run("backup", FOLDER / f"{version}.jsonl.gz").stdout.strip())
    file.chmod(0o644)
    print(file)


if __name__ == "__main__":
    main()
