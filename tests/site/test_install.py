"""The site as somebody else gets it. These tests fetch packages from the index that pip is set to use."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.services.environment import ROOT, clean_environment
from tests.services.site import Site
from tests.services.visitor import Visitor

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
    visitor = Visitor(site.url)
    page = visitor.get("/accounts/signup/")
    assert page.form_with("password1")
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


def test_a_git_url_installs_the_whole_site_and_a_wheel_has_the_same_files(repository, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip = (tmp_path / "venv/bin/pip", "--quiet", "--disable-pip-version-check")
    run(*pip, "install", "-c", repository / "requirements.txt", f"git+{repository.as_uri()}")
    (packages,) = (tmp_path / "venv").glob("lib/*/site-packages")
    installed = {
        str(file.relative_to(packages))
        for name in ("accounts", "games", "jaliz_site")
        for file in (packages / name).rglob("*")
        if file.is_file() and file.suffix != ".pyc"
    }

    # By way of the source distribution, as `build` does by default.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", repository)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == installed

    with Site(tmp_path / "site", jaliz=[tmp_path / "venv/bin/jaliz"]) as site:
        assert_it_is_the_whole_site(site)
        run(*pip, "install", "--force-reinstall", "--no-deps", wheel)
        site.restart()
        assert_it_is_the_whole_site(site)
        assert "games replay" in site.run("verify_games").stdout
