"""Layers that are switched off when the file opens, and all that is on them."""

from pypdf.generic import DictionaryObject

from tools.core.content.fonts import Fonts
from tools.core.content.glyphs import SHOWS_TEXT, show
from tools.core.content.state import State
from tools.core.content.tokenizer import Instruction
from tools.core.content.walker import Scope
from tools.core.document import Document
from tools.core.objects import as_array, as_dict, as_name, as_text, dicts_in, put, resolve
from tools.secure.removal import content
from tools.secure.removal.annotations import annotations_of, remove_annotations
from tools.secure.removal.graph import dictionaries, remove_everywhere
from tools.secure.removal.tags import TaggedContent, forget_descriptions
from tools.secure.removal.usage import drawn_content, drop_undrawn

_MAX_EXPRESSION_DEPTH = 32


def remove_hidden_layers(document: Document) -> list[str]:
    """Their names."""
    hidden = _hidden_layers(as_dict(document.catalog.get("/OCProperties")))
    if not hidden:
        return []
    eraser = _Eraser(set(map(id, hidden)))
    annotations = annotations_of(document)
    remove_annotations(document, [one for one in annotations if eraser.hides(one.get("/OC"))])
    for drawn in drawn_content(document):
        if (visible := eraser.visible_content(drawn.scope)) is not None:
            content.set_content(document, drawn.scope.owner, visible)
    forget_descriptions(document, eraser.tagged, eraser.objects)
    drop_undrawn(document)
    for entries in dictionaries(document):
        eraser.settle_membership(entries)
    remove_everywhere(document, hidden)
    if not as_array(as_dict(document.catalog.get("/OCProperties")).get("/OCGs")):
        put(document.catalog, {"/OCProperties": None})
    return [as_text(layer.get("/Name")) for layer in hidden]


def _hidden_layers(properties: DictionaryObject) -> list[DictionaryObject]:
    default = as_dict(properties.get("/D"))
    on, off = (set(map(id, dicts_in(default.get(key)))) for key in ("/ON", "/OFF"))
    starts_off = as_name(default.get("/BaseState")) == "/OFF"

    def is_hidden(layer: DictionaryObject) -> bool:
        view = as_dict(as_dict(layer.get("/Usage")).get("/View"))
        is_off = id(layer) in off or (starts_off and id(layer) not in on)
        return is_off or as_name(view.get("/ViewState")) == "/OFF"

    layers = [*dicts_in(properties.get("/OCGs")), *dicts_in(default.get("/OFF"))]
    return list({id(layer): layer for layer in layers if is_hidden(layer)}.values())


class _Eraser:
    def __init__(self, hidden: set[int]) -> None:
        self._hidden = hidden
        self._fonts = Fonts()
        self.tagged: set[TaggedContent] = set()
        self.objects: set[int] = set()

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

    def settle_membership(self, rule: DictionaryObject) -> None:
        """What such a rule shows would vanish, or flicker, once its hidden layers are gone."""
        if rule.get("/Type") == "/OCMD" and self._mentions_hidden(
            [rule.get("/VE"), rule.get("/OCGs")]
        ):
            put(rule, dict.fromkeys(("/VE", "/OCGs", "/P")))

    def visible_content(self, scope: Scope) -> bytes | None:
        """None if it has nothing hidden. Hidden content still sets the state for what follows."""
        lines: list[bytes] = []
        path: list[Instruction] = []
        depth, is_changed = 0, False
        for instruction, state in scope.steps():
            operator = instruction.operator
            if operator in content.OPENS_SPAN and (depth or self._opens_hidden(scope, instruction)):
                depth, is_changed = depth + 1, True
                identifier = content.span_properties(instruction, scope.resources).get("/MCID")
                if isinstance(identifier, int | float):
                    self.tagged.add((id(scope.owner), int(identifier)))
            elif depth and operator == b"EMC":
                depth -= 1
            elif depth:
                lines += self._unpainted(instruction, state, path)
            elif (drawn := scope.drawn_by(instruction)) and self.hides(drawn.get("/OC")):
                self.objects.add(id(drawn))
                is_changed = True
            else:
                lines.append(bytes(instruction))
        return b"\n".join(lines) if is_changed else None

    def _opens_hidden(self, scope: Scope, instruction: Instruction) -> bool:
        is_layer = instruction.operands[:1] == ["/OC"]
        return is_layer and self.hides(scope.resources.find("/Properties", instruction.name))

    def _unpainted(
        self, instruction: Instruction, state: State, path: list[Instruction]
    ) -> list[bytes]:
        operator = instruction.operator
        if operator in SHOWS_TEXT:
            run = show(instruction, state, self._fonts[state.font])
            return [content.showing_only(instruction, run, ())]
        if operator in content.BUILDS_PATH or operator in content.CLIPS:
            path.append(instruction)
        elif operator in content.ENDS_PATH:
            clips = any(step.operator in content.CLIPS for step in path)
            kept = [*map(bytes, path), b"n"] if clips else []
            path.clear()
            return kept
        elif operator not in (b"Do", b"BI", b"sh", b"MP", b"DP"):
            return [bytes(instruction)]
        return []

    def _is_true(self, expression: object, depth: int = 0) -> bool:
        operator, *operands = as_array(expression) or [None]
        if operator is None or depth > _MAX_EXPRESSION_DEPTH:
            return id(resolve(expression)) not in self._hidden
        values = [self._is_true(operand, depth + 1) for operand in operands]
        return {"/And": all(values), "/Not": not any(values)}.get(as_name(operator), any(values))

    def _mentions_hidden(self, value: object, depth: int = 0) -> bool:
        value = resolve(value)
        if isinstance(value, list) and depth <= _MAX_EXPRESSION_DEPTH:
            return any(self._mentions_hidden(item, depth + 1) for item in value)
        return id(value) in self._hidden
