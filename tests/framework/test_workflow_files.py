import pytest

from lembar.base.errors import InvalidInput
from lembar.framework.workflows import read_workflow
from tests.support.running import input_file

TEXT = """{"format": "lembar-workflow", "version": 1, "name": "Año, ]",
"steps": [{"tool": "rotate_pages", "options": {"degrees": 180,},},],}"""


def read(folder, text, encoding="utf-8"):
    (path := folder / "a.lembar.json").write_text(text, encoding)
    return read_workflow(input_file(path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it_is_read(tmp_path, encoding):
    workflow = read(tmp_path, TEXT, encoding)
    assert (workflow.name, workflow.steps[0].options) == ("Año, ]", {"degrees": 180})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT.replace('"options"', "options"), "line 2, column 36"),
        (TEXT.replace('"version": 1', '"version": 2'), "newer Lembar"),
        (TEXT.replace('"tool"', '"tol"'), "missing or of the wrong kind"),
        (TEXT.replace('"options"', '"option"'), "Did you mean “options”"),
        ('{"name": "package"}', "not a Lembar workflow"),
        ("[" * 100_000, "not a Lembar workflow"),
    ],
    ids=range(6),
)
def test_a_faulty_file_is_told_its_fault(tmp_path, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(tmp_path, text)
