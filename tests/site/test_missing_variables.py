import pytest
from django.template.loader import render_to_string

from accounts.faces import default_face


@pytest.mark.parametrize(
    ("template", "context", "missing"),
    [
        ("site/face.html", {"face": default_face(1)}, set()),
        ("tables/icon.html", {}, {"tables/icon.html: icon"}),
        ("site/face.html", {"face": object()}, {"site/face.html: face.is_bot", "site/face.html: face.url"}),
    ],
)
def test_a_missing_name_or_attribute_is_noticed_also_in_a_condition(missing_variables, template, context, missing):
    render_to_string(template, context)
    assert missing <= missing_variables
    assert bool(missing) == bool(missing_variables)
    missing_variables.clear()
