import json
import re
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from jaliz_site import environment
from tests.services.environment import ROOT, clean_environment, free_port
from tests.services.site import ProductionSite, Site

PRODUCTION = {
    "SITE_URL": "https://jaliz.example.org",
    "EMAIL_URL": "smtp+tls://me:secret@smtp.example.org",
    "EMAIL_FROM": "Jaliz <jaliz@example.org>",
}


@pytest.fixture
def load(tmp_path):
    def load_settings(**variables):
        code = "import json, jaliz_site.settings as s; print(json.dumps(vars(s), default=str))"
        given = clean_environment(**{"JALIZ_DATA_DIR": tmp_path, **variables})
        return subprocess.run([sys.executable, "-c", code], env=given, cwd=ROOT, capture_output=True, text=True)

    return load_settings


@pytest.fixture
def settings_for(load):
    return lambda **variables: json.loads(load(**variables).stdout)


def the_one_line(done):
    assert done.returncode != 0
    (line,) = (done.stdout + done.stderr).splitlines()
    assert "hunter2" not in line
    return line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@db/jaliz"),
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", "postgres://me:hunter2@db"),
        ("DATABASE_URL", "postgres://me:hunter2/x@db/jaliz"),
        ("DATABASE_URL", "postgres://me:hunter2@db:port/jaliz"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@cache/jaliz"),
        ("EMAIL_URL", "imap://me:hunter2@mail"),
        ("EMAIL_URL", "smtp://"),
        ("EMAIL_FROM", "Jaliz"),
        ("EMAIL_FROM", "a@example.org\nBcc: b@example.org"),
        ("SITE_URL", "jaliz.example.org"),
        ("SITE_URL", "https://example.org/jaliz"),
        ("SITE_URL", "https://two words"),
        ("SITE_URL", "http://[::1"),
        ("SECRET_KEY", "hunter2"),
        ("JALIZ_DATA_DIR", ROOT / "manage.py"),
        ("JALIZ_DEBUG", "maybe"),
        ("JALIZ_WEB_PROCESSES", "0"),
        ("JALIZ_PROXY_COUNT", "9" * 5000),
        ("JALIZ_SIGNUP", "ajar"),
        ("JALIZ_SITE_NAME", "The club\nBcc: b@example.org"),
        ("JALIZ_CONTACT", "Mina <mina@example.org>"),
        ("JALIZ_PRIVACY_FILE", ROOT / "nowhere.txt"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_wrong_setting_gets_one_line_that_names_it(load, name, value):
    assert the_one_line(load(**{name: value})).startswith(f"jaliz: {name} ")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_a_database_that_does_not_answer_gets_one_line(tmp_path, command):
    site = Site(tmp_path, DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{free_port()}/jaliz")
    words = site.commands().get(command, [command])
    assert the_one_line(site.run(*words, check=False)).startswith("jaliz: DATABASE_URL ")


@pytest.mark.slow
def test_a_wrong_redis_password_gets_one_line(tmp_path, redis):
    redis.client.config_set("requirepass", "another")
    site = Site(tmp_path, REDIS_URL=redis.url.replace("//", "//:hunter2@"))
    assert the_one_line(site.run(*site.commands()["serve"], check=False)).startswith("jaliz: REDIS_URL ")


def test_a_production_process_needs_the_sites_address_and_a_migrated_database(tmp_path):
    assert the_one_line(Site(tmp_path).run("worker", check=False)).startswith("jaliz: SITE_URL ")
    assert "jaliz migrate" in the_one_line(ProductionSite(tmp_path).run("worker", check=False))


def test_with_nothing_set_the_site_is_safe_and_needs_no_service(settings_for, tmp_path):
    found = settings_for()
    assert not found["DEBUG"]
    assert found["MAIL_IS_LOCAL"]
    assert found["DATABASES"]["default"]["NAME"] == str(tmp_path / "jaliz.sqlite3")
    assert stat.S_IMODE((tmp_path / "jaliz.sqlite3").stat().st_mode) == 0o600
    assert "*" not in found["ALLOWED_HOSTS"]
    assert found["SECURE_PROXY_SSL_HEADER"] is None


def test_processes_that_start_together_share_one_private_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("typed", "origin", "host"),
    [
        (" HTTPS://Jaliz.Example.org:443/ ", "https://jaliz.example.org", "jaliz.example.org"),
        ("http://[::1]:8080", "http://[::1]:8080", "[::1]"),
        ("https://straße.example", "https://xn--strae-oqa.example", "xn--strae-oqa.example"),
        ("https://bücher.example", "https://xn--bcher-kva.example", "xn--bcher-kva.example"),
    ],
)
def test_the_sites_address_sets_the_links_the_host_and_the_origin(settings_for, typed, origin, host):
    found = settings_for(SITE_URL=typed)
    assert (found["SITE_URL"], found["CSRF_TRUSTED_ORIGINS"], found["ALLOWED_HOSTS"][0]) == (origin, [origin], host)


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtp://{}", 25, False, False),
        ("smtp+tls://{}", 587, True, False),
        ("smtp+ssl://{}", 465, False, True),
        ("smtps://{}", 465, False, True),
        ("smtps://{}:587", 587, True, False),
    ],
)
def test_the_mail_address_picks_the_port_and_the_encryption(settings_for, url, port, starttls, tls):
    found = settings_for(EMAIL_URL=url.format("me%40example.org:a%2Fb+c@mail.example.org"))
    assert (found["EMAIL_PORT"], found["EMAIL_USE_TLS"], found["EMAIL_USE_SSL"]) == (port, starttls, tls)
    assert (found["EMAIL_HOST_USER"], found["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "a/b+c")


def test_djangos_deployment_check_is_clean_with_production_settings(tmp_path):
    done = Site(tmp_path, **PRODUCTION).run("check", "--deploy", "--fail-level", "DEBUG")
    assert done.stdout.strip() == "System check identified no issues (2 silenced)."


def test_the_manual_lists_exactly_the_settings_that_are_read():
    sources = [file for package in ("accounts", "games", "jaliz_site") for file in (ROOT / package).rglob("*.py")]
    code = "".join(file.read_text() for file in sources)
    read = set(
        re.findall(
            r'\b(?:text|text_file|line|address|words|choice|flag|number|url|getenv|environ\.get)\(\s*"([A-Z_]{5,})"',
            code,
        )
    )
    read |= set(re.findall(r"\$\{(JALIZ_\w+)", (ROOT / "scripts/venv.sh").read_text()))
    listed = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/operators/settings.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(read)


def test_hsts_binds_only_the_sites_own_name(settings_for):
    found = settings_for(**PRODUCTION)
    assert found["SECURE_HSTS_SECONDS"] and not {"SECURE_HSTS_INCLUDE_SUBDOMAINS", "SECURE_HSTS_PRELOAD"} & set(found)


def test_settings_may_stand_in_a_file_which_the_environment_overrules(load, settings_for, tmp_path):
    file = tmp_path / "settings.env"
    file.write_text("\ufeff#\r\nJALIZ_SITE_NAME = Bob's #1 club\nexport JALIZ_SIGNUP='closed'\nJALIZ_WEB_THREADS=2\n")
    found = settings_for(JALIZ_WEB_THREADS=3)
    assert (found["SITE_NAME"], found["SIGNUP"], found["WEB_THREADS"]) == ("Bob's #1 club", "closed", 3)
    file.write_text("\nEMAIL_URL='smtp://me:hunter2@mail")
    assert "settings.env, line 2" in the_one_line(load())
