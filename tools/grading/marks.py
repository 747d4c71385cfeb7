"""Results for other programs to read: a class's marks as CSV, and tests as JUnit XML."""

import csv
import io
from collections.abc import Iterable, Mapping
from xml.etree import ElementTree

from fourheroes.projections import printable
from fourheroes.tools.grading.grader import Grading
from fourheroes.tools.grading.results import WRONG, Result
from fourheroes.tools.grading.weights import Weights, points_of
from fourheroes.tools.spreadsheets import as_inert_text

_NOT_IN_XML = str.maketrans({"\ufffe": "\\ufffe", "\uffff": "\\uffff"})


def marks_of(grading: Grading, weights: Weights) -> dict[str, float]:
    passed = [result for result in grading.results if result.passed]
    points = points_of(passed, weights)
    return {"passed": len(passed), "run": len(grading.results), "points": float(points) if points % 1 else int(points)}


def marks_as_csv(marks: Mapping[str, Mapping[str, float]]) -> str:
    """Return a CSV row for each submission. Only text is quoted, so that an importer can tell it from numbers."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", "passed", "run", "points"])
    writer.writerows([as_inert_text(name), *figures.values()] for name, figures in marks.items())
    return file.getvalue()


def junit_suite(name: str, results: Iterable[Result]) -> ElementTree.Element:
    """Return a test suite. A wrong output is a failure there, and any other problem is an error."""
    suite = ElementTree.Element("testsuite", name=_xml_text(name))
    for result in results:
        case = ElementTree.SubElement(suite, "testcase", classname=_xml_text(name), name=_xml_text(result.source.name))
        if not result.passed:
            message = f"line {result.first.line}: {result.first}" if result.first else result.run.detail
            tag = "failure" if result.verdict == WRONG else "error"
            fault = ElementTree.SubElement(case, tag, type=result.verdict, message=_xml_text(message))
            points = [f"An open point comes before it: {point.text}" for point in result.open_points[:1]]
            fault.text = "\n".join(map(_xml_text, [*result.run.errors, *points]))
    return _with_counts(suite)


def junit_report(suites: Iterable[ElementTree.Element]) -> str:
    root = ElementTree.Element("testsuites")
    root.extend(suites)
    ElementTree.indent(_with_counts(root))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _with_counts(element: ElementTree.Element) -> ElementTree.Element:
    for attribute, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
        element.set(attribute, str(len(list(element.iter(tag)))))
    return element


def _xml_text(text: str) -> str:
    return printable(text).translate(_NOT_IN_XML)
