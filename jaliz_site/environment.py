"""Reads and checks the operator's settings, from the environment or the data folder's file, before Django is loaded.

docs/operators/settings.md is its manual.
"""

import os
import re
import secrets
import shlex
import tempfile
import tomllib
from contextlib import suppress
from email.utils import parseaddr
from functools import cache
from importlib import metadata
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from jaliz_site import domains
from jaliz_site.integers import whole_number

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and locale/ inside this package; a checkout keeps them beside it.
IS_CHECKOUT = (PACKAGE.parent / "manage.py").exists()
ASSETS = PACKAGE.parent if IS_CHECKOUT else PACKAGE
LAST_ADDRESS = "last_address"


class BadSetting(SystemExit):
    """Stops the process with one line and no traceback. The line never quotes a URL, which may hold a password."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"jaliz: {name} {problem}")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or read_file().get(name, "").strip() or default


def version() -> str:
    if IS_CHECKOUT:
        return str(tomllib.loads((ASSETS / "pyproject.toml").read_text())["project"]["version"])
    return metadata.version("jaliz")


def settings_file() -> Path:
    return _data_path() / "settings.env"


@cache
def read_file() -> dict[str, str]:
    """The settings file's NAME=value lines. A value may be in quotes, and a line that starts with # is a comment."""
    file, values = settings_file(), {}
    try:
        lines = file.read_text("utf-8-sig").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, UnicodeError) as error:
        raise BadSetting(str(file), f"cannot be read: {getattr(error, 'strerror', 'it is not UTF-8')}.") from None
    for place, written in enumerate(map(str.strip, lines), start=1):
        if written and not written.startswith("#"):
            try:
                name, value = re.findall(r"^(?:export +)?([A-Z_]+) *= *(.*)", written)[0]
                values[name] = " ".join(shlex.split(value, comments=True)) if value.startswith(("'", '"')) else value
            except (IndexError, ValueError):
                raise BadSetting(f"{file}, line {place},", "must look like NAME=value or NAME='a value'.") from None
    return values


def with_values(values: dict[str, str]) -> str:
    """The settings file's text with these settings changed or added, and its other lines as they are."""
    lines = settings_file().read_text("utf-8-sig").splitlines() if settings_file().exists() else []
    changed = re.compile(rf"\s*(export +)?({'|'.join(values)}) *=")
    kept = [written for written in lines if not changed.match(written)]
    return "\n".join([*kept, *(f"{name}={shlex.quote(value)}" for name, value in values.items())]) + "\n"


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def line(name: str, most: int) -> str:
    value = text(name)
    if len(value) > most or re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", value):
        raise BadSetting(name, f"must be one line of at most {most} characters.")
    return value


def address(name: str) -> str:
    value = text(name)
    if value and not is_address(value):
        raise BadSetting(name, "must be an email address and nothing more, such as hello@example.org.")
    return value


def text_file(name: str, languages: list[str]) -> Path | None:
    """A readable UTF-8 file. Its translations, such as `privacy.fa.txt` beside `privacy.txt`, are checked too."""
    if not text(name):
        return None
    file = Path(text(name)).expanduser().absolute()
    translations = (file.with_stem(f"{file.stem}.{language}") for language in languages)
    for each in (file, *filter(Path.exists, translations)):
        _check_text_file(name, each)
    return file


def _check_text_file(name: str, file: Path) -> None:
    try:
        if "\0" in (content := file.read_text("utf-8")):  # UTF-16 with no byte order mark decodes, as garbage.
            raise UnicodeError
        if content.strip():
            return
        reason = "it is empty"
    except OSError as error:
        reason = str(error.strerror)
    except UnicodeError:
        reason = "it is not UTF-8"
    raise BadSetting(name, f"must name a text file that I can read: {file}: {reason}.")


def choice(name: str, choices: tuple[str, ...], default: str) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise BadSetting(name, f"must be one of {', '.join(choices)}, not {value[:40]!r}.")
    return value


def site_name() -> str:
    return line("JALIZ_SITE_NAME", 40)


def signup() -> str:
    return choice("JALIZ_SIGNUP", ("open", "invitation", "closed"), "open")


def flag(name: str, default: bool = False) -> bool:
    yes, no = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
    return choice(name, yes + no, str(int(default))) in yes


def number(name: str, default: int, least: int, most: int) -> int:
    value = text(name, str(default))
    if (found := whole_number(value, most=most)) is None or found < least:
        raise BadSetting(name, f"must be a whole number from {least} to {most}, not {value[:40]!r}.")
    return found


def url(name: str, schemes: tuple[str, ...], example: str, *, needs_host: bool = True) -> SplitResult | None:
    if not (value := text(name)):
        return None
    try:
        parts = urlsplit(value)
        valid = parts.scheme in schemes and parts.port != 0 and bool(parts.hostname or not needs_host)
    except ValueError:
        valid = False
    if not valid or "://" not in value or "#" in value:
        raise BadSetting(name, f"must look like {example} (with any @, /, ? or # in a password percent-encoded).")
    return parts


def site_url() -> str:
    """The site's origin as a browser writes it: lower case, no default port and no closing slash."""
    bad = BadSetting("SITE_URL", "must be a scheme, a host and nothing more, such as https://jaliz.example.org.")
    try:
        parts = urlsplit(text("SITE_URL") or _last_served() or "http://localhost:8000")
        host, port = domains.to_ascii(parts.hostname or ""), parts.port
    except ValueError:
        raise bad from None
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"(?!\.|.*\.\.)[a-z0-9.:-]+", host):
        raise bad
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise bad
    usual = port in (None, {"http": 80, "https": 443}[parts.scheme])
    return f"{parts.scheme}://{bracketed(host)}" + ("" if usual else f":{port}")


def _last_served() -> str:
    """The site URL that `serve` last derived from its arguments, saved for `doctor` and other commands."""
    with suppress(OSError):
        return (_data_path() / LAST_ADDRESS).read_text().strip()
    return ""


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def sender(default: str) -> str:
    value = text("EMAIL_FROM", default)
    if len(value.splitlines()) > 1 or not is_address(parseaddr(value)[1]):
        raise BadSetting("EMAIL_FROM", "must be an address, such as 'Jaliz <play@example.org>'.")
    return value


def is_address(value: str) -> bool:
    """Whether SMTP can carry this email address."""
    try:
        found = re.fullmatch(r"[!#-'*-9=?A-Z^-~]+@([^@\s<>,;]+)", value)
        return bool(found and domains.to_ascii(found[1]))
    except UnicodeError:
        return False


def _data_path() -> Path:
    shared = Path(os.environ.get("XDG_DATA_HOME", "").strip() or "~/.local/share")
    default = PACKAGE.parent / ".data" if IS_CHECKOUT else shared / "jaliz"
    return Path(os.environ.get("JALIZ_DATA_DIR", "").strip() or default).expanduser().absolute()


def data_dir() -> Path:
    folder = _data_path()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise BadSetting("JALIZ_DATA_DIR", f"must be a folder that I can write: {folder}: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    if given := text("SECRET_KEY"):
        if len(given) < 32:
            raise BadSetting("SECRET_KEY", "must be at least 32 random characters, or unset to have one made.")
        return given
    kept = folder / "secret_key"
    if not kept.exists():
        # Processes that start together must agree: a link appears whole, and only the first one succeeds.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, kept)
    try:
        key = kept.read_text().strip()
    except OSError as error:
        raise BadSetting("SECRET_KEY", f"is unset, and {kept} cannot be read: {error.strerror}.") from None
    if not key:
        raise BadSetting("SECRET_KEY", f"is unset, and {kept} is empty. Delete the file to have a new key made.")
    return key


def unusable_database(error: Exception) -> BadSetting:
    reason = str(error).strip().partition("\n")[0]
    if "no such table" in reason:
        reason += " (has `migrate` been run?)"
    if text("DATABASE_URL"):
        return BadSetting("DATABASE_URL", f"names a database that cannot be used: {reason}")
    return BadSetting("JALIZ_DATA_DIR", f"holds a database that cannot be used: {reason}")
