"""Output intents and ICC profiles for every colour: ISO 19005-2, 6.2.3 and 6.2.4."""

from typing import Any

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.graph import containers
from lembar.pdf.graphics import icc_profiles
from lembar.pdf.operations.pdfa.content import ContentSurvey
from lembar.pdf.operations.pdfa.objects import PRINT_SETTINGS_REMOVED
from lembar.pdf.operations.pdfa.spot_colours import conform_spot_colours
from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    Name,
    as_dict,
    as_int,
    as_name,
    dicts_in,
    ensure_dict,
    put,
    resolve,
)

_DEVICE_SPACES = {1: Name.DeviceGray, 3: Name.DeviceRGB, 4: Name.DeviceCMYK}
COLOURS_ASSUMED = Notice(
    "colours_assumed",
    _("Some colours had no usable profile, so a common one was assumed. They may shift slightly."),
)


def conform_colours(document: Document, survey: ContentSurvey) -> None:
    intent = _conform_output_intents(document)
    everything = [container for _key, container in containers(document)]
    spaces = [it for it in everything if isinstance(it, Array) and len(it) > 1]
    conform_spot_colours(document, spaces)
    has_cmyk_profile = _drop_invalid_profiles(document, spaces, everything)
    named = survey.device_spaces | {
        member
        for container in everything
        for member in map(resolve, _members(container))
        if type(member) is Name
    }
    defaults: dict[str, object] = {}
    if "/DeviceRGB" in named and intent != b"RGB ":
        defaults["/DefaultRGB"] = icc_profiles.default_space(document, 3)
    if "/DeviceCMYK" in named and intent != b"CMYK":
        defaults["/DefaultCMYK"] = icc_profiles.default_space(document, 4)
        document.notify(COLOURS_ASSUMED)
    for content in survey.contents if defaults else ():
        listed = ensure_dict(as_dict(content.holder["/Resources"]), "/ColorSpace")
        kept = {key for key in defaults if isinstance(resolve(listed.get(key)), Array)}
        put(listed, {key: space for key, space in defaults.items() if key not in kept})
    if has_cmyk_profile or "/DefaultCMYK" in defaults:
        _reset_overprint_mode(document, everything)


def _members(container: Any) -> Any:
    return container.values() if isinstance(container, dict) else container


def _conform_output_intents(document: Document) -> bytes:
    """The file's own profile stays if it is fit, as its device colours were meant for it."""
    intents = dicts_in(document.catalog.get("/OutputIntents"))
    intents.sort(key=lambda intent: intent.get("/S") != "/GTS_PDFA1")
    for intent in intents:
        space = icc_profiles.space_of(intent.get("/DestOutputProfile"), icc_profiles.OUTPUT_CLASSES)
        if space and space != b"Lab ":
            entries = {**intent, "/DestOutputProfileRef": None}
            break
    else:
        space, profile = b"RGB ", document.add_stream(icc_profiles.srgb_profile(), {"/N": 3})
        entries = {
            "/OutputConditionIdentifier": icc_profiles.SRGB_NAME,
            "/DestOutputProfile": profile,
        }
    entries |= {"/Type": Name.OutputIntent, "/S": Name.GTS_PDFA1}
    put(document.catalog, {"/OutputIntents": [entries]})
    for page in document.pages:
        put(page, {"/OutputIntents": None})
    return space


def _drop_invalid_profiles(document: Document, spaces: list[Array], everything: list[Any]) -> bool:
    """Says whether any CMYK profile stays."""
    found: dict[int, bytes | None] = {}
    successors: dict[int, Name] = {}
    for space in (it for it in spaces if as_name(it[0]) == "/ICCBased"):
        profile = as_dict(space[1])
        if id(profile) not in found:
            found[id(profile)] = icc_profiles.space_of(profile, icc_profiles.INPUT_CLASSES)
        if found[id(profile)] is None:
            successors[id(space)] = _DEVICE_SPACES.get(as_int(profile.get("/N")), Name.DeviceRGB)
            document.notify(COLOURS_ASSUMED)
    for container in everything if successors else ():
        places = container.items() if isinstance(container, dict) else enumerate(container)
        for at, member in list(places):
            container[at] = successors.get(id(resolve(member)), member)
    return b"CMYK" in found.values()


def _reset_overprint_mode(document: Document, everything: list[Any]) -> None:
    """6.2.4.2: with a CMYK profile, an ink that is at zero must still knock out."""
    states = [it for it in everything if isinstance(it, Dictionary)]
    if any(resolve(it.get(key)) is True for it in states for key in ("/OP", "/op")):
        for state in states:
            if as_int(state.get("/OPM")) == 1:
                state["/OPM"] = 0
                document.notify(PRINT_SETTINGS_REMOVED)
