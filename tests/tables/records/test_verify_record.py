import json
import re
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.catalog import GAMES
from games.tables import endings
from games.tables.locking import lock_table
from games.tables.records import reading, verifying, writing
from games.tables.records.format import MOST_BYTES, BadRecord
from tests import make


@pytest.fixture
def verify(tmp_path):
    def run(content, *arguments):
        file, out = tmp_path / "record.json", StringIO()
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        call_command("verify_record", file, *arguments, stdout=out)
        return out.getvalue()

    return run


@pytest.fixture
def record(written):
    return json.loads(written)


def test_a_true_record_is_confirmed_with_its_scores_and_hash(verify, written, record):
    said = verify(written, "--hash", f" {record['seed_hash'].upper()} ")
    assert record["seed_hash"] in said
    for player, score in zip(record["players"], record["result"]["scores"], strict=True):
        assert f"{score['rank']}. {player['name']}: {score['total']}" in said
    with pytest.raises(CommandError, match="the hash that you gave"):
        verify(written, "--hash", "0" * 64)


def test_it_reads_the_same_however_an_editor_saved_it(verify, written, record):
    text, expected = json.dumps(record, indent=2, ensure_ascii=False, sort_keys=True), verify(written)
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32"):
        assert verify(text.replace("\n", "\r\n").encode(encoding)) == expected


def test_the_first_wrong_move_is_named(verify, record):
    first, second = record["moves"][1], record["moves"][20]
    first["seat"] = second["seat"] = len(record["players"])
    with pytest.raises(CommandError, match=f"^Move {first['number']} is wrong: the rules refuse"):
        verify(record)


def test_a_move_that_is_legal_but_not_what_happened_is_named(verify, record):
    move = record["moves"][7]
    move["happenings"].append(move["happenings"][0])
    with pytest.raises(CommandError, match=f"^Move {move['number']} is wrong: the record has .* gives nothing"):
        verify(record)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record.update(seed="ab" * 32), "seed does not match"),
        (lambda record: record.update(seed="xyz"), r"damaged.*\$\.seed"),
        (lambda record: record.update(version=2), "version 2"),
        (lambda record: record.update(game="\x1b[2Jchess"), r'unknown game, "\?\[2Jchess'),
        (lambda record: record.update(moves=[]), "no moves"),
        (lambda record: record.update(result=None), "result is wrong"),
        (lambda record: record.update(players=record["players"] * 1000), "options are wrong for"),
        (lambda record: record["moves"].pop(), "moves are missing"),
        (lambda record: record["moves"].pop(0), "must be the deal"),
        (lambda record: record["moves"][3].update(number=1), "Move 1 is wrong: it comes after"),
        (lambda record: record["moves"][3].update(action=[0] * 50_000), "Move 4 is wrong.*bytes"),
        (lambda record: record["result"]["scores"][0].update(total=999), "result is wrong.*999"),
        (lambda record: record["options"].update(board=10**9), "options are wrong"),
        (lambda record: record["options"].update(numbers={"run_outs": 10**12}), "options are wrong"),
        (lambda record: record["options"].update(numbers={"crops_in_play": []}), "options are wrong"),
    ],
)
def test_a_changed_record_is_refused_with_the_cause(verify, record, change, message):
    change(record)
    with pytest.raises(CommandError, match=message):
        verify(record)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b"[1, 2]", "not a game's record"),
        (lambda: b"<!doctype html>", "damaged at line 1"),
        (lambda: b'{\n"format": "jaliz-record",\n"vers', "damaged at line 3"),
        (lambda: b'{"moves":' + b"[" * 1_000_000, "nested"),
        (lambda: b"\x89PNG\r\n\xff\xfe", "not text"),
        (lambda: b" " * (MOST_BYTES + 1), "too large"),
    ],
)
def test_a_file_that_is_no_record_gets_a_clear_message(verify, make, message):
    with pytest.raises(CommandError, match=message):
        verify(make())


def test_a_missing_file_or_a_folder_gets_a_clear_message(tmp_path):
    for path in (tmp_path / "none.json", tmp_path):
        with pytest.raises(CommandError, match="cannot be read"):
            call_command("verify_record", path)


def _is_refused(content):
    try:
        verifying.verify(reading.read(content))
    except BadRecord:
        return True
    return False


def test_damaged_bytes_never_crash_the_reader(written):
    rng, refused = Random(1), 0
    for _ in range(150):
        start = rng.randrange(rng.choice([1200, len(written)]))
        patch = rng.choice([b"", rng.randbytes(3), b"9" * 400, b'"', b"\\ud800", b"\0", b"[{" * 50])
        refused += _is_refused(written[:start] + patch + written[start + rng.randint(1, 9) :])
    assert refused > 100


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])


@pytest.mark.slow
def test_odd_values_never_crash_the_rules(record):
    rng, refused = Random(2), 0
    odd = [None, True, 0, 1, -1, 7, 20, 10**18, -(10**30), 1.5, "", "pea", "\0", [], [-1], [99], ["pea"] * 99, {}]
    actions = [place for move in record["moves"] for place in _places(move["action"])]
    for places in (list(_places(record["options"])), actions, list(_places(record))):
        for _ in range(100):
            holder, key = rng.choice(places)
            kept, holder[key] = holder[key], rng.choice(odd)
            refused += _is_refused(json.dumps(record).encode())
            holder[key] = kept
    assert refused > 200


def test_the_script_in_the_docs_finds_the_deal(written, record, tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs/developers/api.md").read_text()
    script = re.search(r"```python\n(.*?)```", page, re.S)[1]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "record.json").write_bytes(written)
    found = {}
    exec(script, found)
    options = verifying.options_of(reading.read(written))
    state = GAMES[record["game"]].rules.start(options, len(record["players"]), found["seed"]).state
    if record["game"] == "golf":
        assert found["dealt"] == [list(board) for board in state.boards]
    else:
        assert [sorted(hand) for hand in found["dealt"]] == [sorted(hand) for hand in state.hands]


def test_the_record_of_a_game_that_ended_too_early_for_a_result_is_true(db):
    table = make.running()
    with lock_table(table.pk) as locked:
        endings.end_as_it_stands(locked, "Stuck")
    record = reading.read(writing.write(make.fresh(table)))
    assert (record.ending, record.result) == ("as_it_stood", None)
    verifying.verify(record)
