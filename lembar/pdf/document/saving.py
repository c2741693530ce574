"""Saving a document: its page tree, signatures and claims are settled, and losses are told."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from lembar.base.errors import DamagedFile, Notice, Refusal
from lembar.base.messages import _
from lembar.pdf.document import conformance, signatures
from lembar.pdf.document.document import Document
from lembar.pdf.document.page_tree import as_in_stored_tree, write_pages
from lembar.pdf.syntax.numbering import Router
from lembar.pdf.syntax.objects import Name, as_bytes, put
from lembar.pdf.syntax.store import ObjectStore
from lembar.pdf.syntax.writer import Contents, SaveOptions, Writer

WHOLE = SaveOptions()
INCREMENTAL = SaveOptions(incremental=True)

REPAIRED = Notice("repaired", _("The original was damaged, and has been repaired."))
PARTS_LOST = Notice(
    "parts_lost",
    _("Parts of the original were missing or unreadable. Check the pages of the result."),
)


def write_document(document: Document, options: SaveOptions = WHOLE) -> Iterator[bytes]:
    """The file in chunks. Its notices are on the document once the last has been taken."""
    writer = _writer(document, options)
    for packer in writer.steps():
        yield from packer.take_chunks()
    if not options.incremental:
        stores = [*writer.numbering.stores, *document.reroutings, document.store]
        _tell_of_repairs(document, stores)


def document_bytes(document: Document, options: SaveOptions = WHOLE) -> bytes:
    return b"".join(write_document(document, options))


def saved_size(document: Document) -> int:
    """How many bytes the file would have, locked if its source is. No plain stream is read."""
    locks = (store.decryption for store in (document.store, *document.reroutings))
    options = SaveOptions(encryption=next(filter(None, locks), None))
    *_steps, packer = _writer(document, options).steps()
    return packer.size


def can_append_to(document: Document) -> bool:
    """An update builds on the file's own cross-reference data, so that has to be sound."""
    store = document.store
    return store.xref is not None and store.repairs <= {"lengths"} and not document.reroutings


def appendable_changes(document: Document) -> list[signatures.Change] | None:
    """What can be done to a signed document without breaking a signature. None if unsigned."""
    permitted = signatures.permitted_changes(document)
    return permitted if permitted is None or can_append_to(document) else []


def keeps_signatures(document: Document, change: signatures.Change) -> bool:
    return change in (appendable_changes(document) or ())


def _writer(document: Document, options: SaveOptions) -> Writer:
    store = document.store
    if not document.pages:
        raise Refusal("no_pages_left", _("No page would be left. Keep at least one."))
    if options.incremental and not can_append_to(document):
        message = _("This file is damaged, so nothing can be appended to it. Repair it first.")
        raise DamagedFile(message)
    if not options.incremental:
        signatures.remove_signatures(document)
    nodes = document.pages
    if options.incremental and document.has_stored_pages:
        nodes = [store.get_object(number) for number in store.page_tree]
        view = partial(as_in_stored_tree, store)
    else:
        view = partial(signatures.without_stray_signature, document, options.incremental)
        put(document.catalog, {"/Type": Name.Catalog, "/Pages": write_pages(store, nodes)})
    if not conformance.allows_object_streams(conformance.settle_claims(document)):
        options = replace(options, object_streams=False)
    router = Router(nodes, document.reroutings)
    contents = Contents(
        store,
        router,
        document.add(document.catalog),
        document.add(document.info) if document.info else None,
        as_bytes(document.identifier),
        document.version,
        _main_sources(document, router),
        view,
    )
    return Writer(contents, options)


def _main_sources(document: Document, router: Router) -> list[ObjectStore]:
    """The files of whose pages more than half are saved."""

    def pages_saved(store: ObjectStore) -> int:
        return len(router.kept_nodes[store]) + len(router.moved(store).keys() & store.page_tree)

    stores = (document.store, *document.reroutings)
    return [store for store in stores if 2 * pages_saved(store) > len(store.page_tree)]


def _tell_of_repairs(document: Document, stores: Iterable[ObjectStore]) -> None:
    for store in stores:
        if store.repairs:
            document.notify(REPAIRED)
        if store.repairs & {"lost", "pages"}:
            document.notify(PARTS_LOST)
