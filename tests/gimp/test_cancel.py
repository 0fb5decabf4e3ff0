"""GIMP's Cancel kills the plug-in where it stands. These do that at each stage."""
import contextlib

from exports import Case, hop, shading
from stages import killing_after
from states import state
from support import Failure, Gimp, inbetween, inspect, run, stack

EXTENSIONS = "gif", "webp", "png", "apng", "mp4", "svg"

# A run that has passed one of these is reading, preparing, rendering and writing a frame.
READING, PREPARING, RENDERING, WRITING = ("start", 1), ("read", 1), ("prepare", 1), ("draw", 8)
MAKING_AN_IMAGE = READING, RENDERING


def is_marked(image):
    return any(name.startswith("inbetween-run") for name in image.get_parasite_list())


def newest_item(image):
    layer = Gimp.Layer.new(image, None, 1, 1, Gimp.ImageType.RGBA_IMAGE, 100, Gimp.LayerMode.NORMAL)
    number = layer.get_id()
    layer.delete()
    return number


class Cancel(Case):
    def setUp(self):
        """An image with a document, a filter and an earlier run's frames; and files to replace."""
        super().setUp()
        self.image = hop(shading())
        backdrop = stack(self.image)[0]
        backdrop.append_filter(Gimp.DrawableFilter.new(backdrop, "gegl:invert-gamma", "invert"))
        run("plug-in-inbetween-set-document", image=self.image,
            document='{"version": 1, "styles": [{"path": "a", "width": 5}]}')
        inbetween(self.image, destination="this-image", inbetweens=1, keep_paths=True)
        self.old = {f"a.{extension}": extension for extension in EXTENSIONS}
        self.old["a.json"] = '{"frames": [], "meta": {"image": "a.png"}}'
        for name, text in self.old.items():
            (self.folder / name).write_text(text)

    def files(self):
        return {file.name: file.read_text() for file in self.folder.iterdir()}

    @contextlib.contextmanager
    def assert_harmless(self, stage=None):
        self.image.clean_all()
        before, first = state(self.image), newest_item(self.image)
        with self.assertRaises(Failure):
            yield
        self.assertEqual(self.files(), self.old, "not even a hidden file")
        self.assertEqual(state(self.image), before)
        self.assertFalse(self.image.is_dirty(), "not even an empty undo step")

        # The next run clears away the rest. A kill can come between making a thing and marking it.
        run("plug-in-inbetween-get-document", image=self.image)
        newest = max(Gimp.get_images(), key=Gimp.Image.get_id)
        if stage in MAKING_AN_IMAGE and newest != self.image and not is_marked(newest):
            newest.delete()
        self.assertEqual(Gimp.get_images(), [self.image])
        self.assertEqual([name for name in Gimp.get_parasite_list() if "inbetween" in name], [])
        items = filter(Gimp.Item.id_is_valid, range(first, newest_item(self.image)))
        self.assertLessEqual(len(list(items)), 1)

    def test_the_filter(self):
        for destination in "new-image", "this-image":
            for stage in READING, PREPARING, RENDERING, WRITING:
                with self.subTest(f"{destination} {stage}"):
                    with self.assert_harmless(stage), killing_after(*stage):
                        inbetween(self.image, destination=destination, keep_paths=True)

    def test_add_key(self):
        with self.assert_harmless(READING), killing_after(*READING):
            run("plug-in-inbetween-add-key", image=self.image, drawables=stack(self.image)[-1:])

    def test_exports(self):
        for extension in EXTENSIONS:
            if extension == "svg":
                self.image.remove_layer(stack(self.image)[0])
            for stage in RENDERING, ("write", 2):
                with self.subTest(f"{extension} {stage}"):
                    with self.assert_harmless(stage), killing_after(*stage):
                        self.export_to(extension)

    def export_to(self, extension):
        run("plug-in-inbetween-export", image=self.image, file=self.folder / f"a.{extension}",
            inbetweens=3)

    def test_exports_whose_draft_is_whole(self):
        self.image.remove_layer(stack(self.image)[0])
        for extension in EXTENSIONS:
            with self.subTest(extension):
                with self.assert_harmless(), killing_after("draft"):
                    self.export_to(extension)

    def test_a_sequence(self):
        with self.assert_harmless(), killing_after("write", 3):
            self.export_to("##.png")

    def test_a_finished_image_is_not_cleared_away(self):
        finished = inbetween(self.image, inbetweens=1)
        with self.assertRaises(Failure), killing_after(*WRITING):
            inbetween(self.image)
        self.assertEqual(len(Gimp.get_images()), 3)
        inspect(self.image)
        self.assertCountEqual(Gimp.get_images(), [self.image, finished])

    def test_the_image_may_be_closed_before_the_next_run(self):
        with self.assertRaises(Failure), killing_after(*WRITING):
            inbetween(self.image, destination="this-image")
        self.image.delete()
        self.assertEqual(inspect(hop(), inbetweens=1)["frames"], 5)
