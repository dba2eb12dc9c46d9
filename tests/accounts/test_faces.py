from django.contrib.staticfiles import finders
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.faces import COLOURS, PICTURES, Face, default_face, told_apart
from games.models.seat import BOT_FACES, BOT_NAMES
from tests import make


def test_default_faces_stay_as_they_are():
    assert [default_face(pk)[:2] for pk in (1, 23, 24, 1000)] == [
        ("dolphin", "red"),
        ("moon", "pink"),
        ("lion", "red"),
        ("squirrel", "red"),
    ]


def test_every_face_has_its_picture_and_no_person_can_look_like_a_bot():
    faces = [*(Face(picture, "teal") for picture in PICTURES), *BOT_FACES]
    assert all(finders.find(face.path) for face in faces)
    assert len({face.picture for face in faces}) == len(PICTURES) + len(BOT_NAMES)


some_faces = st.builds(Face, st.sampled_from(list(PICTURES)[:3]), st.sampled_from(list(COLOURS)[:3]))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(some_faces, st.sampled_from(["Ali", "amir", "Sara", "مینا"])), min_size=2, max_size=7))
def test_faces_at_one_table_differ_with_colour_and_without(players):
    faces, names = zip(*players, strict=True)
    seated = told_apart(faces, names)
    assert [face.picture for face in seated] == [face.picture for face in faces]
    assert len({(face.picture, face.colour) for face in seated}) == len(faces)
    assert len({(face.picture, face.tag) for face in seated}) == len(faces)


def test_a_player_picks_a_face_from_the_set_and_turns_their_dot_off(client, db):
    client.force_login(user := make.player())
    assert "Pick a picture" in client.post("/accounts/face/", {"picture": "../fox", "colour": "red"}).text
    page = client.post("/accounts/face/", {"picture": "rose", "colour": "blue"}, follow=True)
    user.refresh_from_db()
    assert (user.face, user.shows_presence) == (Face("rose", "blue"), False)
    assert "That is you now" in page.text
