"""A record from a file that anybody may have written."""

import json
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from games.tables.records.format import MOST_BYTES, NAME, VERSION, WITH_START, BadRecord, GameRecord

T = TypeVar("T")


class _Label(msgspec.Struct):
    """The fields with which every version of the format begins."""

    format: str
    version: int


def read_file(path: Path) -> GameRecord:
    try:
        with path.open("rb") as file:
            return read(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise BadRecord(f"{path} cannot be read: {error.strerror}.") from None


def read(content: bytes) -> GameRecord:
    if len(content) > MOST_BYTES:
        raise BadRecord(f"The file is too large: a record has at most {MOST_BYTES // 2**20} MiB.")
    text = _as_utf8(content)
    if not text.strip():
        raise BadRecord("The file is empty.")
    label = _decode(text, _Label, "The file is not a game's record")
    if label.format != NAME:
        raise BadRecord(f'The file is not a game\'s record: its format is not "{NAME}".')
    if label.version not in (VERSION, WITH_START):
        raise BadRecord(
            f"The record is in version {label.version} of the format; this program reads {VERSION} and {WITH_START}."
        )
    record = _decode(text, GameRecord, "The record is damaged")
    if bool(record.start) != (record.version == WITH_START):
        raise BadRecord(f'The record is damaged: version {WITH_START} has a "start", and no other has.')
    return record


def _as_utf8(content: bytes) -> bytes:
    """The file as UTF-8. Windows editors add a byte order mark, and PowerShell's `>` writes UTF-16."""
    try:
        return content.decode(json.detect_encoding(content)).encode()
    except UnicodeError as error:
        raise BadRecord(
            "The file is damaged or is not text in UTF-8 or UTF-16. Download it again, or save it as UTF-8."
        ) from error


def _decode(text: bytes, shape: type[T], if_misshapen: str) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError as error:
        raise BadRecord(f"{if_misshapen}: {error}.") from None
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = text.count(b"\n", 0, int(byte[1]) if byte else len(text)) + 1
        raise BadRecord(f"The file is damaged at line {line}: {error}.") from None
    except RecursionError:
        raise BadRecord("The file is damaged: it is nested far more deeply than a record is.") from None
