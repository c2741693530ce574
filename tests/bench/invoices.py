"""One-page invoices to a spreadsheet: the time, and whether memory grows with their number."""

import openpyxl

from tests.bench.harness import print_table, verdict
from tests.bench.memory import process_ids, resident, with_peak
from tests.support.invoices import invoice, of_one_firm

COUNTS = (50, 200, 400)
_MOST_SECONDS_FOR_200 = 15


def run(bench):
    paths = [
        invoice(bench.scratch / f"invoice-{at}.pdf", of_one_firm(at, 5 + at % 20))
        for at in range(max(COUNTS))
    ]
    measured = {count: _measure(bench, paths[:count]) for count in COUNTS}
    print_table(
        ["Invoices", "From the press", "Memory that the job adds"],
        [(count, f"{time:.1f} s", f"{added:.0f} MB") for count, (time, added) in measured.items()],
    )
    verdict("seconds for 200", measured[200][0], _MOST_SECONDS_FOR_200)


def _measure(bench, paths):
    """In a new tab, as a heap never shrinks. The review starts to read beside the job."""
    bench.tab.page.context.close()
    tab = bench.tab = bench.new_tab()
    tab.pick(*paths)
    step = {"tool": "extract_data"}
    bench.time_job(step | {"files": [tab.files()[0]["id"]]})
    bench.settle()
    before = resident(process_ids(bench))
    seconds, peak = with_peak(process_ids(bench), lambda: bench.time_job(step))
    rows = list(openpyxl.load_workbook(tab.download()[0]).active.values)[1:]
    assert [row[1] for row in rows] == [f"KR-{at:04}" for at in range(len(paths))]
    return seconds, peak - before
