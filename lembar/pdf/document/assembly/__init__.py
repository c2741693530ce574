"""Making a document out of other documents' pages, with all that points at them.

Each module joins and prunes one kind of structure. None changes a source, so a source can give
any number of parts, and each indexes a source once, so all the parts together take linear time.
"""

from lembar.pdf.document.assembly.assembler import Assembler, assemble

__all__ = ["Assembler", "assemble"]
