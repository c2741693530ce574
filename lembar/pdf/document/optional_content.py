"""Optional content (ISO 32000, 8.11): which layers are off, and what that hides."""

from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import Dictionary, as_array, as_dict, as_name, dicts_in, resolve

_MAX_EXPRESSION_DEPTH = 32


def hidden_layers(properties: Dictionary) -> list[Dictionary]:
    default = as_dict(properties.get("/D"))
    on, off = (set(map(id, dicts_in(default.get(key)))) for key in ("/ON", "/OFF"))
    starts_off = as_name(default.get("/BaseState")) == "/OFF"

    def is_hidden(layer: Dictionary) -> bool:
        view = as_dict(as_dict(layer.get("/Usage")).get("/View"))
        is_off = id(layer) in off or (starts_off and id(layer) not in on)
        return is_off or as_name(view.get("/ViewState")) == "/OFF"

    layers = [*dicts_in(properties.get("/OCGs")), *dicts_in(default.get("/OFF"))]
    return list({id(layer): layer for layer in layers if is_hidden(layer)}.values())


class OptionalContentVisibility:
    def __init__(self, document: Document) -> None:
        self.hidden = hidden_layers(as_dict(document.catalog.get("/OCProperties")))
        self._hidden = set(map(id, self.hidden))

    def hides(self, condition: object) -> bool:
        """A condition is a layer, or a rule over several."""
        rule = as_dict(condition)
        if "/VE" in rule:
            return not self._is_true(rule.get("/VE"))
        shown = [id(layer) not in self._hidden for layer in dicts_in(rule.get("/OCGs"))]
        if not shown:
            return id(rule) in self._hidden
        policies = {"/AllOn": all(shown), "/AnyOff": not all(shown), "/AllOff": not any(shown)}
        return not policies.get(as_name(rule.get("/P")), any(shown))

    def mentions_hidden(self, value: object, depth: int = 0) -> bool:
        value = resolve(value)
        if isinstance(value, list) and depth <= _MAX_EXPRESSION_DEPTH:
            return any(self.mentions_hidden(item, depth + 1) for item in value)
        return id(value) in self._hidden

    def _is_true(self, expression: object, depth: int = 0) -> bool:
        operator, *operands = as_array(expression) or [None]
        if operator is None or depth > _MAX_EXPRESSION_DEPTH:
            return id(resolve(expression)) not in self._hidden
        values = [self._is_true(operand, depth + 1) for operand in operands]
        return {"/And": all(values), "/Not": not any(values)}.get(as_name(operator), any(values))
