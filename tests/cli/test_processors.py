"""The kernels that are chosen for a processor give the same bits as those for any other."""

import os
import unittest

from command import Case

# Lanes, and threads: one slab of sweeps, three with wedges between them, and too many for any.
PROCESSORS = ((16, 1), (16, 3), (8, 3), (8, 64))


class Processors(Case):
    def assert_same_hash(self, **keys):
        scene = self.scene(
            domain={"size": [27, 9, 42], "cell": 1}, time={"duration": 200, "acceleration": 100},
            entities=[{"position": [9, 4, 13], "sphere": {"radius": 3}},
                      {"position": [14, 4, 0], "box": {"size": [3.3, 3, 2.6]}}], **keys)
        hashes = {self.summary(scene, "--out", f"{lanes}-{threads}", TEST_LANES=str(lanes),
                               TEST_THREADS=str(threads),
                               OPENCL_LAYERS=os.environ["PROCESSOR_LAYER"])["state_hash"]
                  for lanes, threads in PROCESSORS}
        self.assertEqual(len(hashes), 1)

    def test_a_storm(self):
        self.assert_same_hash(wind={"speed": 12}, snow={"fall": 5, "depth": 0.2})

    def test_laminar_flow(self):
        self.assert_same_hash(wind={"speed": 3, "turbulence": "none", "viscosity": 0.05})


if __name__ == "__main__":
    unittest.main()
