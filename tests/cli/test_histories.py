"""Means and probe histories, as a user gets them."""

import unittest

import numpy

from command import NO_PICTURES, Case

SECTION = {"size": [8, 4], "cell": 0.25}
BLOCK = {"position": [2, 0, 0], "box": {"size": [1, 1, 1]}}


def probe(name, *points, history=True):
    return {"name": name, "probe": {"points": points, "history": history}}


class Histories(Case):
    def table(self, name):
        return numpy.genfromtxt(self.folder / "out/scene/probes" / name, delimiter=",", names=True)

    def test_a_history_has_every_step_and_averages_to_the_mean(self):
        entities = [BLOCK, probe("mast", [1, 0, 3]), probe("quiet", [1, 0, 1], history=False),
                    probe("wake", [3, 0, 0.6], [99, 0, 1], [4, 0, 1.2])]
        scene = self.scene(domain=SECTION, wind={"speed": 4}, time={"average_from": 1},
                           entities=entities)
        for steps in (256, 600):
            summary = self.summary(scene, "--steps", steps, "--out", "out/scene", "--resume")
            rows = self.table("wake.history.csv").reshape(steps, 3)
            self.assertEqual(rows.dtype.names, ("t", "point", "u", "v", "w"))
            self.assertTrue((rows["point"] == [0, 1, 2]).all())
            self.assertTrue(numpy.isnan(rows["u"][:, 1]).all())
            self.assertAlmostEqual(rows["t"][-1, 0], summary["storm_seconds"], places=12)
            weights = numpy.diff(numpy.maximum(rows["t"][:, 0], 1), prepend=1)
            self.assertAlmostEqual(weights.sum(), summary["averaged_seconds"])
            for key in "uvw":
                numpy.testing.assert_allclose(weights @ rows[key] / weights.sum(),
                                              self.table("wake.csv")[key], atol=2e-5)
        self.assertEqual(len(self.table("mast.history.csv")), 600)
        self.assertEqual(len(list((self.folder / "out/scene/probes").iterdir())), 5)

    def test_a_probe_of_many_points_keeps_every_step(self):
        line = {"name": "line", "position": [0, 3, 2],
                "probe": {"to": [8, 0, 0], "count": 40000, "history": True}}
        self.summary(self.scene(wind={"speed": 4}, entities=[BLOCK, line]), "--steps", 5)
        rows = self.table("line.history.csv").reshape(5, -1)
        numpy.testing.assert_allclose(rows["u"][-1], self.table("line.csv")["u"], rtol=1e-6)

    def test_names_do_not_collide(self):
        entities = [probe(name, [1, 1, 1]) for name in ("a", "a.history")]
        self.summary(self.scene(entities=entities), "--steps", 1)
        self.assertEqual({path.name for path in (self.folder / "out/scene/probes").iterdir()},
                         {"a.csv", "a.history.csv", "a%2Ehistory.csv", "a%2Ehistory.history.csv"})

    def test_a_run_that_ends_before_its_mean_begins_gets_one_warning(self):
        scene = self.scene(domain=SECTION, time={"average_from": "2min"})
        for words in (("run", "--steps", 1), ("run", "--set", "time.duration=1"),
                      ("check", "--set", "time.duration=120")):
            done = self.flurry(*words, scene, *NO_PICTURES)
            self.assertEqual(done.stderr.count("time.average_from (2 min"), 1)


if __name__ == "__main__":
    unittest.main()
