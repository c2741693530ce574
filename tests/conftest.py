"""What every test shares: the native host, repeatable Hypothesis runs, a built site and a wheel."""

import pytest
from hypothesis import HealthCheck, settings

from lembar.base.host import install_host
from lembar.hosts.native.host import NativeHost
from site_src.generator.settings import BuildSettings
from site_src.generator.site import build_site
from tests.support.packaging import built

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
# For a long search with new examples: pytest --hypothesis-profile=thorough
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=20_000
)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def _native_host():
    install_host(NativeHost())


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of a preview build. Tests must not change it."""
    folder = tmp_path_factory.mktemp("site")
    build_site(folder, BuildSettings())
    return folder


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    return built("wheel", tmp_path_factory.mktemp("wheel"))
