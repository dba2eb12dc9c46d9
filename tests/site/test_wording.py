from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.template import Context, Template
from django.utils import timezone, translation

from jaliz_site import wording
from jaliz_site.forms import NumberField

NOWRUZ = datetime(2026, 3, 21, 11, 0, tzinfo=UTC)


def render(source, **context):
    return Template("{% load wording %}" + source).render(Context(context))


def test_a_name_cannot_leave_its_isolate():
    assert wording.name("a\u2069\u202eb\nc") == "\u2068ab c\u2069"
    assert wording.chat_line("a\u2069\u202eb\nc") == "\u2066ab c\u2069"


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("@Bob سلام، نوبت توست!", "\u2067"),
        ("@Mary Jane سلام", "\u2067"),
        ("OK هيا نلعب", "\u2067"),
        ("@شیرین your turn!", "\u2066"),
        ("«جالیز» is fun", "\u2066"),
        ("@شیرین 12 :)", "\u2068"),
    ],
)
def test_a_chat_line_runs_the_way_of_its_words_and_not_of_a_name_at_its_start(typed, start):
    assert wording.chat_line(typed) == f"{start}{typed}\u2069"


def test_markup_in_names_and_lists_stays_text():
    html = render("{{ who|name }} {{ all|names }} {{ all|listed:'or' }}", who="<b>", all=["<i>", "<u>"])
    assert "<" not in html
    assert html.endswith("&lt;i&gt; or &lt;u&gt;")


@pytest.mark.parametrize(
    ("language", "value", "text"),
    [
        ("en", 12, "12"),
        ("en", -3, "−3"),
        ("fa", 120, "۱۲۰"),
        ("fa", -3, "\u2066−۳\u2069"),
        ("ar", -3, "\u2066−3\u2069"),
    ],
)
def test_numbers_are_in_the_readers_digits_with_the_sign_on_the_left(language, value, text):
    with translation.override(language):
        assert wording.number(value) == text


def test_zero_is_a_number_and_nothing_is_not():
    assert render("[{{ 0|number }}][{{ 0|signed }}][{{ 2|signed }}][{{ missing|number }}]") == "[0][0][+2][]"


@pytest.mark.parametrize(
    ("items", "style", "said"),
    [
        (["هویج"], "standard", "هویج"),
        (["هویج", "پیاز"], "standard", "هویج و پیاز"),
        (["هویج", "پیاز", "شلغم", "لوبیا"], "standard", "هویج، پیاز، شلغم و لوبیا"),
        (["هویج", "پیاز", "شلغم"], "or", "هویج، پیاز یا شلغم"),
    ],
)
def test_a_persian_list_has_no_comma_before_its_last_item(items, style, said):
    with translation.override("fa"):
        assert wording.listed(items, style).replace("\u200f", "") == said


@time_machine.travel(NOWRUZ, tick=False)
def test_a_time_to_come_is_said_as_persian_speakers_say_it():
    with translation.override("fa"):
        assert wording.relative(NOWRUZ + timedelta(hours=5)) == "۵ ساعت دیگر"


@time_machine.travel(NOWRUZ)
def test_a_moment_is_on_the_readers_clock_and_calendar():
    assert wording.moment(NOWRUZ) == "Sat 21 Mar, 11:00"
    with translation.override("fa"), timezone.override(ZoneInfo("Asia/Tehran")):
        assert wording.moment(NOWRUZ) == "شنبه ۱ فروردین، ۱۴:۳۰"
        assert wording.day(NOWRUZ - timedelta(days=1)) == "۲۹ اسفند ۱۴۰۴"


@time_machine.travel(NOWRUZ)
def test_a_distant_moment_has_its_year():
    assert wording.moment(NOWRUZ - timedelta(days=365)) == "21 March 2025, 11:00"


@pytest.mark.parametrize(
    ("minutes", "text"),
    [(0, "1 minute"), (60, "1 hour"), (90, "90 minutes"), (1440, "1 day"), (2190, "36 hours"), (10080, "7 days")],
)
def test_a_span_has_one_unit(minutes, text):
    assert wording.span(timedelta(minutes=minutes)) == text


@time_machine.travel(NOWRUZ, tick=False)
def test_relative_times_have_a_direction_and_the_languages_plurals():
    assert wording.relative(NOWRUZ + timedelta(hours=5)) == "in 5 hours"
    assert wording.relative(NOWRUZ - timedelta(days=3)) == "3 days ago"
    with translation.override("ar"):
        assert wording.span(timedelta(days=2)) == "يومان"


@pytest.mark.parametrize("typed", ["42", " ۴۲ ", "٤٢", "\u200f4۲"])
def test_a_number_field_takes_any_digits(typed):
    assert NumberField().clean(typed) == 42


@pytest.mark.parametrize("typed", ["", "x", "4\x002", "9" * 5000, "۱۰۱", "−۱", "1.5"])
def test_a_number_field_refuses_the_rest(typed):
    with pytest.raises(ValidationError):
        NumberField(min_value=0, max_value=100).clean(typed)
