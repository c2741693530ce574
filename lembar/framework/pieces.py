"""A share's piece on its way between workers.

Each worker has opened the same documents in the same order, so a reference to an object travels
as the position of its document and its number.
"""

import copyreg
import io
import pickle
from collections.abc import Sequence
from typing import Any

from lembar.pdf.syntax.store import ObjectStore


def pickled(piece: object, stores: Sequence[ObjectStore]) -> bytes:
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.dispatch_table = copyreg.dispatch_table | {
        ObjectStore: lambda store: (_store_at, (stores.index(store),))
    }
    pickler.dump(piece)
    return file.getvalue()


def unpickled(data: bytes, stores: Sequence[ObjectStore]) -> Any:
    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            found = super().find_class(module, name)
            return stores.__getitem__ if found is _store_at else found

    return Unpickler(io.BytesIO(data)).load()


def _store_at(position: int) -> ObjectStore:
    """Only its name is pickled. `unpickled` puts the look-up in its place."""
    raise LookupError(position)
