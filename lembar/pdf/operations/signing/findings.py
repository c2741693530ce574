"""Verdicts in words: notices that name no signer, and findings for the person."""

from collections.abc import Iterator, Sequence

import msgspec

from lembar.base.errors import Notice, Tone
from lembar.base.messages import Message, _
from lembar.pdf.document.signatures import COMMENTING, FORM_FILLING, NO_CHANGES, Change
from lembar.pdf.operations.signing.verdict import (
    Integrity,
    SignatureStatus,
    SignatureVerdict,
    Trust,
)

_LONGEST_QUOTE = 200

NO_SIGNATURES = _("This file has no digital signature. A picture of a signature is not one.")
LIMITS = _(
    "Revocation was not checked, as that needs the network. A signature shows which key signed "
    "which bytes, and not that the signer read them or is bound by them."
)
_STANDINGS: dict[SignatureStatus, tuple[Tone, Message]] = {
    "unchanged": ("success", _("Intact")),
    "added_to": ("warning", _("Intact, with permitted additions")),
    "covered": ("warning", _("Partly covered after signing")),
    "altered": ("danger", _("Changed after signing")),
    "broken": ("danger", _("Broken")),
    "not_checked": ("warning", _("Not checked")),
}
INTACT: set[SignatureStatus] = {"unchanged", "added_to"}
_INTEGRITY: dict[Integrity, tuple[Tone, Message]] = {
    "intact": ("success", _("The version that was signed is in this file, unaltered.")),
    "broken": ("danger", _("The signed bytes have been altered, or the signature is false.")),
    "partial": ("danger", _("The signature does not cover the whole of its version.")),
    "not_checked": ("warning", _("Not checked: it is damaged, or of a kind that is unknown here.")),
}
_CHANGES: dict[Change, Message] = {
    "other": _("Pages, their content or other parts of the document were changed."),
    "false_signature": _("Something was added that poses as a signature, but does not hold."),
    "unknown": _("Something was added that could not be checked."),
    "comments": _("Comments or other marks were added or changed. They can cover what was signed."),
    "values": _("Form fields were filled in or changed."),
    "signature": _("Another signature or signature field was added."),
    "signature_box": _(
        "A new signature box was put on a page. This signature does not vouch for what it shows."
    ),
    "validation_data": _("A timestamp or data for checking signatures was added."),
}
_TRUST: dict[Trust, Message] = {
    "trusted": _("Its certificate leads to one that you trust. Revocation was not checked."),
    "unknown": _("Not verified: anyone can make a certificate in this name."),
    "out_of_date": _("Not verified: a certificate in its chain has expired or is not valid yet."),
    "not_for_signing": _("Not verified: its certificate is not meant for this use."),
}
_CERTIFICATIONS = {
    NO_CHANGES: _("No changes are permitted."),
    FORM_FILLING: _("Filling in forms and signing are permitted."),
    COMMENTING: _("Filling in forms, signing and comments are permitted."),
}


class SignatureFinding(msgspec.Struct):
    label: str
    text: str
    tone: Tone


class SignatureSummary(msgspec.Struct):
    title: str
    standing: str
    tone: Tone
    is_verified: bool
    findings: list[SignatureFinding]


class SignatureReport(msgspec.Struct):
    """One file's signatures, in the page's language."""

    file: str
    signatures: list[SignatureSummary]


def summary_of(verdict: SignatureVerdict, number: int) -> SignatureSummary:
    title = _("Signature {number}", number=number)
    if verdict.is_timestamp:
        title = _("Timestamp {number}", number=number)
    tone, standing = _STANDINGS[verdict.standing]
    findings = [
        SignatureFinding(label.translated(), _words(said), its_tone)
        for label, its_tone, said in _findings(verdict)
    ]
    is_verified = verdict.trust == "trusted"
    return SignatureSummary(title.translated(), standing.translated(), tone, is_verified, findings)


def notices_of(verdicts: Sequence[SignatureVerdict]) -> Iterator[Notice]:
    standings = {verdict.standing for verdict in verdicts}
    if not verdicts:
        yield Notice(
            "no_signatures", NO_SIGNATURES, tone="info", headline=_("No digital signature")
        )
    elif standings <= INTACT:
        message = _("Every signature is intact. Revocation was not checked.")
        yield Notice("signatures_intact", message, tone="success", headline=_("Signature intact"))
    if "broken" in standings:
        message = _("A signature is broken: it does not match the file. Do not rely on it.")
        yield Notice("signature_broken", message, tone="danger", headline=_("Signature broken"))
    yield from _notices_of_changes(verdicts, standings)
    if "not_checked" in standings:
        message = _("A signature could not be fully checked here. Do not take it to be intact.")
        yield Notice("signature_not_checked", message, headline=_("Signature not fully checked"))
    if any(verdict.is_weak for verdict in verdicts):
        message = _("A signature uses SHA-1 or a short key, which can be forged.")
        yield Notice("signature_weak", message, headline=_("Weak signature"))
    if any(verdict.trust != "trusted" for verdict in verdicts):
        message = _(
            "Who signed is not verified. To verify it, add the signer’s certificate or its "
            "issuer’s as trusted, from a source that you trust."
        )
        yield Notice("signer_not_verified", message)


def _notices_of_changes(
    verdicts: Sequence[SignatureVerdict], standings: set[SignatureStatus]
) -> Iterator[Notice]:
    is_unclear = any("unknown" in verdict.changes for verdict in verdicts)
    if is_unclear or standings & {"added_to", "covered", "altered"}:
        message = _("The file was changed after it was signed.")
        yield Notice("changed_after_signing", message, headline=_("Changed after signing"))
    if "altered" in standings:
        message = _("A signature does not permit the change. Do not rely on what the file shows.")
        yield Notice(
            "change_forbidden", message, tone="danger", headline=_("Changed against the signature")
        )
    elif "added_to" in standings and standings <= INTACT:
        message = _("The changes are permitted: form values or comments, which are not signed.")
        yield Notice("change_permitted", message, tone="info")
    if pages := sorted({page for verdict in verdicts for page in verdict.covered_pages}):
        message = _(
            "A later signature box, comment or value lies over what was signed, and can hide or "
            "alter it. Compare the file with the one that was signed."
        )
        yield Notice(
            "signed_content_covered",
            message,
            _covered(pages),
            headline=_("Signed content is covered"),
        )


def _covered(pages: Sequence[int]) -> Message:
    return _("Signed content is covered on these pages: {pages}.", pages=", ".join(map(str, pages)))


def _findings(verdict: SignatureVerdict) -> Iterator[tuple[Message, Tone, Sequence[Message | str]]]:
    tone, integrity = _INTEGRITY[verdict.integrity]
    yield _("Integrity"), tone, [integrity]
    if verdict.is_weak:
        yield _("Strength"), "warning", [_("It uses SHA-1 or a short key, which can be forged.")]
    if verdict.integrity == "intact":
        yield _("After signing"), _STANDINGS[verdict.standing][0], _later_changes(verdict)
    if verdict.signer:
        named = _(
            "{signer}, by a certificate from {issuer}.",
            signer=_quoted(verdict.signer),
            issuer=_quoted(verdict.issuer),
        )
        tone = "success" if verdict.trust == "trusted" else "warning"
        yield _("Signer"), tone, [named, _TRUST[verdict.trust]]
    if verdict.time:
        time = f"{verdict.time:%Y-%m-%d %H:%M %z}"
        said = _("{time}, which no trusted timestamp proves.", time=time)
        if verdict.is_time_proved:
            said = _("{time}, by a trusted timestamp.", time=time)
        yield _("Time"), "info", [said]
    if verdict.certification:
        yield _("Certification"), "info", [_CERTIFICATIONS[verdict.certification]]
    if verdict.reason:
        yield _("Reason"), "info", [_quoted(verdict.reason)]
    if verdict.fingerprint:
        yield _("SHA-256 fingerprint"), "info", [verdict.fingerprint]


def _later_changes(verdict: SignatureVerdict) -> list[Message]:
    changes = [said for change, said in _CHANGES.items() if change in verdict.changes]
    if verdict.covered_pages:
        changes.append(_covered(verdict.covered_pages))
    if not verdict.are_changes_permitted:
        changes.append(_("The signature does not permit that."))
    return changes or [_("Nothing was changed.")]


def _quoted(words: str) -> str:
    """On one line and in one direction, so that it cannot pass for a finding."""
    plain = "".join(it if it.isprintable() else " " for it in words[:_LONGEST_QUOTE])
    return f"“{plain.strip()}”"


def _words(said: Sequence[Message | str]) -> str:
    return " ".join(it if isinstance(it, str) else it.translated() for it in said)
