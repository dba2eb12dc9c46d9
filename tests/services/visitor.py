"""Somebody with a browser that has no JavaScript: cookies, redirects and the page's own forms, over real HTTP."""

import urllib.error
import urllib.request
from collections import defaultdict
from dataclasses import dataclass, field
from email.message import Message
from html.parser import HTMLParser
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urljoin, urlsplit


@dataclass
class Form:
    action: str = ""
    posts: bool = False
    values: list = field(default_factory=list)
    names: set = field(default_factory=set)
    radios: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)
    """For each submit button, what pressing it adds."""


@dataclass
class Page:
    url: str
    status: int
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def forms(self):
        reader = _FormReader(self.url)
        reader.feed(self.text)
        return list(reader.forms.values())

    def form_with(self, name):
        found = [form for form in self.forms if name in form.names]
        assert found, f"{self.url} ({self.status}) has no form with a field named {name}"
        return found[0]


class _FormReader(HTMLParser):
    """Collects what each form would send if nothing were touched."""

    def __init__(self, url):
        super().__init__()
        self.url, self.forms, self.form, self.select = url, defaultdict(Form), None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.form = self.forms[given.get("id") or len(self.forms)]
            self.form.action = urljoin(self.url, given.get("action") or "")
            self.form.posts = given.get("method") == "post"
        form = self.forms[given["form"]] if "form" in given else self.form
        if form is not None and "disabled" not in given:
            self._add_control(form, tag, given)

    def _add_control(self, form, tag, given):
        name, kind, value = given.get("name"), given.get("type"), given.get("value") or ""
        if name:
            form.names.add(name)
        if kind == "radio":
            form.radios.setdefault(name, []).append(value)
        if tag == "button" and kind in (None, "submit"):
            form.buttons.append({name: value} if name else {})
        elif tag == "input" and name and "checked" in given:
            form.values.append((name, value or "on"))
        elif tag == "input" and name and kind not in ("checkbox", "radio", "submit"):
            form.values.append((name, value))
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in given or self.select not in dict(form.values)):
            form.values = [*(pair for pair in form.values if pair[0] != self.select), (self.select, value)]

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


class Visitor:
    def __init__(self, url, headers=None, tls=None, cookies=None):
        self.url, self.headers = url, headers or {}
        self._cookies = CookieJar() if cookies is None else cookies
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self._cookies),
            urllib.request.HTTPSHandler(context=tls),
        )

    def at(self, url, tls=None):
        """The same browser, at another port of the same host."""
        return Visitor(url, self.headers, tls, self._cookies)

    def get(self, path, headers=None):
        return self._open(path, None, headers or {})

    def submit(self, form, **changes):
        values = [pair for pair in form.values if pair[0] not in changes] + list(changes.items())
        if not form.posts:
            return self.get(f"{form.action.partition('?')[0]}?{urlencode(values, doseq=True)}")
        origin = f"{urlsplit(self.url).scheme}://{self.headers.get('Host') or urlsplit(self.url).netloc}"
        return self._open(form.action, urlencode(values, doseq=True).encode(), {"Origin": origin})

    def sign_in(self, name, password):
        return self.submit(self.get("/accounts/login/").form_with("password"), login=name, password=password)

    def _open(self, path, body, headers):
        request = urllib.request.Request(urljoin(self.url, path), body, self.headers | headers)
        try:
            response = self._opener.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return Page(response.url, response.status, response.headers, response.read())
