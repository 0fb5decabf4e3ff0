"""The document in a real image: through XCF files, duplicates, copies and new names."""
import json
from pathlib import Path

from support import (Case, Failure, Gimp, frames, inbetween, inspect, levels, pixels, put_layer,
                     reopened, run, stack, stored, with_document)

DATA = Path(__file__).parents[1] / "data"


def get(image):
    return json.loads(run("plug-in-inbetween-get-document", image=image)[0])


def put(image, **members):
    run("plug-in-inbetween-set-document", image=image,
        document=json.dumps({"version": 1, **members}))


def rename(image, old, new):
    image.get_layer_by_name(old).set_name(new)
    image.get_path_by_name(old).set_name(new)


class Document(Case):
    def test_get_then_set_changes_nothing(self):
        image = levels(40, 160)
        image.clean_all()
        self.assertEqual(get(image), {"version": 1})
        self.assertFalse(image.is_dirty())
        put(image, keys=[{"layer": "A", "inbetweens": 2}])
        self.assertTrue(image.is_dirty())
        image.clean_all()
        put(image, **get(image))
        self.assertFalse(image.is_dirty())
        self.assertEqual(inspect(image)["frames"], 4)

    def test_an_error_stores_nothing(self):
        image = levels(40, 160)
        image.clean_all()
        with self.assertRaisesRegex(Failure, r"keys\[1\].layer” is \"z\""):
            put(image, keys=[{"layer": "a", "turns": 1}, {"layer": "z"}])
        self.assertFalse(image.is_dirty())
        self.assertEqual(image.get_layer_by_name("a").get_parasite_list(), [])

    def test_it_survives_xcf_duplicates_new_names_and_a_new_order(self):
        image = levels(40, 100, 160)
        put(image, keys=[{"layer": "a", "turns": 1}], styles=[{"path": "a", "width": 9}])
        image = reopened(image, self.folder).duplicate()
        rename(image, "a", "last")
        image.raise_item_to_top(image.get_layer_by_name("last"))
        self.assertEqual(get(reopened(image, self.folder)), {
            "version": 1, "keys": [{"layer": "last", "turns": 1}],
            "styles": [{"path": "last", "width": 9}]})

    def test_a_new_key_keeps_the_style_and_the_original_all_else(self):
        image = levels(40, 160)
        keys = [{"layer": "b", "turns": 1}]
        put(image, keys=keys, styles=[{"path": "b", "color": "#ff0000", "width": 6}])
        run("plug-in-inbetween-add-key", image=image, drawables=[image.get_layer_by_name("b")])
        self.assertEqual(tuple(frames(image, inbetweens=1)[-1][160, 100]), (255, 0, 0, 255))
        for twin in image.duplicate(), reopened(image, self.folder):
            self.assertEqual(get(twin)["keys"], keys)
            self.assertEqual([style["path"] for style in get(twin)["styles"]], ["b", "b 2"])

        put(image, styles=get(image)["styles"][:1])
        self.assertEqual(tuple(frames(image, inbetweens=1)[-1][160, 100]), (0, 0, 0, 255))

    def test_a_child_of_a_group_can_be_named(self):
        image = levels(40, 160)
        group = Gimp.GroupLayer.new(image, "c")
        image.insert_layer(group, None, 0)
        hat = put_layer(image, "hat", group=group)
        put(image, held=[{"layer": "hat"}])
        hat.set_name("cap")
        self.assertEqual(get(image)["held"], [{"layer": "cap"}])

    def test_colours_are_srgb_in_any_image(self):
        wide, grey = levels(40, 160), levels(40, 160)
        wide.set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
        grey.convert_grayscale()
        for image, wanted in (wide, (51, 153, 102, 255)), (grey, (135, 135, 135, 255)):
            put(image, styles=[{"path": name, "color": "#339966", "width": 6} for name in "ab"])
            middle = stack(inbetween(image, inbetweens=1))[1]
            self.assert_close(pixels(middle)[100, 100], wanted, 1)

    def test_a_deleted_item_warns_by_name(self):
        image = levels(40, 100, 160)
        put(image, keys=[{"layer": "b", "turns": 1}])
        image.remove_layer(image.get_layer_by_name("b"))
        image.remove_path(image.get_path_by_name("b"))
        self.assertRegex("\n".join(inspect(image)["warnings"]), "“b” in “keys”.*deleted")

    def test_a_damaged_or_newer_one_is_refused_and_kept(self):
        for text, cause in (b'{"version": 2}', "newer"), (b'{"version": 1, "keys": [', "damaged"):
            image = levels(40, 160)
            with_document(image, text)
            for call in inbetween, inspect, get:
                with self.assertRaisesRegex(Failure, cause):
                    call(image)
            self.assertEqual(stored(image), text)
            put(image)
            self.assertEqual(inspect(image)["warnings"], [])

    def test_an_image_saved_with_version_1_opens_whole(self):
        image = run("gimp-xcf-load", file=DATA / "version-1.xcf")[0]
        self.assertEqual(get(image), json.loads((DATA / "document-1.json").read_text()))
        self.assertEqual(inspect(image)["frames"], 7)

    def test_the_in_betweens_saved_with_version_1_are_still_known(self):
        """It has kept paths, a retouched frame and the editor's settings."""
        image = run("gimp-xcf-load", file=DATA / "version-1-frames.xcf")[0]
        self.assertEqual(get(image), json.loads((DATA / "document-1-editor.json").read_text()))
        found = inspect(image, inbetweens=3)
        self.assertEqual([(key["paths"], key["time"]) for key in found["keys"]],
                         [(["a"], 0), (["b"], 0.16), (["Frame 008"], 0.28), (["c"], 0.32)])
        self.assertEqual(found["warnings"], [])
        inbetween(image, destination="this-image", inbetweens=3)
        self.assertEqual((len(stack(image)), len(image.get_paths())), (9, 4))
