"""Fetches what the wheel leaves out into the cache, once."""

import logging
from pathlib import Path

from lembar.base.errors import LembarError
from lembar.base.messages import Message, Public, _
from lembar.hosts.native.cache import cached_folder, digest, is_cached
from lembar.hosts.native.registry import DownloadError, Package, download


def short_name(package: Package) -> str:
    """What `lembar fetch` calls it."""
    return package.name.rpartition("/")[2]


def is_fetched(package: Package) -> bool:
    return is_cached(*_cache_entry(package))


def cached_package(package: Package) -> Path:
    def fetch(folder: Path) -> None:
        # A warning reaches stderr even in a program that has not set up logging.
        logging.getLogger("lembar").warning(
            "Fetching %s %s from the npm registry, once.", package.name, package.version
        )
        download(package, folder)

    name = Public(short_name(package))
    try:
        return cached_folder(*_cache_entry(package), fetch)
    except DownloadError as error:
        raise _unavailable(
            _(
                "This needs {name}, which could not be fetched: {reason}. Run “lembar fetch "
                "{name}” where the npm registry, or the one that your .npmrc names, is in reach.",
                name=name,
                reason=Public(str(error)),
            )
        ) from error
    except OSError as error:
        raise _unavailable(
            _(
                "This needs {name}, which could not be kept in the cache: {reason}. Set "
                "XDG_CACHE_HOME to a folder that you can write to, or to one that “lembar fetch "
                "{name}” has filled.",
                name=name,
                reason=": ".join(str(it) for it in (error.filename, error.strerror) if it),
            )
        ) from error


def _cache_entry(package: Package) -> tuple[str, str]:
    return f"packages/{package.name}", digest(package.integrity, package.files_used)


def _unavailable(message: Message) -> LembarError:
    return LembarError("engine_unavailable", message)
