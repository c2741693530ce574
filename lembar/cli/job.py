"""Runs steps over the files that a command names: all that a tool and a workflow share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from lembar.base.errors import InvalidInput, LembarError
from lembar.base.messages import _
from lembar.cli import exit_status
from lembar.cli.destinations import Destination, Folder, OneFile, StandardOutput, several_files
from lembar.cli.extensions import with_format_for
from lembar.cli.inputs import STANDARD_STREAM, Inputs
from lembar.cli.passwords import password_for, with_own_passwords
from lembar.cli.report import CommandReport
from lembar.framework.failures import is_disk_full
from lembar.framework.runner import Outcome
from lembar.framework.workflows import Step
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native.api import checked, run_one
from lembar.hosts.native.files import File
from lembar.hosts.native.host import Progress
from lembar.hosts.native.results import Failure, Result
from lembar.hosts.native.running import run_steps
from lembar.hosts.native.saving import names_a_folder
from lembar.hosts.native.sharing import ShareTask, usable_cores

TOOL_OPTION = "option:"
"""Keeps a tool's options apart from the arguments that every tool has."""
_SECONDS_BEFORE_A_BAR = 0.3


def add_job_arguments(parser: ArgumentParser) -> None:
    parser.epilog = f"A password comes from LEMBAR_PASSWORD or a prompt. {exit_status.IN_WORDS}"
    parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input.")
    parser.add_argument(
        "-o",
        "--output",
        default="./",
        metavar="PATH",
        help="A file, whose extension chooses the format; a folder/; or - for standard output. "
        "Default: here.",
    )
    parser.add_argument("--force", dest="overwrite", action="store_true", help="Overwrite files.")
    parser.add_argument(
        "--jobs",
        type=int,
        metavar="N",
        help="Processes. Default: one for each core for one long file, a scan's photos or a batch "
        "to compress, and one for any other batch.",
    )
    parser.add_argument("--json", action="store_true", help="Print one object, for programs.")


def run_job(arguments: Namespace, read_steps: Callable[[], list[Step]]) -> int:
    """Gives the exit status."""
    is_piped = arguments.output == STANDARD_STREAM
    flags = {name.removeprefix(TOOL_OPTION) for name in vars(arguments)}
    report = CommandReport(arguments.json and not is_piped, flags)
    try:
        if arguments.json and is_piped:
            message = _("Standard output cannot hold both the file and JSON. Name a file with -o.")
            raise InvalidInput(message, option="json")
        _run(arguments, read_steps(), report)
    except LembarError as error:
        report.fail(Failure("", error))
    except BrokenPipeError:
        raise
    except OSError as error:
        report.fail(Failure(arguments.output, _not_saved(error)))
    return report.finish()


def _run(arguments: Namespace, given: list[Step], report: CommandReport) -> None:
    output, inputs = arguments.output, Inputs()
    is_folder = output != STANDARD_STREAM and names_a_folder(output)
    if not is_folder:
        given[-1] = with_format_for(given[-1], Path(output))
    is_text = tool_named(given[0].tool).accepts == ("text",)
    files = [inputs.named(it, is_text=is_text) for it in arguments.files]
    given = [with_own_passwords(inputs.with_supporting_files(it)) for it in given]
    password = password_for(files, given)
    steps, separable = zip(*(checked(it, password) for it in given), strict=True)
    is_batch = all(separable) and len(files) > 1
    destination: Destination
    if is_folder:
        every_input = [*files, *_supporting_paths(steps)]
        destination = Folder(Path(output), every_input, overwrite=arguments.overwrite)
    elif is_batch:
        raise several_files()
    elif output == STANDARD_STREAM:
        destination = StandardOutput()
    else:
        destination = OneFile(Path(output), overwrite=arguments.overwrite)
    uses_cores = not is_batch or any(tool_named(it.tool).shares_batches for it in steps)
    jobs = (usable_cores() if uses_cores else 1) if arguments.jobs is None else arguments.jobs
    with _progress_bar(report) as progress:
        if not is_batch:
            workers = _Processes(jobs)
            _save(run_steps(steps, files, password, progress, workers), files, destination, report)
            return
        with closing(_batch_results(steps, files, password, jobs)) as results:
            for done, (file, result) in enumerate(zip(files, results, strict=True), 1):
                _save(result, [file], destination, report)
                progress(done, len(files))


@dataclass(frozen=True)
class _Processes:
    """For the shares of one long file. A small one does not even import `multiprocessing`."""

    count: int

    def outcomes(self, tasks: Sequence[ShareTask], progress: Progress) -> list[Outcome | None]:
        from lembar.cli.workers import outcomes_of_shares

        return outcomes_of_shares(tasks, progress)


def _batch_results(
    steps: Sequence[Step], files: Sequence[Path | File], password: str | None, jobs: int
) -> Generator[Result, None, None]:
    if jobs < 2:
        return (run_one(steps, file, password) for file in files)
    from lembar.cli.workers import results_from_workers

    return results_from_workers(steps, files, password, jobs)


def _save(
    result: Result, sources: Sequence[Path | File], destination: Destination, report: CommandReport
) -> None:
    try:
        for path, file in destination.save(result.files, sources):
            entry = {"path": str(path), "name": path.name, "page_count": file.page_count}
            report.add_file(entry, str(path))
    except InvalidInput:
        raise
    except LembarError as error:
        report.add_remarks(Result(findings=result.findings, failed=[Failure("", error)]))
    else:
        report.add_remarks(result)


def _supporting_paths(steps: Sequence[Step]) -> list[Path]:
    lists = (it for step in steps for it in step.options.values() if isinstance(it, list))
    return [it for listed in lists for it in listed if isinstance(it, Path)]


def _not_saved(error: OSError) -> LembarError:
    if is_disk_full(error):
        message = _("The disk is full, so it was not saved. Make room, or save it elsewhere.")
        return LembarError("disk_full", message)
    reason = "part of that path is a file" if isinstance(error, FileExistsError) else error.strerror
    message = _("It could not be saved: {reason}. Choose another place.", reason=str(reason))
    return LembarError("not_saved", message)


@contextmanager
def _progress_bar(report: CommandReport) -> Iterator[Progress]:
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done, total: None
        return
    from tqdm import tqdm

    with tqdm(leave=False, delay=_SECONDS_BEFORE_A_BAR) as bar:

        def show(done: float, total: int) -> None:
            bar.total = total
            bar.update(int(done) - bar.n)

        report.print = tqdm.write
        yield show
