"""A composed scene runs as its flattened twin does."""

import unittest

from command import ROOT, Case

STREET = ROOT / "tests/fixtures/street/street.json"
WEDGE = {"file": str(ROOT / "tests/fixtures/wedge.obj"), "units": "cm"}


def flat_hut(x, turn, tall, post, vane):
    placed = {"rotation": [0, 0, turn], "scale": [1, 1, tall]}
    return [{"position": [x, 0, 0], "box": {"size": [2, 2, 1]}, **placed},
            {"position": [x, 0, tall], "mesh": WEDGE, **placed},
            {"position": [x, 0, 2 * tall], "sphere": {"radius": vane}, **placed},
            {"position": post, "cylinder": {"radius": 0.25, "height": 1}, **placed}]


class Composition(Case):
    def state(self, *words):
        return self.summary(*words, "--steps", 3)["state_hash"]

    def test_the_twin_and_the_saved_scene_give_the_same_state(self):
        step = {"position": [3, -2, 0], "box": {"size": [1, 1, 0.5]}}
        twin = self.scene(domain={"origin": [-8, -6, 0], "size": [16, 12, 8], "cell": 0.5},
                          wind={"speed": 5, "from": 250},
                          entities=[*flat_hut(-3, 90, 1, [-3, 2, 0], 0.25),
                                    *flat_hut(3, 0, 2, [5, 0, 0], 0.5), step])
        composed = self.state(STREET, "--out", "first")
        self.assertEqual(self.state(twin), composed)
        self.assertEqual(self.state("first/scene.json"), composed)
        self.assertNotEqual(self.state(STREET, "--set", "entities.step.enabled=false"), composed)


if __name__ == "__main__":
    unittest.main()
