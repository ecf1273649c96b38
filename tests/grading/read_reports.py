"""Reads the reports of class_test.sh as their consumers would."""

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

ODD = 'a,"b"\n<c>&\ufffd[31m\ufffd'
NAMES = ["=1+1", ODD, "shy", "zoë"]
LAST_WORDS = '</failure>]]>\ufffd\ufffd"'

assert Path("marks.csv").read_bytes().count(b"\r\n") == 5
with open("marks.csv", newline="", encoding="utf-8") as file:
    rows = list(csv.DictReader(file, strict=True))
assert [row["student"] for row in rows] == ["'=1+1", ODD.replace("\n", " "), "shy", "zoë"]
assert [row["status"] for row in rows] == ["missing", "missing", "failed", "failed"]
assert rows[3]["reason"].endswith(LAST_WORDS)
assert (rows[3]["points"], rows[3]["max_points"], rows[3]["goal coalesced"]) == ("0", "10", "0")

suites = ElementTree.parse("marks.xml").getroot()
assert (suites.tag, suites.get("tests"), suites.get("failures")) == ("testsuites", "4", "4")
assert [suite.get("name") for suite in suites] == NAMES
assert suites[3].find("testcase/failure").text.startswith(LAST_WORDS)

marks = json.loads(Path("out").read_text(encoding="utf-8"))
assert [student["student"] for student in marks["students"]] == NAMES
assert marks["students"][2]["results"][0]["options"].startswith("n=")

assert len(list(Path("each").iterdir())) == 4
results = {name: json.loads(Path(f"each/{name}.json").read_bytes()) for name in ("shy", "zoë")}
tests = results["zoë"]["tests"]
assert [(test["score"], test["max_score"]) for test in tests] == [(0, 8), (0, 2)]
assert all(test["status"] == "failed" and test["output_format"] == "text" for test in tests)
assert LAST_WORDS in tests[0]["output"]
assert results["shy"]["tests"][0]["output"].endswith("fails a hidden one.")
assert "leak" not in json.dumps(results["shy"])
