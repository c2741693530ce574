"""What veraPDF and LibreOffice make of a file."""

import subprocess
from xml.etree import ElementTree

from tests.support.programs import verapdf_path


def pdfa_faults(*paths, level="2b"):
    """By name, the rules that each file breaks. Java is slow to start, so give it all at once."""
    command = [verapdf_path(), "--flavour", level, "--format", "xml", *paths]
    report = ElementTree.fromstring(subprocess.run(command, capture_output=True).stdout)
    reports = report.findall(".//validationReport")
    assert len(reports) == len(paths), "veraPDF could not read them all"
    faults = {
        job.findtext("item/name"): [rule.findtext("description") for rule in job.iter("rule")]
        for job in report.iter("job")
    }
    return {name: rules for name, rules in faults.items() if rules}


def printed(path):
    """An Office file as LibreOffice prints it."""
    folder = path.with_name(f"{path.name}-printed")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, path]
    subprocess.run(command, capture_output=True, check=True)
    return folder / f"{path.stem}.pdf"
