"""Why a field cannot take an answer."""

from lembar.base.messages import Message


class InvalidFieldValue(Exception):
    def __init__(self, reason: Message) -> None:
        self.reason = reason
