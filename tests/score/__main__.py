import argparse
from pathlib import Path
from statistics import mean
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory, mkdtemp

from pikepdf import PasswordError, PdfError

from tests.score.measures import MEASURES, score_of
from tests.score.sheet import write_sheet


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="make score ARGS=", description="Scores the reading.")
    parser.add_argument("sources", nargs="+", type=Path, help="PDFs, or folders of them")
    parser.add_argument("--out", type=Path, help="the folder for the sheet of pictures")
    parser.add_argument("--worst", type=int, default=10, help="how many files the sheet shows")
    parser.add_argument("--faults", action="store_true", help="list each file's faults")
    options = parser.parse_args(arguments)
    paths = [
        path
        for source in options.sources
        for path in (sorted(source.rglob("*.pdf")) if source.is_dir() else [source])
    ]
    scores = sorted(_scores(paths), key=lambda it: it.worst)
    if not scores:
        parser.error("There is no PDF to score there.")
    _print_table(scores, options.faults)
    if options.worst:
        folder = options.out or Path(mkdtemp(prefix="lembar-score-"))
        folder.mkdir(parents=True, exist_ok=True)
        print(f"The worst pages: {write_sheet(scores[: options.worst], folder)}")


def _scores(paths):
    with TemporaryDirectory() as scratch:
        for path in paths:
            try:
                yield score_of(path, Path(scratch))
            except (PasswordError, PdfError, CalledProcessError) as error:
                print(f"Not scored, as qpdf or Poppler cannot read it: {path} ({error})")


def _print_table(scores, with_faults):
    print(*(f"{it:>8}" for it in (*MEASURES, "s/page")))
    for score in scores:
        _print_row([score], score.path.name)
        for fault in sorted(score.faults) if with_faults else ():
            print(f"    page {fault.page + 1}, {fault.kind}: {fault.text[:100]}")
    _print_row(scores, f"mean of {len(scores)}")


def _print_row(scores, name):
    columns = [[it.measures[key] for it in scores if key in it.measures] for key in MEASURES]
    columns.append([it.seconds_a_page for it in scores])
    print(*(f"{mean(it):8.3f}" if it else f"{'-':>8}" for it in columns), name)


if __name__ == "__main__":
    main()
