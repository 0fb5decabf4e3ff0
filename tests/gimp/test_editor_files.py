"""The Animation Editor with files, and with an image that changes in GIMP meanwhile."""
from pathlib import Path

from PIL import Image

import controls
from editor import Case, Editor, assert_close, ends, lines, new_image, slow_to_read, times
from gui import Window, find_windows, wait_for, wait_for_plug_in
from stages import kill
from support import Gimp, names, put_layer, put_path, stored, with_document


class Files(Case):
    def test_an_animation_travels_as_text_and_exports(self):
        folder, image = self.folder(), lines(50, 250)
        editor = self.edit(image)
        editor.press("ctrl+shift+c", "Delete", "ctrl+shift+v", "ctrl+shift+s")
        self.choose_file("Save Animation to File", folder / "lines.json")
        editor.press("ctrl+shift+a", "Delete", "ctrl+v")
        editor.wait_for_text("SVG")
        editor.snap("error")
        editor.press("ctrl+o")
        self.choose_file("Load Animation from File")
        editor.press("ctrl+e")
        self.choose_file("Export Animation", folder / "lines.gif")
        options = Window.titled("^Export Options$")
        colors = controls.Controls("Export Options").number(256)
        x, y, _, height = controls.box(colors)
        options.click(x + 12, y + height // 2)
        editor.snap("export")
        options.press("ctrl+a", "2", "alt+o")
        editor.wait_for_text("^Exported")

        # A sheet's JSON would replace the saved text.
        windows = find_windows("")
        editor.press("ctrl+e")
        self.choose_file("Export Animation", folder / "lines.png")
        controls.Controls("Error").label("would replace .*lines.json")
        question = Window(max(find_windows("") - windows, key=int))
        editor.snap("replace")
        question.press("Escape")
        question.wait_until_closed()
        editor.save_and_close()
        self.assertEqual(ends(image, 0.5), [[[100, 150], [380, 150]]])
        self.assertEqual(Image.open(folder / "lines.gif").n_frames, 26)
        self.assertEqual(len(Image.open(folder / "lines.gif").getcolors()), 2)
        self.assertIn("inbetween-animation", (folder / "lines.json").read_text())

    def test_neither_side_loses_work(self):
        image = lines(50, 250)
        editor = self.edit(image)
        put_path(image, "a: extra", [(40, 100), (40, 200)])
        editor.wait_for_ink((40, 150))

        editor.drag((440, 100), (440, 200))
        editor.wait_for_ink((440, 150))
        editor.press("ctrl+w")
        question = Window.titled("^Unsaved Animation$")
        question.press("Escape")
        question.wait_until_closed()
        before = set(Gimp.get_images())
        put_layer(image, "sun", (255, 200, 0, 255), (10, 10, 20, 20))
        editor.wait_for_text("Which version")
        editor.snap("conflict")
        editor.press("alt+d")
        theirs = new_image(before)
        editor.wait_for_text("The other version")
        self.assertIn("sun", names(theirs.get_layers()))
        self.assertIn("a: stroke 1", names(image.get_paths()))

        editor.drag((200, 120), (280, 120))
        editor.wait_for_ink((240, 120))
        editor.press("ctrl+s")
        wait_for("the second stroke", lambda: len(image.get_paths()) == 5)
        editor.drag((200, 180), (280, 180))
        editor.wait_for_ink((240, 180))
        self.display.delete()
        editor.wait_for_text("has been closed")
        editor.press("ctrl+w")
        Window.titled("^Unsaved Animation$").press("Return")
        wait_for_plug_in()
        rescued, = set(Gimp.get_images()) - before - {theirs}
        self.assertEqual(len(ends(rescued, 0)), 5)

    def test_work_outlives_an_editor_that_is_killed(self):
        def spares():
            return [file.read_text() for file in Path(Gimp.directory()).glob("inbetween/*.json")]

        def draw_and_kill(editor):
            editor.drag((440, 100), (440, 200))
            wait_for("the spare copy", lambda: "stroke 1" in "".join(spares()))
            self.assertTrue(kill("inbetween"))
            editor.wait_until_closed()
            wait_for_plug_in()

        image = lines(50, 250)
        draw_and_kill(self.edit(image))
        editor = self.open_editor()
        editor.wait_for_text("unsaved work")
        editor.snap("rescue")
        editor.press("alt+s")
        wait_for("it to be discarded", lambda: not spares())
        editor.save_and_close()

        draw_and_kill(self.open_editor())
        editor = self.open_editor()
        editor.wait_for_text("unsaved work")
        editor.press("alt+r")
        editor.wait_for_text("Gap after “key 1”")
        editor.press("ctrl+z")
        editor.wait_for_text("unsaved work")
        editor.press("ctrl+w")
        editor.wait_until_closed()
        wait_for_plug_in()

        editor = self.open_editor()
        editor.wait_for_text("unsaved work")
        editor.press("alt+r")
        editor.wait_for_text("Gap after “key 1”")
        editor.press("ctrl+s")
        wait_for("Save to remove the copy", lambda: not spares())
        editor.save_and_close()
        assert_close(sorted(ends(image, 0.5)), [[[100, 150], [380, 150]], [[440, 100], [440, 200]]])

    def test_save_waits_for_a_floating_selection_to_be_anchored(self):
        image = lines(50, 250)
        editor = self.edit(image)
        image.select_rectangle(Gimp.ChannelOps.REPLACE, 10, 10, 20, 20)
        floating = Gimp.Selection.float(image, image.get_layers()[-1:], 0, 0)
        editor.go_to(1)
        editor.press("k", "ctrl+s")
        editor.wait_for_text("floating selection")
        self.assertEqual(len(image.get_layers()), 4)
        Gimp.floating_sel_anchor(floating)
        editor.save_and_close()
        self.assertEqual(names(image.get_layers()[::-1]), ["Background", "a", "b", "b 2"])

    def test_an_image_that_grows_past_a_limit_is_not_read_or_saved_in(self):
        image = lines(50, 250)
        editor = self.edit(image)
        mural = Gimp.Layer.new(image, "mural", 40000, 25001, Gimp.ImageType.RGBA_IMAGE, 100,
                               Gimp.LayerMode.NORMAL)
        mural.set_visible(False)
        image.insert_layer(mural, None, 0)
        editor.wait_for_text("“mural” is 40000 × 25001")
        editor.press("k", "ctrl+s")
        editor.go_to(1)
        editor.wait_for_time(1)
        image.remove_layer(mural)
        self.assertEqual(len(image.get_layers()), 3)
        self.gimp.focus()
        editor.focus()
        wait_for("the message to go", lambda: not editor.controls.find("Dismiss"))
        editor.save_and_close()
        self.assertEqual(len(image.get_layers()), 4)

    def test_a_copy_goes_on_without_a_newer_document(self):
        text = b'{"version": 2}'
        image = self.show(with_document(lines(50, 250), text))
        before = set(Gimp.get_images())
        self.choose("r", "i", "e")
        Window.titled("^Unreadable Document$").press("Escape")
        wait_for_plug_in()
        self.assertEqual(set(Gimp.get_images()), before)

        self.choose("r", "i", "e")
        question = Window.titled("^Unreadable Document$")
        controls.Controls("Warning").label("newer release")
        question.snap("unreadable")
        question.press("alt+e")
        copy = new_image(before)
        editor = Editor.titled("^Animation Editor$")
        editor.press("k")
        editor.save_and_close()
        self.assertEqual(times(copy), [0, 0.52, 1])
        self.assertEqual(stored(image), text)
        self.assertFalse(image.is_dirty())

    def test_a_stand_in_has_the_profile_and_resolution_of_a_closed_image(self):
        image, profile = lines(50, 250), Gimp.ColorProfile.new_rgb_adobe()
        image.set_color_profile(profile)
        image.set_resolution(96, 120)
        self.show(image)
        self.choose("r", "i", "e")
        window, before = Window.titled("^Animation Editor$"), set(Gimp.get_images())
        self.display.delete()
        controls.Controls("Animation Editor").label("has been closed")
        window.press("ctrl+s")
        stand_in = new_image(before)
        self.assertTrue(stand_in.get_color_profile().is_equal(profile))
        self.assertEqual(stand_in.get_resolution()[1:], (96, 120))

    def test_a_deleted_key_comes_back_in_a_stand_in(self):
        image = lines(50, 150, 250)
        editor, before = self.edit(image), set(Gimp.get_images())
        editor.press("Delete", "ctrl+s")
        editor.wait_for_text("keys are saved")
        self.display.delete()
        editor.wait_for_text("has been closed")
        editor.press("ctrl+z")
        editor.save_and_close()
        self.assertEqual(times(new_image(before)), [0, 1, 2])

    def test_an_image_that_is_closed_while_it_is_read(self):
        image = slow_to_read(lines(50, 250))
        editor = self.edit(image)
        editor.drag((200, 150), (280, 150))
        editor.wait_for_ink((240, 150))
        before, copies = set(Gimp.get_images()), set()
        editor.press("ctrl+s")
        # Save reads the image through a copy, to look for changes and then to write its own.
        wait_for("the second reading",
                 lambda: copies.update(set(Gimp.get_images()) - before) or len(copies) > 1)
        self.display.delete()
        rescued = new_image(before | copies)
        editor.save_and_close()
        self.assertEqual(len(ends(rescued, 0)), 2)
