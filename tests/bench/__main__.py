"""python -m tests.bench [FOLDER] [--only SECTION ...] [--rivals NAME ...] [--rounds N]"""

import argparse
import importlib
import pkgutil
from pathlib import Path

from tests.bench.harness import RIVALS, open_bench


def find_sections():
    names = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = {n: importlib.import_module(f"tests.bench.{n}") for n in names if n != "__main__"}
    return {name: module for name, module in modules.items() if hasattr(module, "run")}


def main():
    sections = find_sections()
    parser = argparse.ArgumentParser("make bench", description="Times Lembar beside other engines.")
    parser.add_argument("folder", nargs="?", type=Path, help="PDFs to use, not generated ones")
    parser.add_argument("--only", nargs="+", choices=sections, default=list(sections))
    parser.add_argument("--rivals", nargs="*", choices=RIVALS, default=list(RIVALS))
    parser.add_argument("--rounds", type=int, default=3, help="each figure is their median")
    arguments = parser.parse_args()
    if arguments.folder and not any(arguments.folder.rglob("*.pdf")):
        parser.error(f"{arguments.folder} holds no PDF")
    with open_bench(arguments.folder, arguments.rivals, arguments.rounds) as bench:
        print(bench.machine())
        for name in arguments.only:
            print(f"\n## {name}: {sections[name].__doc__.splitlines()[0]}\n", flush=True)
            sections[name].run(bench)


main()
