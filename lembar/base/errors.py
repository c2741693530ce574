"""What a job says besides its files: notices, and the problems that stop it.

A `message` reaches the person and the agent. A `detail` is for the person alone.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from lembar.base.messages import Message

Tone = Literal["success", "info", "warning", "danger"]


@dataclass(frozen=True)
class Notice:
    """Something that changed or was lost besides what was asked."""

    code: str
    message: Message
    detail: Message | None = None
    tone: Tone = "warning"
    """How the page shows it: a warning is a loss or a doubt, and good news is none."""
    headline: Message | None = None
    """For a verdict on the whole job: a few words that head the result."""

    def as_data(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "message": self.message.as_data(),
            "detail": self.detail and self.detail.as_data(),
            "tone": self.tone,
            "headline": self.headline and self.headline.as_data(),
        }


class LembarError(Exception):
    """Why a job made nothing. The message names the cause, then the remedy."""

    status: ClassVar[str] = "error"

    def __init__(self, code: str, message: Message, detail: Message | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.words = message
        self.detail = detail
        self.option: str | None = None
        self.file_id: str | None = None

    @property
    def message(self) -> str:
        """In English. `words` can be translated, and knows what an agent may read."""
        return str(self.words)

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can come back from another process, whatever its subclass's arguments."""
        return Exception.__new__, (type(self), *self.args), vars(self)

    def as_data(self) -> dict[str, Any]:
        said = Notice(self.code, self.words, self.detail).as_data()
        return {**said, "status": self.status, "option": self.option, "file": self.file_id}


class Refusal(LembarError):
    """The tool declines: trying again with the same file will not help."""

    status = "refused"


class InvalidInput(LembarError):
    def __init__(
        self, message: Message, detail: Message | None = None, *, option: str | None = None
    ) -> None:
        super().__init__("invalid_input", message, detail)
        self.option = option


class DamagedFile(LembarError):
    def __init__(self, message: Message, detail: Message | None = None) -> None:
        super().__init__("damaged_file", message, detail)


class TooLarge(Refusal):
    def __init__(self, message: Message) -> None:
        super().__init__("too_large", message)


class PasswordNeeded(LembarError):
    status = "needs_user"

    def __init__(self, message: Message) -> None:
        super().__init__("password_needed", message)
