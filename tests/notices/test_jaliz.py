"""The mail that only Jaliz has: offers, event cards and standing orders."""

from games.bots.jaliz import following
from games.bots.jaliz.orders import STOPPED, Orders
from games.models import Notice, Seat
from games.notices import inbox
from games.rules.jaliz.actions import CallForOffers, MakeOffer
from games.rules.jaliz.fields import Placement
from games.tables import moves
from games.tables.history import replay
from games.tables.locked_table import read_orders
from tests import make
from tests.browser.pages import plain
from tests.notices.turns import read
from tests.rules.jaliz.build import playing, terms


def test_a_call_for_offers_is_mailed_with_its_window_but_not_to_a_player_whose_order_answered(post):
    table = make.running("jaliz", 3, window_minutes=360)
    make.play_until(table, lambda table: table.read_state().market is not None)
    [seller] = make.waiting(table)
    Notice.objects.all().delete()
    Seat.objects.update(present_at=None)
    asked, passer = [user for user in make.users(table) if user != seller.user]
    moves.set_orders(table.pk, passer, lambda game, orders, view: type(orders)(pass_calls=True))
    make.act(table, seller.user, CallForOffers(table.read_state().market.id))
    [sent] = post()
    assert sent.recipients == [asked.email]
    assert read(sent).startswith("[Offers wanted]") and "15:00 (Universal time). If you do nothing" in read(sent)


def test_mail_about_an_offer_gives_its_terms_to_either_side(post):
    table = make.seated(playing(3, market="melon bean").state)
    seller, buyer, _other = make.users(table)
    make.act(table, seller, CallForOffers(1, (terms("melon", "2 pea", to=1),), asked_only=True))
    assert "offers you 1 melon for 2 peas." in plain(read(post(buyer, minutes=10)[-1]))
    make.act(table, buyer, MakeOffer(1, ("melon",), (Placement("melon", 0),), ("carrot",), replaces=1))
    assert "offers 1 carrot for 1 melon." in plain(read(post(seller, minutes=10)[-1]))


def test_an_event_card_calls_each_player_who_has_a_choice(post):
    table = make.running("jaliz", 3, options={"advanced": True})
    make.play_until(
        table, lambda table: any(make.prompts(table)[s.number].notice == "event" for s in make.waiting(table))
    )
    called = {sent.recipients[0] for sent in post(minutes=10) if "[An event needs you]" in read(sent)}
    assert called == {seat.user.email for seat in make.waiting(table)}


def test_an_order_that_fires_is_told_on_the_site_and_travels_with_the_next_mail(post):
    table = make.running("jaliz", 3)
    moves.set_orders(table.pk, make.users(table)[2], lambda game, orders, view: orders.wanting("bean", 9))
    make.play_until(table, lambda table: Notice.objects.filter(kind="order").exists())
    owner = Notice.objects.filter(kind="order").first().user
    said = next(plain(item.sentences[0]) for item in inbox.latest(owner) if item.kind == "order")
    make.play_until(table, lambda table: owner in [seat.user for seat in make.waiting(table)])
    [sent] = post(owner, minutes=10)
    assert said in read(sent)


def test_an_order_that_raises_stops_and_its_owner_is_told_while_the_move_stands(post, monkeypatch):
    table = make.running("jaliz", 3)
    [seller] = make.waiting(table)
    owner, other = (seat for seat in make.seats(table) if seat != seller)
    follow = following.follow

    def fail_for_one_seat(orders, view, happenings):
        if view.seat == owner.number:
            raise ZeroDivisionError
        return follow(orders, view, happenings)

    monkeypatch.setattr(following, "follow", fail_for_one_seat)
    make.step(table)
    assert make.fresh(table).read_state().market.seller == seller.number and replay.matches_snapshot(table)
    orders = {seat.number: read_orders(table, seat) for seat in make.seats(table)}
    assert (orders[owner.number], orders[other.number]) == (STOPPED, Orders())
    [said] = [" ".join(item.sentences) for item in inbox.latest(owner.user) if item.kind == "order"]
    assert "standing orders" in said and "stopped" in said
