"""The host of native tests. Each module in `services` is the twin of a browser service."""

import importlib
import inspect

from tools.core.host import ServiceError
from tools.core.outcomes import Problem


class NativeHost:
    def __init__(self):
        self.progress = []

    def asset(self, path):
        from site_src.generator.packs import asset_path

        return asset_path(path).read_bytes()

    async def call(self, function, *arguments):
        value = self.call_now(function, *arguments)
        return await value if inspect.isawaitable(value) else value

    def call_now(self, function, *arguments):
        service, name = function.split(".")
        twin = getattr(importlib.import_module(f"tests.support.services.{service}"), name)
        try:
            return twin(*arguments)
        except Problem:
            raise
        except Exception as error:
            raise ServiceError(str(error)) from error

    def report_progress(self, done, total):
        self.progress.append((done, total))
