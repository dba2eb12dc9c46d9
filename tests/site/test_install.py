"""The site as somebody else gets it. These tests fetch packages from the index that pip is set to use."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pytest

from tests.people import PASSWORD
from tests.services.environment import ROOT, clean_environment, wait_until
from tests.services.site import HttpsSite, Site
from tests.services.visitor import Visitor
from tests.site.test_crashes import make_moves

pytestmark = pytest.mark.slow

# A translation that only this test's copy has, so that finding it proves whose catalogue was read.
CATALOGUE = r"""msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgid "That address is too long, or has a character that no address here has."
msgstr "آزمون بسته‌بندی"
"""


def run(*words, **options):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, env=clean_environment(), **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, with its uncommitted changes, as a repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    (copy / "locale/fa/LC_MESSAGES").mkdir(parents=True, exist_ok=True)
    (copy / "locale/fa/LC_MESSAGES/django.po").write_text(CATALOGUE)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    run("git", *identity, "commit", "-qm", "The working tree", cwd=copy)
    return copy


def assert_it_is_the_whole_site(site):
    visitor = Visitor(site.url, tls=site.tls())
    page = visitor.get("/accounts/login/")
    assert page.form_with("password")
    files = set(re.findall(r'"(/static/[^"#]+\.\w+)["#]', page.text))
    assert {name.rpartition(".")[2] for name in files} >= {"css", "js"}
    assert {visitor.get(name).status for name in files} == {200}
    assert visitor.get("/?%00", headers={"Accept-Language": "fa"}).text == "آزمون بسته‌بندی"


def test_a_fresh_clone_serves_with_one_command(repository, tmp_path):
    run("git", "clone", "-q", repository, tmp_path / "clone")
    site = Site(tmp_path / "site", JALIZ_DATA_DIR="")
    site.web.command = [tmp_path / "clone/scripts/serve", "--port", str(site.port)]
    site.web.patience = 600
    with site:
        assert_it_is_the_whole_site(site)
        assert site.web.stop() == 0
        site.start()
    assert site.output().count("Installing") == 1
    assert (tmp_path / "clone/.data/jaliz.sqlite3").exists()
    assert run("git", "status", "--porcelain", cwd=tmp_path / "clone").stdout == ""


@pytest.fixture(scope="module")
def server():
    """A folder that stands for a server's disk. Unlike pytest's own, another user may enter it."""
    with tempfile.TemporaryDirectory(prefix="jaliz-server-") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def installed(repository, server):
    """The environment that the image's build step makes."""
    step = re.search(r"^RUN (python -m venv .*)", (ROOT / "deploy/Containerfile").read_text(), re.MULTILINE)[1]
    step = step.replace("/source", str(repository)).replace("/opt/jaliz", str(server / "venv"))
    run("sh", "-c", step.replace("python", sys.executable, 1).replace(" --no-cache-dir", ""))
    return server / "venv"


def reinstall(venv, source):
    """Gives the files of the site's packages."""
    run(venv / "bin/pip", "--quiet", "--disable-pip-version-check", "install", "--force-reinstall", "--no-deps", source)
    (packages,) = venv.glob("lib/*/site-packages")
    return {
        str(file.relative_to(packages))
        for name in ("accounts", "games", "jaliz_site")
        for file in (packages / name).rglob("*")
        if file.is_file() and file.suffix != ".pyc"
    }


def empty_site(folder, venv):
    """A site that does not run as root, with a data folder as the image makes one."""
    as_nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] if os.getuid() == 0 else []
    site = HttpsSite(folder, jaliz=[*as_nobody, venv / "bin/jaliz"], JALIZ_WEB_PROCESSES=2)
    site.data_dir.mkdir(mode=0o700)
    if as_nobody:
        os.chown(site.data_dir, 65534, 65534)
    return site


@pytest.mark.caddy
def test_from_a_wheel_to_friends_playing_over_https_and_on_after_a_restore(repository, server, installed):
    from_git = reinstall(installed, f"git+{repository.as_uri()}")
    # By way of the source distribution, as `build` does by default.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", server / "dist", repository)
    assert reinstall(installed, *(server / "dist").glob("*.whl")) == from_git

    with empty_site(server / "first", installed) as site:
        owner, friend = (Visitor(site.url, tls=site.tls()) for _ in range(2))
        assert not any("password1" in form.names for form in friend.get("/accounts/signup/").forms)
        link = wait_until(lambda: re.search(r"https://\S+/setup/\S+", site.output()), site.output)[0]
        owner.submit(owner.get(link).form_with("password1"), username="Maryam", password1=PASSWORD, site_name="Ours")
        assert "Ours" in owner.get("/owner/").text and friend.get(link).status == 404
        assert_it_is_the_whole_site(site)

        room = owner.submit(owner.get("/new/golf/").form_with("size"), size=2)
        invitation = re.search(r"/join/\w+/", room.text)[0]
        assert "Ours" in friend.get("/").text
        friend.submit(friend.get(invitation).form_with("name"), name="Omid")
        table = urlsplit(room.url).path
        for start in [form for form in owner.get(table).forms if form.action.endswith("/start/")][:1]:
            owner.submit(start)
        play([owner, friend], table)

        assert site.pss_megabytes() < 512
        backup = site.run("backup").stdout.strip()
        assert site.web.stop() == 0 and "Traceback" not in site.output()

    moved = empty_site(server / "second", installed)
    moved.run("restore", backup)
    with moved:
        owner, friend = (visitor.at(moved.url, moved.tls()) for visitor in (owner, friend))
        play([owner, friend], table)
        assert "Ours" in owner.get("/owner/").text and "/setup/" not in moved.output()
        assert "1 of 1 games" in moved.run("verify_games").stdout


def play(visitors, table):
    """Whoever is asked makes a move."""
    asked = next(visitor for visitor in visitors if re.search(r'data-prompt="[^"]', visitor.get(table).text))
    make_moves(asked, table, 1, Random(1))
