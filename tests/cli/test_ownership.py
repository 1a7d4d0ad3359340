"""Flurry changes and removes only the files that it wrote, and none of a run's inputs."""

import json
import shutil
import unittest

from command import ROOT, Case

RELEASED = ROOT / "tests/fixtures/folder_v1"
SCENE = json.loads((RELEASED / "scene.json").read_text())
WRITTEN = ["scene.json", "summary.json", "report.html", "depth.png", "depth.tif", "load.tif",
           "peak_load.tif", "surface.tif", "outlines.geojson", "snow.ply", "zones.csv",
           "zones.csv.part", "series.csv", "fields.pvd", "fields.vti", "fields/00000.vti",
           "depth/00000.tif", "load/00001.tif", "snow/00000.ply", "probes/mast.csv",
           "probes/mast.history.csv", "probes/mast.history.csv.part", "checkpoint.flurry",
           "checkpoint.previous.flurry", "probes", "depth", "wind.png", "wind.tif"]
UNWRITTEN = ["snow.obj", "view.png", "view-mine.png", "video.mp4", "probes/measured.csv",
             "probes/mine.history.csv", "snow/00000.obj", "film.mkv.1.part", "depth/a.7.part",
             "results.part/notes", "claims.part/0", "checkpoint.video/notes", "sweep.json",
             "checkpoint.video/0000000000000001.mp4", "checkpoint.flurry.7.part"]


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def plant(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine: " + name)
    return {name: (folder / name).read_bytes() for name in names}


class Ownership(Case):
    def setUp(self):
        super().setUp()
        self.path = self.scene(**SCENE)
        self.out = self.folder / "out"

    def assert_refused(self, name, *words, cause="would be lost|must be"):
        before = files(self.out)
        self.assertRegex(self.flurry(*words, "--out", "out", status=2).stderr,
                         f"out/{name}: .*({cause})")
        self.assertEqual(files(self.out), before)

    def assert_kept(self, mine):
        self.assertEqual({name: files(self.out).get(name) for name in mine}, mine)

    def test_a_file_in_the_way_is_named_before_any_work(self):
        ways = [(), ("--resume",), ("--force",)]
        for index, name in enumerate(WRITTEN):
            plant(self.out, [name])
            self.assert_refused(name, "run", self.path, *ways[index % 3])
            shutil.rmtree(self.out)
        for index, name in enumerate(["report.html", "sweep.csv", "sweep.json", "depth-max.tif",
                                      "seed=1/case.json", "seed=2/depth.tif"]):
            plant(self.out, [name])
            self.assert_refused(name, "sweep", self.path, "--vary", "seed=1,2", *ways[index % 3])
            shutil.rmtree(self.out)
        plant(self.out, ["difference.tif"])
        self.assert_refused("difference.tif", "compare", RELEASED, RELEASED)
        plant(self.out, ["probes/late.csv"])
        self.assert_refused("probes/late.csv", "run", self.path, "--set",
                            'events=[{"at": 1, "spawn": {"name": "late", '
                            '"probe": {"points": [[1, 0, 1]]}}}]')
        (self.out / "load.tif").symlink_to("nowhere")
        self.assert_refused("load.tif", "run", self.path)

    def test_other_files_outlast_every_way_of_running(self):
        mine = plant(self.out, UNWRITTEN)
        self.flurry("run", self.path, "--out", "out", "--steps", 2)
        self.flurry("run", self.path, "--out", "out", "--steps", 3, "--resume")
        self.flurry("compare", "out", "out", "--out", "out")
        self.flurry("run", self.scene(**{**SCENE, "snow": None, "output": {"pictures": False},
                                         "entities": []}), "--out", "out", "--steps", 0, "--force")
        self.assert_kept(mine)
        self.assertEqual({name for name in files(self.out) if not name.startswith(
            ("compare.", "difference."))} - set(mine),
            {".flurry-manifest", "scene.json", "summary.json", "report.html", "checkpoint.flurry",
             "checkpoint.previous.flurry", "wind.png", "wind.tif"})

    def test_a_result_that_was_edited_or_is_read_is_the_users(self):
        self.flurry("run", self.path, "--out", "out", "--steps", 1)
        saved = self.out / "scene.json"
        stamp = saved.stat().st_mtime_ns
        self.flurry("run", saved, "--out", "out", "--steps", 2, "--resume")
        self.assertEqual(saved.stat().st_mtime_ns, stamp)
        self.assert_refused("scene.json", "run", saved, "--force", "--set", "seed=2",
                            cause="inputs")
        heir = self.folder / "heir.json"
        heir.write_text('{"extends": "out/scene.json", "seed": 2}')
        self.assert_refused("scene.json", "run", heir, "--force", cause="inputs")

        drift = ("--set", 'entities.hut.mesh={"file": "out/snow.ply"}', "--steps", 0, "--force")
        self.assert_refused("snow.ply", "run", self.path, *drift, cause="inputs")
        mesh = {"snow.ply": files(self.out)["snow.ply"]}
        self.flurry("run", self.path, "--out", "out", *drift, "--set", "output.mesh=none")
        self.assert_kept(mesh)

        report = self.out / "report.html"
        report.write_bytes(report.read_bytes().replace(b"hut", b"Hut"))
        self.assert_refused("report.html", "run", self.path, "--force", cause="changed since")

    def test_a_folder_of_version_1_is_resumed_and_replaced_round_the_users_files(self):
        for way in ("--resume", "--force"):
            shutil.copytree(RELEASED, self.out)
            mine = plant(self.out, UNWRITTEN)
            shutil.copy(self.out / "probes/mast.csv", self.out / "probes/before.csv")
            mine["probes/before.csv"] = files(RELEASED)["probes/mast.csv"]
            self.flurry("run", self.path, "--out", "out", way, "--steps", 4,
                        "--set", "output.every=null")
            self.assert_kept(mine)
            self.assertEqual(json.loads((self.out / "summary.json").read_text())["steps"], 4)
            self.assertEqual((self.out / "depth/00000.tif").exists(), way == "--resume")
            shutil.rmtree(self.out)
        shutil.copytree(RELEASED, self.out)
        plant(self.out, ["depth.tif"])
        self.assert_refused("depth.tif", "run", self.path, "--force")

    def test_a_heading_alone_does_not_make_a_file_flurrys(self):
        mine = {"probes/measured.history.csv": b"t,point,u,v,w\n0,0,4.2,0,0\n",
                "zones.csv": files(RELEASED)["zones.csv"],
                "depth.png": files(RELEASED)["depth.png"],
                "fields.pvd": b'<?xml?><DataSet part="0" file="fields/fields_0.vtu"/>'}
        (self.out / "probes").mkdir(parents=True)
        for name, contents in mine.items():
            (self.out / name).write_bytes(contents)
        for way in ((), ("--resume",), ("--force",)):
            scene = self.scene(output={"pictures": False})
            self.flurry("run", scene, "--out", "out", "--steps", 1, *way)
            self.assert_kept(mine)
            (self.out / ".flurry-manifest").unlink()

    def test_a_folder_that_has_lost_its_manifest_is_known_by_its_scene(self):
        probe = {"probe": {"points": [[1, 1, 1]]}}
        scene = self.scene(
            snow={"depth": 0.1}, output={"pictures": False}, prototypes={"mast": probe},
            entities=[{"name": name, **probe} for name in ("x.history", *"abcdefghijkl")],
            events=[{"at": 0, "spawn": ["mast", {"name": "door & gate/2", **probe}]}])
        self.flurry("run", scene, "--out", "out", "--steps", 1)
        (self.out / ".flurry-manifest").unlink()
        self.flurry("run", scene, "--out", "out", "--steps", 2, "--resume")

    def test_a_mesh_that_an_event_spawns_is_an_input(self):
        shutil.copytree(RELEASED, self.out)
        events = [{"at": 9, "spawn": ["hut", {"mesh": {"file": "out/snow.ply"}}]}]
        scene = self.scene(**{**SCENE, "prototypes": {"hut": {}}, "events": events})
        self.assert_refused("snow.ply", "run", scene, "--force", cause="inputs")

    def test_a_run_of_version_1_goes_on_from_its_own_scene(self):
        shutil.copytree(RELEASED, self.out)
        for steps in (4, 5):
            self.flurry("run", "out/scene.json", "--out", "out", "--resume", "--steps", steps)
            self.assertEqual(json.loads((self.out / "summary.json").read_text())["steps"], steps)

    def test_a_recording_replaces_only_a_recording(self):
        done = self.flurry("view", self.path, "--record", self.path, status=2)
        self.assertIn("scene.json: is not a recording", done.stderr)


if __name__ == "__main__":
    unittest.main()
