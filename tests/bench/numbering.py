"""Page numbers on long files, beside pdf-lib. Lembar embeds a font, and pdf-lib names Helvetica."""

from functools import partial

from tests.bench.harness import print_table, verdict
from tests.bench.samples import long_documents


def run(bench):
    paths, ratios = long_documents(bench), []
    bench.lembar("add_page_numbers", paths[:1], pages="1")  # Downloads HarfBuzz and the font.

    def rows():
        for path in paths:
            ours, theirs = bench.turn_about(
                {
                    "Lembar": partial(bench.lembar, "add_page_numbers", [path]),
                    "pdf-lib": partial(bench.rival, "pdf-lib", "number", [path]),
                }
            ).values()
            ratios.append(ours.seconds / theirs.seconds)
            yield path.stem, f"{ours.seconds:.2f} s", f"{theirs.seconds:.2f} s", f"{ratios[-1]:.2f}"

    print_table(["Numbering", "Lembar", "pdf-lib", "Ratio"], rows())
    verdict("worst ratio", max(ratios), 2)
