"""WebP files and sprite sheets, as Pillow reads them, and exports that fail."""
import json
import os
import time
from pathlib import Path

import numpy
from PIL import Image

from exports import Case, drawn, hop, on_white, play, shading, squares, ticks
from support import Failure, Gio, levels, run, stack

FORMATS = "gif", "webp", "png", "svg"


class WebP(Case):
    def test_it_is_lossless_with_full_alpha(self):
        for settings in {"loop": "ping-pong", "inbetweens": 4}, {"easing": "hold"}:
            image = hop()
            stack(image)[1].set_opacity(40)
            got = play(self.export(image, "a.WEBP", fill_color="teal", strict=True, **settings))
            wanted = drawn(image, fill_color="teal", **settings)
            for ours, theirs in zip(ticks(got), ticks(wanted), strict=True):
                numpy.testing.assert_array_equal(ours[..., 3], theirs[..., 3])
                numpy.testing.assert_array_equal(on_white(ours), on_white(theirs))

    def test_equal_frames_keep_their_duration(self):
        for y, settings in (40, {}), (-90, {}), (40, {"background_color": "tan", "repeat": False}):
            image = levels(y, y)
            for lossless in True, False:
                file = self.export(image, "a.webp", inbetweens=2, lossless=lossless, **settings)
                ((picture, delay),), wanted = play(file), drawn(image, inbetweens=2, **settings)
                self.assertEqual(delay, 160)
                self.assert_close(on_white(picture), on_white(wanted[0][0]), 0 if lossless else 40)
                with Image.open(file) as webp:
                    self.assertEqual(webp.info["loop"], int("repeat" in settings))

    def test_quality_and_repeat(self):
        image = hop(numpy.random.default_rng(1).integers(0, 9, (200, 200, 4)) * (1, 1, 1, 0)
                    + shading() // (2, 2, 2, 1))
        exact = self.export(image, "a.webp", inbetweens=1)
        rough = self.export(image, "b.webp", inbetweens=1, lossless=False, quality=30, repeat=False)
        self.assertLess(rough.stat().st_size, exact.stat().st_size / 4)
        for file, loops in (exact, 0), (rough, 1):
            with Image.open(file) as webp:
                self.assertEqual((webp.n_frames, webp.info["loop"]), (5, loops))


class Time(Case):
    def delays(self, name, image, **settings):
        file = self.export(image, name, strict=True, **settings)
        if file.suffix == ".png":
            index = json.loads(file.with_suffix(".json").read_text())
            return [entry["duration"] for entry in index["frames"]]
        return [delay for _, delay in play(file)]

    def test_each_format_plays_a_second_in_a_second(self):
        for name, rate, frames, lengths in (
                ("a.gif", 60, 50, {20}), ("a.webp", 60, 60, {16, 17}), ("a.png", 60, 60, {16, 17}),
                ("a.gif", 125, 50, {20}), ("a.webp", 125, 90, {11, 12}), ("a.png", 125, 125, {8})):
            with self.subTest(f"{name} at {rate}"):
                delays = self.delays(name, levels(10, 190), frame_rate=float(rate))
                self.assertEqual((len(delays) - 1, sum(delays[:-1]), set(delays)),
                                 (frames, 1000, lengths))

    def test_a_gif_that_drops_its_rate_moves_evenly(self):
        image = squares((0, 20), (150, 20))
        frames = play(self.export(image, "a.gif", frame_rate=60.0))
        lefts = [numpy.flatnonzero(picture[25, :, 3])[0] for picture, _ in frames]
        self.assertEqual(lefts, list(range(0, 151, 3)))

    def test_only_layers_warn_of_a_high_rate(self):
        image = levels(40, 160)
        self.export(image, "a.svg", frame_rate=60.0, strict=True)
        result, warnings = run("plug-in-inbetween", image=image, frame_rate=60.0)
        self.assertEqual(len(stack(result)), 61)
        self.assertRegex(warnings, "under 20 ms.*File > Export")


class Sheet(Case):
    def read(self, file):
        index = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
        with Image.open(file) as png:
            self.assertEqual(index["meta"]["size"], {"w": png.width, "h": png.height})
            self.assertEqual(index["meta"]["image"], file.name)
            return numpy.array(png.convert("RGBA")), index["frames"]

    def test_each_frame_is_where_its_index_says(self):
        image, settings = hop(shading()), {"frame_rate": 3.0, "columns": 3, "padding": 5}
        sheet, index = self.read(self.export(image, "a.b.PNG", **settings))
        self.assertEqual(sheet.shape[:2], (610, 610))
        for entry, (picture, _) in zip(index, drawn(image, **settings), strict=True):
            x, y, w, h = map(entry["frame"].get, "xywh")
            numpy.testing.assert_array_equal(sheet[y:y + h, x:x + w], picture)
            self.assertIn(entry["duration"], (333, 334))
            sheet[y:y + h, x:x + w] = 0
        self.assertFalse(sheet[..., 3].any(), "padding and spare cells are transparent")

    def test_columns(self):
        image = levels(-90, 100)
        for columns, shape in (0, (600, 600)), (1, (1800, 200)), (50, (200, 1800)):
            sheet, index = self.read(self.export(image, "a.png", inbetweens=7, columns=columns))
            self.assertEqual((sheet.shape[:2], len(index)), (shape, 9))

    def test_too_large_a_sheet_is_refused(self):
        image = levels(40, 100, 160, 100)
        with self.assertRaisesRegex(Failure, "200 × 600200.*limit.*columns"):
            self.export(image, "a.png", inbetweens=999, columns=1)
        image.resize(2000, 2000, 0, 0)
        with self.assertRaisesRegex(Failure, "limit.*megapixels"):
            self.export(image, "a.png", inbetweens=999)

    def test_neither_file_changes_unless_both_can(self):
        (self.folder / "a.png").write_text("old")
        (self.folder / "a.json").mkdir()
        with self.assertRaisesRegex(Failure, "a.json"):
            self.export(hop(), "a.png")
        self.assertEqual((self.folder / "a.png").read_text(), "old")

    def test_a_file_that_is_not_its_index_is_spared(self):
        self.export(hop(), "other.png", inbetweens=1)
        index, other = self.folder / "a.json", (self.folder / "other.json").read_bytes()
        for content in (b'{"lives": 3}', other, b'{"frames": [], "meta": 1}', b"notes",
                        b'{"meta": {"image": "a.png"}}', b'{"frames": [], "meta": {"image": {}}}',
                        b'{"a":' + 100000 * b"[", b"\xff\xfe\x00", bytes(range(256)) * 100000):
            index.write_bytes(content)
            with self.assertRaisesRegex(Failure, "a.json”.*another name"):
                self.export(hop(), "a.png")
            self.assertEqual(index.read_bytes(), content)
            self.assertFalse((self.folder / "a.png").exists())

    def test_its_own_index_is_replaced_however_it_was_saved(self):
        index = self.export(hop(), "é.png", inbetweens=1).with_suffix(".json")
        text = index.read_text(encoding="utf-8")
        for content in (b"", text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"),
                        text.encode("utf-16"), json.dumps(json.loads(text)).encode()):
            index.write_bytes(content)
            self.assertEqual(len(self.read(self.export(hop(), "é.png", inbetweens=2))[1]), 7)

    def test_a_link_is_judged_by_the_file_that_it_leads_to(self):
        link, real = self.folder / "a.json", self.folder / "real.json"
        link.symlink_to(real.name)
        for _ in range(2):
            self.export(hop(), "a.png", inbetweens=1)
            self.assertTrue(link.is_symlink() and '"frames"' in real.read_text())
        real.write_text("mine")
        with self.assertRaisesRegex(Failure, "a.json”"):
            self.export(hop(), "a.png")
        self.assertEqual(real.read_text(), "mine")


class Files(Case):
    def test_odd_names(self):
        for stem in "100% <é> \"日本\" 'a' &#?;\\", "-" + 240 * "x":
            for extension in *FORMATS, "png":
                file = self.export(levels(40, 160), f"{stem}.{extension}", inbetweens=1)
                self.assertGreater(file.stat().st_size, 100)
            self.assertEqual(json.loads(file.with_suffix(".json").read_bytes())["meta"]["image"],
                             stem + ".png")

    def test_a_link_and_permissions_are_kept(self):
        real, link = self.folder / "real.gif", self.folder / "link.gif"
        real.write_text("old")
        real.chmod(0o640)
        link.symlink_to("real.gif")
        self.export(hop(), "link.gif")
        self.assertTrue(link.is_symlink())
        self.assertEqual((real.read_bytes()[:3], real.stat().st_mode & 0o777), (b"GIF", 0o640))

    def test_the_image_is_left_alone(self):
        image = hop()
        image.clean_all()
        for extension in FORMATS:
            self.export(image, "a." + extension, inbetweens=1)
        self.assertFalse(image.is_dirty())

    def test_a_missing_or_unknown_name_lists_the_formats(self):
        for file in ({}, {"file": Gio.File.new_for_uri("")}, {"file": self.folder / "a.doc"},
                     {"file": self.folder / "a.gif" / "gif"}):
            with self.assertRaisesRegex(Failure, r"\.gif, \.webp, \.png.*\.svg"):
                run("plug-in-inbetween-export", image=hop(), **file)

    def test_a_folder_that_cannot_be_written_is_named(self):
        locked = self.folder / "locked"
        locked.mkdir(0o500)
        # Nothing is locked to root.
        for folder in self.folder / "missing", locked if os.geteuid() else Path("/proc"):
            for extension in FORMATS:
                with self.assertRaisesRegex(Failure, f"folder “{folder}”"):
                    self.export(hop(), folder / f"a.{extension}")

    def test_a_canvas_too_large_for_the_format(self):
        image = hop()
        image.resize(70000, 200, 0, 0)
        for name, limit in ("a.gif", 65535), ("a.webp", 16383):
            with self.assertRaisesRegex(Failure, f"limit.*{limit}"):
                self.export(image, name)

    def test_a_failure_leaves_the_old_file(self):
        for extension in FORMATS:
            old = self.folder / f"old.{extension}"
            old.write_text("old")
            for image, settings in (levels(40), {}), (hop(), {"inbetweens": 0, "strict": True}):
                with self.assertRaises(Failure):
                    self.export(image, old.name, **settings)
                self.assertEqual(old.read_text(), "old")
        self.assertEqual(len(list(self.folder.iterdir())), len(FORMATS))

    def test_a_draft_from_another_sandbox_stays_for_a_day(self):
        fresh, stale, mine = (self.folder / f".inbetween-draft-2147483647-{end}" for end in (
            "00000000-00000000", "00000001-00000000", "00000001-00000000.gif"))
        for draft, age in (fresh, 3600), (stale, 2 * 86400), (mine, 2 * 86400):
            draft.touch()
            os.utime(draft, 2 * (time.time() - age,))
        run("plug-in-inbetween-export", image=hop(), file=self.folder / "a.svg", inbetweens=1)
        self.assertCountEqual(self.folder.glob(".*"), [fresh, mine])
