import json

import jsonschema
import pytest

from lembar.framework.fields import fields_of
from lembar.framework.validation import read_values
from lembar.hosts.catalogue import all_tools
from site_src.generator.definitions import site_definitions, tool_definition

each_tool = pytest.mark.parametrize("tool", all_tools().values(), ids=all_tools())


@each_tool
def test_a_pages_definitions_are_valid_and_within_budget(tool):
    definitions = [*site_definitions(), tool_definition(tool)]
    sent = [[d["name"], d["description"], d["inputSchema"]] for d in definitions]
    assert len(json.dumps(sent, separators=(",", ":"))) <= 7000
    for definition in definitions:
        jsonschema.Draft202012Validator.check_schema(definition["inputSchema"])
        assert len(definition["name"]) <= 30
        assert 0 < len(definition["description"]) <= 500
        for name, option in definition["inputSchema"]["properties"].items():
            assert 0 < len(option["description"]) <= 150, name
            assert "password" not in name


@each_tool
def test_every_published_default_is_a_value_that_the_tool_takes(tool):
    schema = tool_definition(tool)["inputSchema"]
    defaults = {name: o["default"] for name, o in schema["properties"].items() if "default" in o}
    jsonschema.validate(defaults, {**schema, "required": []})
    assert read_values(tool, defaults, by_agent=True).keys() >= defaults.keys()


@each_tool
def test_a_form_has_words_for_every_choice_and_depends_on_real_options(tool):
    fields = fields_of(tool.options_type)
    names = {field.name for field in fields}
    assert not names & {"files", "confirm"}
    for field in fields:
        assert field.option.shown_when.keys() <= names
        if field.widget != "panel":
            assert {c for c in field.choices if isinstance(c, str)} <= field.option.choices.keys()
