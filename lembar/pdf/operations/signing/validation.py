"""Checks every signature of a document: ISO 32000, 12.8."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from lembar.base.errors import DamagedFile, TooLarge
from lembar.base.messages import _
from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import area
from lembar.pdf.document.metadata.dates import read_date
from lembar.pdf.document.revisions.changes import Changes
from lembar.pdf.document.revisions.history import RevisionHistory
from lembar.pdf.document.signatures import SignatureKey, SignedField, signed_fields
from lembar.pdf.operations.signing.certificates import Certificate, name_of, trust_in
from lembar.pdf.operations.signing.cms_container import CmsContainer
from lembar.pdf.operations.signing.schemes import MALFORMED, UnsupportedError
from lembar.pdf.operations.signing.verdict import Integrity, SignatureVerdict
from lembar.pdf.syntax.byte_source import ByteSource, ByteSpan
from lembar.pdf.syntax.objects import as_array, as_name, as_text, resolve
from lembar.pdf.syntax.parser import parse_hex

MOST_SIGNATURES = 100
_ROOM_FOR_SIGNATURES = 60_000
"""In square points, an eighth of a sheet. New boxes that take more of a page can add clauses."""
_FORMATS = ("/adbe.pkcs7.detached", "/adbe.pkcs7.sha1", "/ETSI.CAdES.detached", "/ETSI.RFC3161")
_HEX_STRING = re.compile(rb"<[0-9A-Fa-f\s]*>")
_ENDING = re.compile(rb"%%EOF[\0\s]*\Z")
_ENDING_BYTES = 1024
"""As far from the end of a file as viewers look for `%%EOF`."""


async def check_signatures_of(
    document: Document, history: RevisionHistory, trusted: Sequence[Certificate] = ()
) -> list[SignatureVerdict]:
    """Oldest first."""
    signed = signed_fields(document.catalog, annotations_of(document))
    if len(signed) > MOST_SIGNATURES:
        message = _("At most {limit} signatures in a file can be checked.", limit=MOST_SIGNATURES)
        raise TooLarge(message)
    later: dict[SignatureKey, Integrity] = {}
    verdicts = []
    for it in sorted(signed, key=lambda it: it.signed_size)[::-1]:
        verdicts.append(await check_signature(it, history, trusted, later))
        later[it.seal] = verdicts[-1].integrity
    return verdicts[::-1]


async def check_signature(
    signed: SignedField,
    history: RevisionHistory,
    trusted: Sequence[Certificate],
    later: Mapping[SignatureKey, Integrity],
) -> SignatureVerdict:
    """`later` has the integrity of each later signature."""
    verdict = SignatureVerdict(signed.is_timestamp, signed_size=signed.signed_size)
    if as_name(signed.value.get("/SubFilter")) not in _FORMATS:
        return verdict
    try:
        container = CmsContainer(signed.contents)
        _name_signer(verdict, container)
        integrity = await _integrity(signed, container, history.source)
        verdict.is_weak = integrity == "intact" and container.is_weak
    except (UnsupportedError, *MALFORMED):
        return verdict
    verdict.integrity = integrity
    if integrity == "intact":
        _judge_changes(verdict, signed, history, later)
        with suppress(UnsupportedError, *MALFORMED):
            await _judge_signer(verdict, container, trusted)
    return verdict


def _name_signer(verdict: SignatureVerdict, container: CmsContainer) -> None:
    if signer := container.signer:
        verdict.signer, verdict.issuer = name_of(signer.subject), name_of(signer.issuer)
        verdict.fingerprint = signer.sha256_fingerprint


async def _integrity(signed: SignedField, container: CmsContainer, source: ByteSource) -> Integrity:
    bounds = [resolve(it) for it in as_array(signed.value.get("/ByteRange"))]
    if len(bounds) != 4 or not all(type(it) is int and it >= 0 for it in bounds):
        return "partial"
    start, gap_start, gap_end, rest = bounds
    if start + gap_start >= gap_end or gap_end + rest > source.size:
        return "broken"

    def chunks() -> Iterator[bytes]:
        yield from ByteSpan(source, start, gap_start).chunks()
        yield from ByteSpan(source, gap_end, rest).chunks()

    if container.is_timestamp != signed.is_timestamp or not await container.holds_for(chunks):
        return "broken"
    # Only the signature's own value may be left out, and what is signed must be a whole file.
    gap = source.read(gap_start, gap_end - gap_start)
    is_own = _HEX_STRING.fullmatch(gap) and parse_hex(gap) == signed.contents
    ending = source.read(max(gap_end, gap_end + rest - _ENDING_BYTES), min(rest, _ENDING_BYTES))
    return "intact" if start == 0 and is_own and _ENDING.search(ending) else "partial"


def _judge_changes(
    verdict: SignatureVerdict,
    signed: SignedField,
    history: RevisionHistory,
    later: Mapping[SignatureKey, Integrity],
) -> None:
    """What the signature permits is read from the signed bytes, which no update can alter."""
    if revision := history.revision(verdict.signed_size):
        candidates = signed_fields(revision.catalog, revision.fields.values())
        own = [it for it in candidates if it.contents == signed.contents]
        if not own:
            verdict.integrity = "partial"
            return
        signed = own[0]
    changes = history.changes_since(verdict.signed_size)
    standings = {later.get(it, "broken") for it in changes.signatures}
    changes.note("false_signature", standings & {"broken", "partial"})
    changes.note("unknown", "not_checked" in standings)
    _judge_overlays(verdict, changes, history)
    verdict.changes, verdict.certification = changes.kinds, signed.certification
    judged = Changes(changes.kinds - {"unknown"}, changes.fields)
    verdict.are_changes_permitted = judged.are_permitted_by(signed)
    verdict.reason = as_text(signed.value.get("/Reason"))
    verdict.time = read_date(as_text(signed.value.get("/M")))


def _judge_overlays(verdict: SignatureVerdict, changes: Changes, history: RevisionHistory) -> None:
    if not changes.overlays:
        return
    from lembar.pdf.operations.signing.overlays import covered_pages

    taken: defaultdict[int, float] = defaultdict(float)
    for overlay in changes.overlays:
        if overlay.kind == "signature_box":
            taken[overlay.page] += area(overlay.rectangle)
    changes.note("comments", max(taken.values(), default=0) > _ROOM_FOR_SIGNATURES)
    try:
        verdict.covered_pages = covered_pages(history, verdict.signed_size, changes.overlays)
    except (DamagedFile, TooLarge):
        changes.note("unknown")


async def _judge_signer(
    verdict: SignatureVerdict, container: CmsContainer, trusted: Sequence[Certificate]
) -> None:
    """As of now, unless a trusted authority vouches for an earlier time: a signer can backdate."""
    moment = datetime.now(UTC)
    verdict.time = container.time or verdict.time
    with suppress(UnsupportedError, *MALFORMED):
        stamp = container if container.is_timestamp else await container.timestamp()
        if stamp and stamp.time and not stamp.is_weak:
            trust = await trust_in(
                stamp.signer, stamp.certificates, trusted, moment, is_for_time=True
            )
            if trust == "trusted":
                verdict.time, verdict.is_time_proved, moment = stamp.time, True, stamp.time
    if not verdict.is_weak:
        verdict.trust = await trust_in(
            container.signer,
            container.certificates,
            trusted,
            moment,
            is_for_time=container.is_timestamp,
        )
