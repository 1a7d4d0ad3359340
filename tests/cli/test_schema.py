"""The JSON Schema, by an independent validator, and the files that are generated with it."""

import json
import subprocess
import unittest

import jsonschema

from command import FLURRY, ROOT

DOMAIN = {"size": [8, 6, 4], "cell": 0.5}


def schema(*options):
    return subprocess.run([FLURRY, "schema", *options], check=True,
                          capture_output=True, encoding="utf-8").stdout


class Schema(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.validator = jsonschema.Draft7Validator(json.loads(schema()))

    def test_the_committed_copies_are_fresh(self):
        for name, text in (("scene.schema.json", schema()), ("keys.md", schema("--markdown"))):
            self.assertTrue((ROOT / "docs" / name).read_text(encoding="utf-8") == text,
                            f"docs/{name} is stale; run tools/regenerate")

    def test_every_shipped_scene_passes(self):
        jsonschema.Draft7Validator.check_schema(self.validator.schema)
        paths = [*ROOT.glob("scenes/*.json"), *ROOT.glob("scenes/validation/*.json"),
                 *ROOT.glob("tests/fixtures/scene_v*.json"),
                 ROOT / "tests/fixtures/street/street.json"]
        self.assertGreater(len(paths), 20)
        for path in paths:
            with self.subTest(path.name):
                self.validator.validate(json.loads(path.read_text(encoding="utf-8")))

    def test_what_is_inherited_may_be_left_out(self):
        self.validator.validate({"extends": "a.json", "snow": None, "entities": [{"box": {}}]})
        self.validator.validate({"domain": DOMAIN, "entities": [{"prototype": "p", "box": {}}]})

    def test_wrong_scenes_fail(self):
        for wrong in ({"wnd": {}}, {"wind": {"speed": -1}}, {"wind": {"turbulence": "dns"}},
                      {"time": {"duration": "6 weeks"}}, {"features": {"flake": True}},
                      {"entities": [{"box": {}}]}, {"entities": [{"children": [{"scale": "2"}]}]},
                      {"prototypes": {"p": {"position": [1, 2]}}}):
            with self.subTest(wrong):
                self.assertFalse(self.validator.is_valid({"domain": DOMAIN, **wrong}))


if __name__ == "__main__":
    unittest.main()
