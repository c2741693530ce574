"""Merge, rotate, extract and split, beside the other engines."""

import statistics
from functools import partial

from tests.bench.harness import print_table, verdict
from tests.bench.samples import long_documents, page_count
from tests.bench.survival import KINDS, count_structure

TOOLS = {
    "merge": "merge_pdf",
    "rotate": "rotate_pages",
    "extract": "extract_pages",
    "split": "split_pdf",
}
_EXTRACTED = 50
_MEAN_RATIO, _WORST_RATIO = 1.0, 1.3
_TOO_SLOW = {("cpdf", "split")}
"""It takes minutes for one file."""


def cases(paths):
    """Each operation, its inputs, Lembar's options and the other engines' options."""
    yield "merge", paths * (2 if len(paths) == 1 else 1), {}, {}
    for path in paths:
        count = min(_EXTRACTED, page_count(path))
        first = (page_count(path) - count) // 2
        span = {"first": first, "count": count}
        yield "rotate", [path], {}, {}
        yield "extract", [path], {"pages": f"{first + 1}-{first + count}"}, span
        yield "split", [path], {}, {}


def run(bench):
    engines, results = ["Lembar", *bench.rivals], []

    def rows():
        for operation, paths, ours, theirs in cases(long_documents(bench)):
            timings = _measure(bench, operation, paths, ours, theirs)
            label = f"{operation} {paths[0].stem if len(paths) == 1 else f'{len(paths)} files'}"
            results.append((operation, label, paths, timings))
            yield label, *(_cell(timings.get(engine)) for engine in engines)

    print_table(["Operation", *engines], rows())
    _operation, _label, paths, merges = results[0]
    kept = [(engine, *count_structure(timing.paths)) for engine, timing in merges.items()]
    print_table(["After the merge", *KINDS], [("The inputs", *count_structure(paths)), *kept])
    for engine in bench.rivals:
        if engine.startswith("pdf-lib"):
            _compare(results, engine)


def _measure(bench, operation, paths, ours, theirs):
    def rival(engine, keep):
        return bench.rival(engine, operation, paths, keep and operation == "merge", **theirs)

    contenders = {"Lembar": partial(bench.lembar, TOOLS[operation], paths, **ours)}
    for engine in bench.rivals:
        if (engine, operation) not in _TOO_SLOW:
            contenders[engine] = partial(rival, engine)
    return bench.turn_about(contenders)


def _cell(timing):
    return f"{timing.seconds:.2f} s, {timing.size / 1e6:.1f} MB" if timing else "not run"


def _compare(results, engine):
    def ratio(timings):
        ours, theirs = (sum(it[name].seconds for it in timings) for name in ("Lembar", engine))
        return ours / theirs

    by_operation = {
        operation: ratio([timings for name, *_rest, timings in results if name == operation])
        for operation in TOOLS
    }
    by_case = {label: ratio([timings]) for _operation, label, _paths, timings in results}
    print(f"\nLembar's time over that of {engine}:\n")
    print_table(["Job", "Ratio"], [(label, f"{it:.2f}") for label, it in by_case.items()])
    for operation, figure in by_operation.items():
        verdict(f"{operation}, all files", figure, _WORST_RATIO)
    verdict(
        "geometric mean of those", statistics.geometric_mean(by_operation.values()), _MEAN_RATIO
    )
    verdict("geometric mean of the jobs", statistics.geometric_mean(by_case.values()), _MEAN_RATIO)
    slowest = max(by_case, key=by_case.get)
    verdict(f"worst job, {slowest}", by_case[slowest], _WORST_RATIO)
