"""What tools/validate does with figures: its bars, its table and its exit status."""

import math
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy

import agreement
from benchmark.cube import read_cube
from validation import ROOT, checks, flows, table
from validation.cases import CASES, building, limits, school
from validation.record import Record
from validation.trial import SCENES


class Figures(unittest.TestCase):
    def test_bars_hold_on_both_sides(self):
        def verdicts(ours):
            return [check.passed for check in (
                checks.at_most("", ours, 2), checks.at_least("", ours, 2),
                checks.between("", ours, 1.5, 2.5), checks.within("", -ours, -2, 0.1))]
        self.assertEqual(verdicts(1), [True, False, False, False])
        self.assertEqual(verdicts(2), [True] * 4)
        self.assertEqual(verdicts(3), [False, True, False, False])
        self.assertEqual(verdicts(math.nan), [False] * 4)

    def test_reattachment_passes_over_a_corner_eddy(self):
        x = numpy.arange(6.0)
        self.assertEqual(flows.reattachment(x, numpy.array([-0.1, 0.1, -2, -1, 3, 4])), 3.25)
        self.assertTrue(math.isnan(flows.reattachment(x, -x)))
        self.assertTrue(math.isnan(flows.reattachment(x, x + 1)))

    def test_a_hit_is_near_by_either_measure(self):
        measured = numpy.array([4, 4, -2, 0.1, 0.1, 1])
        ours = numpy.array([4.9, 5.1, -2.4, -0.1, -0.2, math.nan])
        self.assertEqual(list(building.hits(building.BUILDING, ours, measured)),
                         [1, 0, 1, 1, 0, 0])

    def test_a_roof_gets_the_finest_cell_that_holds_all_of_it(self):
        levels = [{"origin": [-20, -20, 0], "cells": [20, 20, 20], "cell": 2, "turn": 0},
                  {"origin": [5, -5, 0], "cells": [10, 10, 10], "cell": 1, "turn": 90}]
        cells = [school.cell_on_roof(levels, {"position": [x, 0, 0], "size": [4, 4, 4]})
                 for x in (0, 4, 19)]
        self.assertEqual(cells[:2], [1, 2])
        self.assertTrue(math.isnan(cells[2]))

    def test_a_wind_has_settled_only_once_it_stays_near_its_last(self):
        history = [[[speed, 0, 0]] for speed in (9, 5, 5.3, 5.1, 5)]
        self.assertEqual(read_cube().settled_after(history), 4)
        self.assertEqual(read_cube().settled_after(history[3:]), 1)

    def test_a_cost_that_is_lost_in_the_fixed_one_gives_no_growth(self):
        self.assertEqual(limits.growth(1, 2, 11), 10)
        self.assertTrue(math.isnan(limits.growth(1, 1, 11)))
        self.assertTrue(math.isnan(limits.growth(1, 0.9, 11)))

    def test_runtimes_agree_only_if_the_same_points_are_blank(self):
        blank, whole = numpy.array([math.nan, 1]), numpy.array([0, 1])
        self.assertEqual(agreement.difference(blank, blank + 2), 2)
        self.assertTrue(math.isnan(agreement.difference(blank, whole)))

    def test_merging_replaces_only_the_rows_of_the_cases_given(self):
        def record(name, ours):
            return Record(name, [], 1, [checks.at_most("error", ours, 1)])

        def page(*records):
            return f"Before\n\n{table.table(records)}\n| another | table |\n"
        old = page(record("a", 0), record("a-b", 0), record("gone", 0))
        self.assertEqual(table.merged(old, [record("c", 1), record("a", 2)], ["a", "a-b", "c"]),
                         page(record("a", 2), record("a-b", 0), record("c", 1)))

    def test_a_message_stays_in_its_cell(self):
        row = table.rows(Record("a", [], 1, [checks.holds("error:\n|u| is large", False)]))
        self.assertIn(r"| error: \|u\| is large | no |", row)

    def test_the_manual_has_the_table(self):
        self.assertIn(table.HEADER, (ROOT / "docs/validation.md").read_text("utf-8"))


class Command(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def validate(self, *words, status=0):
        done = subprocess.run([sys.executable, "-B", "-m", "validation", "--out", self.folder,
                               *words], text=True, capture_output=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def test_every_scene_stands_alone(self):
        for scene in SCENES.glob("*.json"):
            subprocess.run([os.environ["FLURRY"], "check", scene], check=True, capture_output=True)

    def test_an_unknown_case_is_answered_with_the_names(self):
        message = self.validate("cavit", status=2).stderr
        for case in CASES:
            self.assertIn(case.name, message)

    def test_a_case_without_its_files_says_where_to_get_them(self):
        self.assertIn("zenodo", self.validate("building").stderr)

    def test_a_reference_file_without_its_columns_is_a_miss(self):
        (self.folder / "ghia1982_u.csv").write_text("y,u\n0,0\n")
        self.assertIn("u_re100", self.validate("cavity", "--data", self.folder, status=1).stdout)

    def test_a_wrong_answer_is_a_miss_and_is_not_published(self):
        done = self.validate("--coarse", "cavity", "--set", "time.duration=1", status=1)
        self.assertIn("**miss**", done.stdout)
        self.assertIn("Nothing was published",
                      self.validate("--kept", "cavity", "--publish", status=1).stderr)

    def test_a_failed_run_is_a_miss_and_results_add_up(self):
        self.validate("--coarse", "step", "--set", "wind.sped=1", status=1)
        self.validate("--coarse", "cylinder")
        overview = (self.folder / "table.md").read_text("utf-8")
        self.assertRegex(overview, r"(?s)`cylinder`.*pass.*`step`.*status 2.*miss.*cylinder\.png")
        self.assertTrue((self.folder / "cylinder.png").exists())


if __name__ == "__main__":
    unittest.main()
