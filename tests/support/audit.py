"""Two opinions on a file's validity: openxml-audit's and our own."""

import tempfile
from pathlib import Path

from openxml_audit import OpenXmlValidator

from slides.check import package_faults
from slides.package import Package


def findings(data):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "deck.pptx")).write_bytes(data)
        errors = OpenXmlValidator(max_errors=0).validate(path).errors
    return {f"{error.part_uri}: {error.description}" for error in errors} | package_faults(Package(data))
