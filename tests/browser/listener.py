import re

from playwright.sync_api import expect

from tests.browser.pages import plain


def opened(page):
    """The page once it has announced the turn on which it opened, so that a new listener does not hear that twice."""
    expect(page.get_by_role("log")).not_to_be_empty()
    return page


class Listener:
    """A player who has only a keyboard, the announcements, and the name of whatever has the focus."""

    def __init__(self, page):
        self.page, self.heard = page, []
        self._news = []
        page.expose_function("hear", lambda sentences: self._news.extend(plain(sentences).split("\n")))
        page.get_by_role("log").evaluate(
            """(region) => new MutationObserver((changes) => changes.forEach(
                 ({ addedNodes }) => addedNodes.forEach((node) => hear(node.textContent))
               )).observe(region, { childList: true })"""
        )

    def until(self, pattern):
        """The next announcement that matches."""
        for _ in range(1000):
            while self._news:
                self.heard.append(self._news.pop(0))
                if found := re.search(pattern, self.heard[-1]):
                    return found
            self.page.wait_for_timeout(20)
        raise AssertionError(f"Never heard {pattern!r}. The last: {self.heard[-5:]}")

    def press(self, key, pattern=None):
        self.page.keyboard.press(key)
        return self.until(pattern) if pattern else None

    def ask(self, key, pattern):
        """The whole answer to a key, from the sentence that matches."""
        return " ".join([self.press(key, pattern).string, *self._news])

    @property
    def focus(self):
        """The role and accessible name of the focused element."""
        focused = self.page.locator(":focus")
        if focused.evaluate("(element) => element.matches('summary')"):
            return "summary", plain(focused.inner_text())
        found = re.match(r"""- '?(\w+) "(.*?)"(?:'|:| \[|$)""", focused.aria_snapshot())
        return found[1], plain(found[2])
