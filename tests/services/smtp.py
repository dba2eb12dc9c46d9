"""A real SMTP server on loopback that keeps what it receives, and refuses when told to."""

import asyncio
import email
import email.policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.services.environment import free_port, wait_until


class SmtpServer:
    """`login` is a name and password to insist on. Other options, such as `tls_context`, are aiosmtpd's."""

    def __init__(self, login=None, **options):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.login, self.options = login, options
        self.delay = 0
        """Seconds between taking a message and saying so."""
        self.messages = []
        self.on_message = lambda message: None
        self.refused = []
        self._next_replies = []
        self._recipient_replies = {}
        self._controller = None

    def start(self):
        options = {"server_hostname": "localhost", "ready_timeout": 60, **self.options}
        if self.login:
            options["authenticator"] = self._check_login
        self._controller = Controller(self, "127.0.0.1", self.port, **options)
        self._controller.start()

    def stop(self):
        """Close the port. `start` opens the same one again, and the messages are kept."""
        if self._controller:
            self._controller.stop()
            self._controller = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def refuse_next(self, reply="451 Try again later", times=1):
        """Answer the next messages with this reply, after reading them into `refused`."""
        self._next_replies += [reply] * times

    def refuse_recipient(self, address, reply="550 No such user"):
        """Answer this recipient with this reply from now on; None accepts them again."""
        self._recipient_replies[address] = reply

    def to(self, address):
        return [message for message in self.messages if address in message.recipients]

    def wait_for(self, count=1, to=None, seconds=60):
        def arrived():
            found = self.to(to) if to else list(self.messages)
            return found if len(found) >= count else None

        return wait_until(arrived, f"{count} messages to {to or 'anybody'}", seconds)

    def _check_login(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login.decode(), given.password.decode()) == self.login, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.login and not session.authenticated:
            return "550 SMTP AUTH is required for message submission on port 587"
        if reply := self._recipient_replies.get(address):
            return reply
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.greeted_by = session.host_name
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        message.recipients, message.raw = list(envelope.rcpt_tos), envelope.content
        if self._next_replies:
            self.refused.append(message)
            return self._next_replies.pop(0)
        self.messages.append(message)
        self.on_message(message)
        await asyncio.sleep(self.delay)
        return "250 OK"
