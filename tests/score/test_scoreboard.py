from PIL import Image

from tests.score.__main__ import main
from tests.score.measures import score_of
from tests.support.page_layouts import BOLD, LEFT, PROSE, Text, tagged_pdf_of, wrapped


def sections(heading_font):
    for at, name in enumerate(
        ["Spring sailings", "Harvest market", "Night boats", "Lost property"]
    ):
        yield "/H1", [Text(LEFT, 130 + 100 * at, name, heading_font)]
        yield "/P", wrapped(155 + 100 * at, f"{name} are told of here. {PROSE}")


def test_a_file_that_is_read_as_it_is_tagged_scores_full_marks(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(tagged_pdf_of(*sections(BOLD)))
    assert score_of(path, tmp_path).measures == {"order": 1, "whole": 1, "headings": 1, "words": 1}


def test_tags_in_another_order_lower_that_score(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(tagged_pdf_of(*reversed(list(sections(BOLD)))))
    assert score_of(path, tmp_path).measures["order"] < 0.95


def test_the_worst_file_comes_first_and_is_pictured(tmp_path, capsys):
    (tmp_path / "good.pdf").write_bytes(tagged_pdf_of(*sections(BOLD)))
    (tmp_path / "plain.pdf").write_bytes(tagged_pdf_of(*sections("Helvetica")))
    (tmp_path / "broken.pdf").write_bytes(b"No PDF")
    main([str(tmp_path), "--out", str(sheet := tmp_path / "sheet")])
    printed = capsys.readouterr().out
    assert printed.index("broken.pdf") < printed.index("plain.pdf") < printed.index("good.pdf")
    assert "heading missed</b>: Night boats" in (sheet / "index.html").read_text()
    (picture,) = sheet.glob("*.png")
    assert (0, 0, 255) in [colour for _count, colour in Image.open(picture).getcolors(1 << 16)]
