"""Debian's WebKit and Firefox, each with the three commands that a turn needs."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager

import pytest
import websocket
from selenium import webdriver

_SHOWN = """(() => {
  const shown = [...document.querySelectorAll(%s)].find((each) => each.offsetWidth);
  shown.scrollIntoView({ block: "center" });
  return shown;
})()"""


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class WebKit:
    def __init__(self, driver):
        self.driver, self.goto = driver, driver.get

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, selector):
        self.evaluate(_SHOWN % json.dumps(selector)).click()


@contextmanager
def webkit():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with _running(command, stdout=subprocess.PIPE) as screen, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
        # Selenium then fetches and sends nothing.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(450, 800)
            yield WebKit(driver)


class Firefox:
    """A WebDriver BiDi client, since Debian has no geckodriver."""

    def __init__(self, address):
        self.socket = websocket.create_connection(f"{address}/session", suppress_origin=True, timeout=60)
        self._call("session.new", capabilities={})
        self.tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self.tab, viewport={"width": 360, "height": 640})

    def _call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def _run(self, expression):
        outcome = self._call("script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=False)
        assert outcome["type"] == "success", outcome
        return outcome["result"]

    def goto(self, address):
        self._call("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def evaluate(self, expression):
        return json.loads(self._run(f"JSON.stringify({expression})")["value"])

    def click(self, selector):
        origin = {"type": "element", "element": {"sharedId": self._run(_SHOWN % json.dumps(selector))["sharedId"]}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._call(
            "input.performActions", context=self.tab, actions=[{"type": "pointer", "id": "mouse", "actions": steps}]
        )


@contextmanager
def firefox():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["firefox-esr", "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        with _running(command, stderr=subprocess.PIPE, env=os.environ | {"HOME": profile}) as process:
            yield Firefox(next(line.split()[-1] for line in process.stderr if "BiDi listening" in line))
