"""Problems as a program is told them."""

from lembar.base.errors import LembarError, PasswordNeeded, TooLarge
from lembar.base.messages import _
from lembar.framework.failures import as_lembar_error, is_disk_full
from lembar.hosts.native.files import no_temporary_space


def as_native_error(error: Exception, password: str | None) -> LembarError:
    """The library's remedies are the page's. Some are others here."""
    problem = as_lembar_error(error)
    native: LembarError
    if isinstance(problem.__cause__, MemoryError):
        native = TooLarge(_("There is not enough memory for this. Try fewer files or pages."))
    elif is_disk_full(problem.__cause__):
        native = no_temporary_space()
    elif isinstance(problem, PasswordNeeded) and not password:
        native = PasswordNeeded(
            _("It needs a password. Give it in LEMBAR_PASSWORD, or in Python as password=.")
        )
    else:
        return problem
    native.option, native.__cause__ = problem.option, problem.__cause__
    return native


def killed_worker() -> LembarError:
    message = _(
        "A worker process was killed before this file was done, most often for lack of memory. "
        "Try the file again by itself, or with fewer workers."
    )
    return LembarError("worker_killed", message)
