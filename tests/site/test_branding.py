"""A build under another name, with fewer tools and languages."""

import json
import re

import pytest
from PIL import Image

from lembar.cli.arguments import parse_arguments
from site_src.generator.branding import Brand
from site_src.generator.command import settings_from
from site_src.generator.settings import BuildError
from site_src.generator.site import build_site


def settings(*flags):
    return settings_from(parse_arguments(["build", *map(str, flags)]))


def test_a_rebranded_and_trimmed_build(tmp_path):
    Image.new("RGB", (192, 192), "green").save(logo := tmp_path / "logo.png")
    flags = ["--name", "A&B <i>Docs", "--logo", logo, "--colour", "#0a6e4f", "--languages", "ID"]
    build_site(site := tmp_path / "site", settings(*flags, "--tools", "merge-pdf,secure"))

    catalogue = json.loads((site / "agents/webmcp.json").read_text())
    assert catalogue["name"] == "A&B <i>Docs"
    assert {tool["category"] for tool in catalogue["pdf_tools"][1:]} == {"secure"}
    assert (site / "id/merge-pdf").is_dir()
    assert not any(
        (site / name).exists() for name in ("split-pdf", "es", "favicon.svg", "social.png")
    )
    for route in ("", "id/", "merge-pdf/", "privacy/", "id/security/"):
        html = (site / route / "index.html").read_text()
        assert "A&amp;B &lt;i&gt;Docs" in html
        assert "<i>" not in html
        assert not re.search(r"Lembar\b(?! kerja)", html), route
        for link in re.findall(r'(?:href|src)="([^"#:]+)[#"]', html):
            assert (site / route / link).exists(), link
    assert "--accent:" in (styles := next(site.glob("assets/styles-*/site.css")).read_text())
    assert "#0a6e4f" in styles


def test_a_pale_colour_is_darkened_until_it_can_be_read():
    accent = re.search(r"--paper-accent:#(\w+)", Brand.read(None, None, "yellow").styles())[1]
    red, green, blue = bytes.fromhex(accent)
    assert red == green < 120
    assert blue == 0


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--name", " "], "--name"),
        (["--name", "{count}"], "--name"),
        (["--colour", "bluish"], "hex"),
        (["--logo", __file__], "SVG or a PNG"),
        (["--tools", "marge_pdf"], "merge_pdf"),
        (["--languages", "xx"], "pt-BR"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(tmp_path, flags, said):
    with pytest.raises(BuildError, match=said):
        build_site(tmp_path / "site", settings(*flags))
    assert not (tmp_path / "site").exists()
