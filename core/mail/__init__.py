"""Mail goes through an outbox in the database, so that no request waits for a mail server.

`queue_mail` stores a message in the caller's transaction. A job hands it over, and tries again
until the server takes it, refuses it for good, or the message expires.
"""

from core.mail.outbox import Delivery, delivery, queue_mail, withdraw_mail

__all__ = ["Delivery", "delivery", "queue_mail", "withdraw_mail"]
