"""Files that pyHanko signs, and that are then altered in each way that matters."""

import re
from datetime import UTC, datetime, timedelta

import pikepdf
import pytest
from cryptography.hazmat.primitives.serialization import Encoding
from hypothesis import given
from hypothesis import strategies as st
from pyhanko.sign import fields

from lembar.base.errors import LembarError
from lembar.hosts.native.completing import finish
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.revisions.history import RevisionHistory
from lembar.pdf.operations.signing import certifying
from lembar.pdf.operations.signing.validation import check_signatures_of
from lembar.pdf.syntax.byte_source import ByteSource
from tests.support import certificates as made
from tests.support.certificates import holder, issued, root, sign, update
from tests.support.documents import encrypted, form, numbered
from tests.support.readers import page_texts
from tests.support.running import run_tool
from tests.support.updates import (
    add_script,
    annotate,
    comment,
    drop_field,
    fill,
    hide_field,
    paint_over,
    retitle,
    set_in_field,
    set_in_page,
    swap_font,
)

INTACT = {"signatures_intact", "signer_not_verified"}
CHANGED = {"changed_after_signing", "change_forbidden", "signer_not_verified"}
ADDED_TO = INTACT | {"changed_after_signing", "change_permitted"}


@pytest.fixture
def plain(tmp_path):
    return form(tmp_path / "a.pdf")


def verdicts(path):
    return verdicts_of(path.read_bytes())


def verdicts_of(data):
    return finish(check_signatures_of(open_bytes(data), RevisionHistory(ByteSource(data), None)))


def codes(path, **options):
    return run_tool("check_signatures", path, **options).codes


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("rsa", {}),
        ("rsa", {"pss": True}),
        ("rsa", {"subfilter": fields.SigSeedSubFilter.PADES, "md_algorithm": "sha512"}),
        ("p256", {"subfilter": fields.SigSeedSubFilter.PADES}),
        ("p384", {}),
        ("p521", {}),
    ],
)
def test_each_scheme_is_intact_until_one_byte_changes(plain, kind, settings):
    sign(plain, holder(kind=kind), **settings)
    assert codes(plain) == INTACT
    assert made.pyhanko_accepts(plain, holder(kind=kind)) == [True]
    plain.write_bytes(plain.read_bytes().replace(b"Filled in", b"Filled up", 1))
    assert codes(plain) == {"signature_broken", "signer_not_verified"}
    assert made.pdfsig_accepts(plain) == [False]


def test_a_signature_value_that_is_not_the_keys_is_broken(plain):
    data = sign(plain, holder(kind="rsa")).read_bytes()
    last = re.search(rb"[1-9A-Fa-f](?=0{50,}>)", data).start() - 20
    plain.write_bytes(data[:last] + (b"1" if data[last] != ord("1") else b"2") + data[last + 1 :])
    assert [it.integrity for it in verdicts(plain)] == ["broken"]


def test_what_cannot_be_checked_is_not_called_intact(plain):
    sign(plain, holder(kind="k1"))
    assert codes(plain) == {"signature_not_checked", "signer_not_verified"}


def test_sha_1_is_named_as_weak_and_never_trusted(plain, tmp_path):
    sign(plain, issued(), md_algorithm="sha1")
    assert codes(plain, trusted=[root().public(tmp_path / "r.pem")]) == INTACT | {"signature_weak"}


@pytest.mark.parametrize(
    "change",
    [
        paint_over,
        swap_font,
        add_script,
        retitle,
        drop_field,
        set_in_page("/Rotate", "90"),
        set_in_page("/CropBox", "[0 0 99 99]"),
        set_in_field("/Rect", "[0 0 600 800]"),
        hide_field,
        annotate("/Subtype /Link"),
        annotate("/Subtype /Widget /FT /Tx /T (new)"),
        annotate("/Subtype /Square /A <</S /Launch>>"),
    ],
)
def test_any_other_change_is_never_intact(plain, change):
    update(sign(plain), change)
    assert codes(plain) - {"signed_content_covered"} == CHANGED
    assert "other" in verdicts(plain)[0].changes
    assert made.pyhanko_accepts(plain) == [change in (retitle, hide_field)]  # It is laxer.


@pytest.mark.parametrize(("change", "least"), [(fill, 2), (comment, 3)], ids=["value", "comment"])
@pytest.mark.parametrize("level", [None, 1, 2, 3])
def test_certification_says_which_additions_are_permitted(plain, change, least, level):
    sign(plain, certify=bool(level), docmdp_permissions=fields.MDPPerm(level or 3))
    update(plain, change)
    is_permitted = (level or 3) >= least
    assert codes(plain) == (ADDED_TO if is_permitted else CHANGED)
    assert verdicts(plain)[0].changes == {"values" if change is fill else "comments"}
    if change is fill:  # pyHanko has no rules for comments.
        assert made.pyhanko_accepts(plain) == [is_permitted]


def test_a_locked_field_may_not_be_filled_in(plain):
    lock = fields.FieldMDPSpec(fields.FieldMDPAction.ALL)
    update(sign(plain, spec=fields.SigFieldSpec("First", field_mdp_spec=lock)), fill)
    assert codes(plain) == CHANGED
    assert made.pyhanko_accepts(plain) == [False]


def test_each_signature_is_judged_by_what_came_after_it(plain):
    sign(update(sign(sign(plain), field="Second"), paint_over), field="Third")
    assert [it.standing for it in verdicts(plain)] == ["altered", "altered", "unchanged"]
    assert made.pyhanko_accepts(plain) == [False, False, True]
    assert codes(plain) == CHANGED


def test_later_signatures_and_timestamps_change_nothing(plain, tmp_path):
    box = fields.SigFieldSpec("Second", box=(90, 5, 190, 55))
    made.timestamp(sign(sign(plain, issued()), issued(), "Second", spec=box))
    assert [it.is_timestamp for it in verdicts(plain)] == [False, False, True]
    assert codes(plain, trusted=[root().public(tmp_path / "r.pem")]) == {"signatures_intact"}


def test_a_timestamp_may_follow_a_certification_that_permits_nothing(plain):
    made.timestamp(sign(plain, certify=True, docmdp_permissions=fields.MDPPerm.NO_CHANGES))
    assert codes(plain) == INTACT


def test_a_signature_box_that_covers_the_page_is_told(plain):
    sign(sign(plain), field="Huge", spec=fields.SigFieldSpec("Huge", box=(0, 0, 595, 842)))
    assert "changed_after_signing" in codes(plain)


def test_a_change_that_was_taken_back_still_counts(plain):
    update(update(sign(plain), set_in_page("/Rotate", "90")), set_in_page("/Rotate", "0"))
    assert codes(plain) == CHANGED


def test_a_comment_that_a_page_also_draws_is_page_content(plain):
    with pikepdf.open(plain, allow_overwriting_input=True) as pdf:
        both = pdf.make_indirect(pikepdf.Dictionary(Subtype=pikepdf.Name.Square, ca=1))
        pdf.pages[0].Annots.insert(0, both)
        pdf.pages[0].Resources.ExtGState = {"/P": both}
        pdf.save()
    assert codes(update(sign(plain), set_in_field("/ca", "0"))) == CHANGED


def by_hand(path, body, entries, trailer=b""):
    """An update whose `entries` may hold the offset of its body as `%010d`."""
    data = path.read_bytes()
    with pikepdf.open(path) as pdf:
        known = b"/Size %d/Root %d 0 R" % (pdf.trailer.Size, pdf.Root.objgen[0])
        known += b"/Info %d 0 R" % pdf.trailer.Info.objgen[0]
    previous = re.findall(rb"startxref\s+(\d+)", data)[-1]
    table = b"xref\n" + entries.replace(b"%010d", b"%010d" % len(data))
    ending = b"trailer\n<<%b/Prev %b%b>>\nstartxref\n%d\n%%%%EOF\n"
    path.write_bytes(data + body + table + ending % (known, previous, trailer, len(data + body)))
    return path


@pytest.mark.parametrize(
    "fault",
    [
        "none",
        "unlisted",
        "generation",
        "reference",
        "twice",
        "size",
        "freed",
        "trailing",
        "no_xref",
    ],
)
def test_an_update_that_readers_would_disagree_on_is_not_intact(tmp_path, fault):
    path = sign(numbered(tmp_path / "a.pdf", 1))
    with pikepdf.open(path) as pdf:
        page = pdf.pages[0].obj
        number, contents, same = (
            page.objgen[0],
            page.Contents.objgen[0],
            page.unparse(resolved=True),
        )
    stream = b"%d 0 obj\n<</Length 3>>stream\nq Q\nendstream endobj\n" % contents
    same = {
        "reference": same.replace(b"/Contents %d 0 R" % contents, b"/Contents %d 1 R" % contents),
        "twice": same.replace(b"<<", b"<</Contents []", 1),
    }.get(fault, same)
    body = b"%d 0 obj\n%b\nendobj\n" % (number, same) + stream * (fault == "unlisted")
    entries = b"%d 1\n%%010d 0000%d n \n" % (number, fault == "generation")
    entries += b"%d 1\n0000000000 00001 f \n" % contents * (fault == "freed")
    if fault != "no_xref":
        by_hand(path, body, entries, b"/Size 2" * (fault == "size"))
    if fault in ("trailing", "no_xref"):
        path.write_bytes(path.read_bytes() + stream)
    found = codes(path)
    assert ("signatures_intact" in found) == (fault == "none")
    assert ("changed_after_signing" in found) == (fault != "none")


def test_a_signature_must_cover_all_of_its_revision(plain, monkeypatch):
    async def leaving_out_the_end(data, room, identity):
        at = data.rindex(b"/ByteRange")
        start = data.index(b"<", at)
        end = start + 2 * room + 2
        data[at:start] = (b"/ByteRange[0 %d %d 9]/Contents" % (start, end)).ljust(start - at)
        container = await certifying.container_for(identity, [data[:start], data[end : end + 9]])
        data[start + 1 : start + 1 + 2 * len(container)] = container.hex().encode()
        plain.with_name("short.pdf").write_bytes(data)
        return container

    monkeypatch.setattr(certifying, "_fill_in", leaving_out_the_end)
    key = holder().p12(plain.with_name("key.p12"))
    with pytest.raises(LembarError, match="read back"):
        run_tool("certify_pdf", plain, certificate=key, certificate_password=made.PASSWORD)
    assert made.pdfsig_accepts(plain.with_name("short.pdf")) == [True]
    assert "signature_broken" in codes(plain.with_name("short.pdf"))


@pytest.fixture(scope="module")
def signed_bytes(tmp_path_factory):
    return sign(form(tmp_path_factory.mktemp("signed") / "a.pdf")).read_bytes()


@given(st.data())
def test_no_altered_byte_outside_the_signature_passes(signed_bytes, data):
    gap = re.search(rb"<[0-9A-Fa-f]{999,}>", signed_bytes)
    at = data.draw(st.integers(0, gap.start()) | st.integers(gap.end() - 1, len(signed_bytes) - 1))
    altered = bytearray(signed_bytes)
    altered[at] ^= data.draw(st.integers(1, 255))
    try:
        found = verdicts_of(bytes(altered))
    except LembarError:
        found = []
    assert {it.standing for it in found} <= {"broken", "not_checked"}


@given(st.integers(0, 1400), st.sampled_from(b"0123456789ABCDEF"))
def test_a_garbled_container_gets_a_verdict(signed_bytes, offset, digit):
    altered = bytearray(signed_bytes)
    altered[re.search(rb"<[0-9A-Fa-f]{999,}>", signed_bytes).start() + 1 + offset] = digit
    (verdict,) = verdicts_of(bytes(altered))
    assert verdict.trust != "trusted"


def trust(path, *holders):
    files = [it.public(path.with_name(f"{n}.cer"), Encoding.DER) for n, it in enumerate(holders)]
    return "signer_not_verified" not in codes(path, trusted=files)


def test_a_signer_is_verified_only_by_a_chain_to_a_trusted_certificate(plain):
    sign(plain, issued())
    assert trust(plain, root())
    assert trust(plain, holder(), issued())
    assert not trust(plain, holder("Root", role="authority"))


@pytest.mark.parametrize(
    "signer",
    [lambda: issued(days=(-9, -2)), lambda: issued(role="cipher"), lambda: holder(issuer=issued())],
    ids=["expired", "for encryption", "issued by a signer"],
)
def test_an_unfit_chain_is_not_trusted(plain, signer):
    assert not trust(sign(plain, signer(), signer_key_usage=set()), root())


def test_a_trusted_timestamp_outlasts_the_certificate(plain):
    last_week = made.clock(datetime.now(UTC) - timedelta(days=7))
    assert trust(sign(plain, issued(days=(-9, -2)), stamper=last_week), root())


def test_a_trusted_file_must_be_a_certificate(plain, tmp_path):
    with pytest.raises(LembarError, match="not a certificate"):
        codes(plain, trusted=[holder().p12(tmp_path / "key.p12")])


def test_a_locked_file_is_checked_with_its_password(plain):
    sign(sign(encrypted(plain), password="secret"), field="Second", password="secret")
    assert codes(plain, password="secret") == INTACT


def test_the_report_names_the_signer_and_no_notice_does(plain):
    result = run_tool("check_signatures", sign(plain, holder("Zoë 王 🙂"), reason="Agreed"))
    (text,) = page_texts(result.path)
    assert all(it in text for it in ("Zoë", "王", "Agreed", "Not verified", "Revocation was not"))
    assert "valid" not in text.lower()
    assert "Zoë" not in str(result.notices)


def test_an_unsigned_file_says_so(plain):
    assert codes(plain) == {"no_signatures"}
