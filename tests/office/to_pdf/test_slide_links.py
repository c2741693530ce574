"""Links between slides lead to the right pages, though hidden slides are left out."""

from tests.support.office_cases import linked_deck, placed_links
from tests.support.readers import assert_sound, holds
from tests.support.running import run_tool


def test_links_on_text_shapes_pictures_groups_and_the_master_lead_to_their_pages(tmp_path):
    source, expected = linked_deck(tmp_path / "a.pptx")
    result = run_tool("office_to_pdf", source)
    assert_sound(result.path)
    assert placed_links(result.path) == expected
    assert not holds(result.path, "slide.invalid")
    assert result.codes == {"parts_not_drawn"}
