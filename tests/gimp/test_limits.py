"""Just past each limit, every procedure that it bears on refuses with little memory and time."""
import json
import re
from collections import Counter
from pathlib import Path

from pages import sections
from stages import capped
from support import Case, Failure, Gimp, levels, put_layer, put_path, run, stack, with_document

ROOT = Path(__file__).parents[2]
LIMITS = {name: eval(value) for name, value in re.findall(
    r"#define IB_MAX_(\w+) ([\d <()]+)", (ROOT / "core/model/limits.h").read_text())}

DRAWING = "new-image", "this-image", "gif", "webp", "png"
ANIMATING = *DRAWING, "svg", "inspect"
READING = *ANIMATING, "add-key"


class Limits(Case):
    def call(self, image, job, megabytes=300, **settings):
        with capped(megabytes, seconds=10):
            if job.endswith("-image"):
                return run("plug-in-inbetween", image=image, destination=job, **settings)
            if job in ("gif", "webp", "png", "svg"):
                return run("plug-in-inbetween-export", image=image, file=self.folder / f"a.{job}",
                           **settings)
            return run("plug-in-inbetween-" + job, image=image, **settings)

    def assert_refused(self, image, jobs, pattern, **settings):
        image.clean_all()
        for job in jobs:
            with self.subTest(job), self.assertRaisesRegex(Failure, pattern):
                self.call(image, job, **settings)
        self.assertFalse(image.is_dirty())
        self.assertEqual((Gimp.get_images(), list(self.folder.iterdir())), ([image], []))

    def test_a_layer_that_memory_cannot_hold(self):
        image = levels(40, 160)
        put_layer(image, "wide", box=(0, 0, 10000, 10000))
        self.assert_refused(image, ANIMATING, "400.0.MB of memory.*“wide” is 10000 × 10000.*crop")

    def test_a_frame_that_memory_cannot_hold(self):
        image = levels(40, 160)
        image.resize(8000, 8000, 0, 0)
        self.assert_refused(image, DRAWING, "of memory.*image is 8000 × 8000.*scale it down")

    def test_frames(self):
        image = levels(*range(40, 150, 10), names="abcdefghijk")
        self.assert_refused(image, ANIMATING, "10001 frames.*limit is 10000.*fewer", inbetweens=999)

    def test_as_many_frames_as_the_limit_at_1080p_are_allowed(self):
        image = levels(*range(40, 140, 10), names="abcdefghij")
        image.resize(1920, 1080, 0, 0)
        (text,) = self.call(image, "inspect", inbetweens=999, loop="cycle")
        self.assertEqual(json.loads(text)["frames"], LIMITS["FRAMES"])

    def test_the_size_of_a_frame(self):
        image = levels(40, 160)
        image.resize(40000, 25001, 0, 0)
        self.assert_refused(image, DRAWING, "40000 × 25001.*limit.*1000 megapixels.*scale")
        self.call(image, "svg", inbetweens=1)

    def test_the_size_of_all_frames(self):
        image = levels(*range(40, 100, 10))
        image.resize(10000, 10000, 0, 0)
        self.assert_refused(image, DRAWING[:4], "5001 frames of 10000 × 10000.*limit.*fewer",
                            inbetweens=999, megabytes=2500)

    def test_the_size_of_a_layer(self):
        image = levels(40, 160)
        put_layer(image, "mural", box=(0, 0, 40000, 25001))
        self.assert_refused(image, READING, "“mural” is 40000 × 25001.*limit.*Crop")
        self.call(image, "get-document")

    def test_the_size_of_all_layers(self):
        image = levels(40, 160)
        for number in range(500):
            put_layer(image, f"mural {number}", box=(0, 0, 40000, 25000))
        self.assert_refused(image, READING, "“mural 499”.*limit of 500000 megapixels.*delete")

    def test_bones(self):
        image = levels(40, 160)
        for name in "ab":
            put_path(image, f"{name}: bones", [(10 * n, 0) for n in range(LIMITS["BONES"] + 2)])
        self.assert_refused(image, ANIMATING, "“a: bones”.*limit of 1000 bones.*joints")

    def test_coordinates(self):
        image = levels(40, 160)
        far = put_path(image, "b: tail", [(0, 0), (LIMITS["COORDINATE"] + 1, 0)])
        image.set_selected_paths([far])
        self.assert_refused(image, (*ANIMATING, "resample"), "“b: tail”.*limit of 1000000.*Move")

    def test_resampled_anchors(self):
        image = levels(40, 160)
        path = put_path(image, "long", [(0, 0), (LIMITS["ANCHORS"] + 1, 0)])
        self.assert_refused(image, ["resample"], "“long”.*limit of 100000.*wider", path=path,
                            spacing=1.0)

    def test_a_key_s_time(self):
        image = levels(40, 160)
        stack(image)[0].set_name(f"a ({LIMITS['DURATION'] + 1}ms)")
        self.assert_refused(image, ANIMATING, "“a .655351ms.”.*limit of 655 seconds.*shorter")

    def test_the_document(self):
        start, depth = '{"version": 1, "editor": {"a": ', LIMITS["DOCUMENT_NESTING"] - 1
        image = levels(40, 160)
        for text, limit in ((start + depth * "[" + depth * "]" + "}}", "limit.* 32"),
                            ((start + "0}}").ljust(LIMITS["DOCUMENT_SIZE"] + 1), "limit.* 8 MiB")):
            self.assert_refused(image, ["set-document"], limit, document=text)
            with_document(image, text.encode())
            self.assert_refused(image, (*ANIMATING, "get-document"), limit)

    def test_the_manual_gives_each_limit_of_the_header(self):
        text = sections((ROOT / "docs/reference.md").read_text())["Limits"]
        given = Counter(int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", text))
        self.assertEqual(Counter(LIMITS.values()) - given, Counter())
