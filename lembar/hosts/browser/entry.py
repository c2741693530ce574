"""Where the browser's worker enters Python."""

import gc
import importlib
import inspect
import logging
import sys
import warnings
from pathlib import Path
from typing import Any

import msgspec

from lembar.base.files import InputFile
from lembar.base.host import install_host
from lembar.base.messages import use_translations
from lembar.base.services import call_service_now
from lembar.framework.failures import as_lembar_error
from lembar.framework.garbage import collect_rarely
from lembar.hosts.browser import operations  # noqa: F401 (loaded while the person chooses files)
from lembar.hosts.browser.forgetting import forget_documents  # noqa: F401 (the worker calls it)
from lembar.hosts.browser.host import BrowserHost, to_browser
from lembar.hosts.browser.shipped import ShippedService

_ALLOCATIONS_WORTH_TIDYING = 10_000
_LIBRARIES = Path(__file__).parents[3]


class _Request(msgspec.Struct):
    module: str
    function: str
    files: list[InputFile]
    arguments: dict[str, Any]
    translations: dict[str, str | list[str]] | None = None


class _DownloadOnImport:
    """Unpacks a library just before the usual finders look for it."""

    def __init__(self, modules: set[str]) -> None:
        self._modules = modules

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._modules:
            call_service_now(ShippedService.unpack_library, module=name)
            sys.path_importer_cache.clear()
            # A package of the standard library lies in a zip, and its rarer modules do not.
            folder = str(_LIBRARIES.joinpath(*name.split(".")[:-1]))
            if isinstance(path, list) and folder not in path:
                path.append(folder)


def start(worker: Any) -> None:
    # Libraries quote documents in their warnings, and agents can read the console.
    logging.disable()
    warnings.simplefilter("ignore")
    install_host(BrowserHost(worker))
    sys.meta_path.insert(0, _DownloadOnImport(set(worker.lazyModules)))
    gc.freeze()
    collect_rarely()


def tidy() -> None:
    """For after an answer has been sent, so that the next job does not stop to do it."""
    if gc.get_count()[0] > _ALLOCATIONS_WORTH_TIDYING:
        gc.collect()


async def handle(request_json: str) -> Any:
    try:
        request = msgspec.json.decode(request_json, type=_Request)
        if request.translations is not None:
            use_translations(request.translations)
        function = getattr(importlib.import_module(request.module), request.function)
        value = function(request.files, **request.arguments)
        return to_browser({"value": await value if inspect.isawaitable(value) else value})
    except Exception as error:
        exhausted = isinstance(error, MemoryError)
        if exhausted:
            error.__traceback__ = None  # Frees the job's objects, to make room for the answer.
            gc.collect()
        return to_browser({"problem": as_lembar_error(error).as_data(), "exhausted": exhausted})
