"""Resource dictionaries (ISO 32000, 7.8.3): what the names in a content stream stand for."""

from lembar.pdf.syntax.objects import Dictionary, as_dict


class Resources(tuple[Dictionary, ...]):
    """A stream's own resources, then those of whatever draws it: viewers fall back on them."""

    def within(self, owner: Dictionary) -> "Resources":
        own = as_dict(owner.get("/Resources"))
        return Resources((own, *(outer for outer in self if outer is not own))) if own else self

    def holder(self, kind: str, name: str | None) -> Dictionary:
        """The dictionary of this kind, such as `/Font`, that has the name. Empty if none has."""
        for resources in self:
            if name in (holder := as_dict(resources.get(kind))):
                return holder
        return Dictionary()

    def find(self, kind: str, name: str | None) -> Dictionary | None:
        return as_dict(self.holder(kind, name).get(name or "")) or None
