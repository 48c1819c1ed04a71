"""A real SMTP server on this machine, which a test can make refuse or hang."""

import asyncio
import email
import email.policy
import re

from aiosmtpd.controller import Controller

from tests.support.processes import free_port, wait_until


def link_in(message):
    return re.search(r"https?://[^/\s]+/\S+", text_of(message))[0]


def code_in(message):
    return re.search(r"^\d{4} \d{4}\b", text_of(message), re.MULTILINE)[0]


def text_of(message):
    """Of a message as it arrived, or as Django's test outbox has it."""
    return message.body if hasattr(message, "body") else message.get_body(["plain"]).get_content()


class MailServer:
    """`mood` is "works", "refuses" (everything, for now) or "hangs" (until the mood changes).

    `replies` has the answer to RCPT for some addresses. With `hangs_after_data`, a message is kept
    and never acknowledged.
    """

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.reset()

    def reset(self):
        self.mood, self.replies, self.hangs_after_data = "works", {}, False
        self.envelopes, self.calls = [], 0

    def __enter__(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60)
        self._controller.start()
        return self

    def __exit__(self, *_):
        self.mood, self.hangs_after_data = "works", False
        self._controller.stop()

    def mail(self, to):
        return [
            email.message_from_bytes(each.content, policy=email.policy.default)
            for each in self.envelopes
            if each.rcpt_tos == [to]
        ]

    def wait_for(self, to, number=1):
        """That message to an address, counting from 1."""
        return wait_until(lambda: self.mail(to)[number - 1 :], f"mail to {to}", 120)[0]

    async def handle_EHLO(self, server, session, envelope, hostname, responses):  # noqa: N802
        self.calls += 1
        while self.mood == "hangs":
            await asyncio.sleep(0.02)
        session.host_name = hostname
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if self.mood == "refuses":
            return "451 Not now"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address not in self.replies:
            envelope.rcpt_tos.append(address)
        return self.replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.envelopes.append(envelope)
        while self.hangs_after_data:
            await asyncio.sleep(0.02)
        return "250 OK"
