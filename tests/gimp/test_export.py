"""WebP, APNG, numbered files and sprite sheets, as Pillow reads them, and exports that fail."""
import json
import os
import re
import time
from pathlib import Path

import numpy
from PIL import Image

from exports import Case, drawn, hop, on_white, play, shading, squares, ticks
from support import Failure, Gio, levels, run, stack

FORMATS = "gif", "webp", "png", "apng", "svg", "mp4", "webm"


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
        for y, settings in (40, {}), (-90, {}), (40, {"background_color": "teal", "repeat": False}):
            image = levels(y, y)
            for lossless in True, False:
                file = self.export(image, "a.webp", inbetweens=2, lossless=lossless, **settings)
                got, ((wanted, _), *_) = play(file), drawn(image, inbetweens=2, **settings)
                self.assertEqual(sum(delay for _, delay in got), 160)
                for picture, _ in got:
                    self.assert_close(on_white(picture), on_white(wanted), 0 if lossless else 48)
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


class Apng(Case):
    def test_it_is_exact(self):
        for backdrop in None, shading():
            image, settings = hop(backdrop), {"inbetweens": 3, "fill_color": "teal"}
            stack(image)[-1].set_opacity(40)
            file = self.export(image, "a.APNG", repeat=backdrop is None, **settings)
            for ours, theirs in zip(play(file), drawn(image, **settings), strict=True):
                numpy.testing.assert_array_equal(ours[0], theirs[0])
                self.assertEqual(ours[1], theirs[1])
            with Image.open(file) as png:
                self.assertEqual(png.info["loop"], int(backdrop is not None))

    def test_a_hold_longer_than_one_delay_can_be(self):
        image = levels(40, 160, names=["a (200 s)", "b"])
        frames = play(self.export(image, "a.apng", inbetweens=0))
        self.assertEqual([delay for _, delay in frames], 4 * [50000] + [40])
        numpy.testing.assert_array_equal(frames[3][0], frames[0][0])


class Sequence(Case):
    def names(self):
        return sorted(file.name for file in self.folder.iterdir())

    def test_each_frame_is_a_file(self):
        image = hop()
        self.export(image, "#1 %d-###.PNG", inbetweens=1, strict=True)
        self.assertEqual(self.names(), [f"#1 %d-00{n}.PNG" for n in range(1, 6)])
        for name, (wanted, _) in zip(self.names(), drawn(image, inbetweens=1)):
            with Image.open(self.folder / name) as png:
                numpy.testing.assert_array_equal(numpy.array(png), wanted)

    def test_a_shorter_export_leaves_no_old_frames(self):
        (self.folder / "b-05.png").write_text("mine")
        for inbetweens in 4, 1:
            self.export(levels(40, 160), "a-##.png", inbetweens=inbetweens)
        self.assertEqual(self.names(), ["a-01.png", "a-02.png", "a-03.png", "b-05.png"])

    def test_files_that_are_not_its_own_stop_it(self):
        self.export(levels(40, 160), "a-##.png", inbetweens=1)
        for name in "a-00.png", "a-57.png", "a-3.png", "a-02.png":
            Image.new("RGB", (4, 4)).save(self.folder / name)
            before = {file: file.read_bytes() for file in self.folder.iterdir()}
            with self.assertRaisesRegex(Failure, f"{name}”.*another name"):
                self.export(hop(), "a-##.png", inbetweens=2)
            self.assertEqual({file: file.read_bytes() for file in self.folder.iterdir()}, before)
            (self.folder / name).unlink()

    def test_other_exports_that_fit_its_name_stop_it(self):
        for other, name, shown in (("a-1.png", "a-##.png", "a-1.png"),
                                   ("b2##.png", "b##.png", r"b20\d.png"),
                                   ("c0##.png", "c##.png", r"c00\d.png")):
            self.export(levels(40, 160), other, inbetweens=1)
            before = self.names()
            with self.assertRaisesRegex(Failure, f"{shown}”.*another name"):
                self.export(levels(40, 160), name, inbetweens=1)
            self.assertEqual(self.names(), before)

    def test_uneven_frames_warn(self):
        self.export(levels(40, 160, names=["a", "b (1s)"]), "a##.png", inbetweens=1)
        self.assertIn("from 40 to 1000 ms", self.warnings)


class Scale(Case):
    def test_stills_and_strokes_are_drawn_at_that_size(self):
        image, settings = hop(shading()), {"inbetweens": 1, "fill_color": "red"}
        for scale in 0.5, 3.0:
            large = image.duplicate()
            large.scale(200 * scale, 200 * scale)
            got = play(self.export(image, "a.apng", scale=scale, stroke_width=4.0, **settings))
            for (ours, _), (theirs, _) in zip(
                    got, drawn(large, stroke_width=4 * scale, **settings), strict=True):
                self.assertTrue((ours[..., 3] == 255).all())
                self.assertLess(numpy.percentile(abs(ours - theirs.astype(int)), 99.9), 12)

    def test_pixel_art_is_enlarged_by_whole_pixels(self):
        image, settings = levels(40, 161), {"inbetweens": 2, "pixel_art": True}
        got = play(self.export(image, "a.webp", scale=2.8, **settings))
        self.assertIn("the scale is 3", self.warnings)
        for (ours, _), (theirs, _) in zip(got, drawn(image, **settings), strict=True):
            numpy.testing.assert_array_equal(ours, theirs.repeat(3, 0).repeat(3, 1))

    def test_an_svg_keeps_its_coordinates(self):
        text = self.export(hop(), "a.svg", scale=1.5, inbetweens=1).read_text()
        self.assertIn('width="300" height="300" viewBox="0 0 200 200"', text)


class MaxSize(Case):
    def test_the_file_nearly_fills_it_or_the_error_says_what_would_do(self):
        image = hop(numpy.random.default_rng(1).integers(0, 30, (200, 200, 4)) * (1, 1, 1, 0)
                    + shading() // (2, 2, 2, 1))
        for name, limit in ("a.gif", 20), ("a.webp", 12), ("a.mp4", 8):
            with self.subTest(name):
                free = self.export(image, name, inbetweens=1).read_bytes()
                roomy = self.export(image, name, inbetweens=1, max_size=1000).read_bytes()
                self.assertEqual(len(roomy), len(free))
                self.assertGreater(len(free), 1000 * limit)
                file = self.export(image, name, inbetweens=1, max_size=limit)
                self.assertIn(file.stat().st_size, range(750 * limit, 1000 * limit + 1))
        with self.assertRaisesRegex(Failure, r"smallest is \d+ kB") as refusal:
            self.export(image, "b.gif", inbetweens=1, max_size=1)
        self.assertFalse((self.folder / "b.gif").exists())
        smallest = int(re.search(r"smallest is (\d+)", str(refusal.exception))[1])
        self.export(image, "b.gif", inbetweens=1, max_size=smallest)
        self.export(image, "b.apng", inbetweens=1, max_size=1)
        self.assertIn("over the limit of 1 kB", self.warnings)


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

    def test_a_packed_sheet_gives_back_every_frame(self):
        image = levels(-90, 100, 150)
        settings = {"inbetweens": 2, "loop": "ping-pong", "stroke_width": 9.0}
        sheet, index = self.read(self.export(image, "a.png", packed=True, padding=4, **settings))
        wanted = [picture for picture, _ in drawn(image, **settings)]
        for entry, picture in zip(index, wanted, strict=True):
            x, y, w, h = map(entry["frame"].get, "xywh")
            left, top, *size = map(entry["spriteSourceSize"].get, "xywh")
            self.assertEqual((size, entry["trimmed"], entry["sourceSize"]),
                             ([w, h], True, {"w": 200, "h": 200}))
            cell, frame = sheet[y:y + h, x:x + w], numpy.zeros_like(picture)
            frame[top:top + h, left:left + w] = cell
            numpy.testing.assert_array_equal(frame, picture)
            numpy.testing.assert_array_equal(sheet[y - 2:y + h + 2, x - 2:x + w + 2],
                                             numpy.pad(cell, ((2, 2), (2, 2), (0, 0)), "edge"))
        self.assertEqual(len({str(entry["frame"]) for entry in index}),
                         len({picture.tobytes() for picture in wanted}))
        self.assertLess(sheet.size, wanted[0].size)

    def test_a_side_too_long_for_a_texture_warns(self):
        for columns, warns in (40, False), (41, True):
            self.export(levels(40, 160), "a.png", inbetweens=39, columns=columns)
            self.assertEqual("graphics cards" in self.warnings, warns)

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
        for stem in "100% <é> \"日本\" 'a' &#?;\\", "-a:b%03d" + 230 * "x":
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
