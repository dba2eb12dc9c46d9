import hashlib
from collections import Counter

from games.rules.chance import fingerprint, shuffled

SEED = bytes(range(32))


def test_the_shuffle_is_pinned_because_stored_games_depend_on_it():
    assert shuffled(range(12), SEED, "deck") == [10, 11, 4, 0, 1, 6, 7, 8, 5, 3, 9, 2]
    assert shuffled(range(12), SEED, "events", 3) == [9, 1, 7, 5, 2, 10, 4, 11, 3, 8, 6, 0]


def test_anybody_can_check_a_shuffle_from_its_description():
    def place(index):
        return hashlib.blake2b(f"deck:2:{index}".encode(), key=SEED, digest_size=16).digest()

    assert shuffled(range(156), SEED, "deck", 2) == sorted(range(156), key=place)


def test_the_seed_the_purpose_and_the_counter_each_change_the_order():
    draws = [(SEED, "deck", 0), (bytes(32), "deck", 0), (SEED, "events", 0), (SEED, "deck", 1)]
    assert len({tuple(shuffled(range(30), *draw)) for draw in draws}) == 4


def test_every_order_is_about_as_likely():
    orders = Counter("".join(shuffled("abc", SEED, "deck", counter)) for counter in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_a_fingerprint_is_the_seeds_sha256():
    assert fingerprint(b"") == "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
