"""An image has one set of settings, whichever window changed it."""
import json
from pathlib import Path

from controls import Controls, middle
from editor import Case, document, lines, new_image
from exports import play
from gui import Window, opened_by, wait_for, wait_for_plug_in, xdotool
from states import state
from support import (Gimp, Gio, blank_image, delays, frames, inbetween, level, names, pixels,
                     put_layer, put_path, reopened, run, stack, stored)
from test_dialog import Dialog, keep_screen
from test_pixel_art import count_colors, robots

DATA = Path(__file__).parent.parent / "data"


def with_settings(image, **settings):
    members = {name.replace("_", "-"): value for name, value in settings.items()}
    run("plug-in-inbetween-set-document", image=image,
        document=json.dumps({"version": 1, "editor": members}))
    return image


def setting(image, name):
    return document(image).get("editor", {}).get(name)


class Settings(Case):
    def open_dialog(self, key="i", title="^Inbetween$"):
        self.choose("r", "i", key)
        dialog = Dialog.titled(title)
        wait_for("the dialog to be drawn", lambda: dialog.picture().std() > 20)
        return dialog

    def made_by(self, action):
        before = set(Gimp.get_images())
        action()
        return new_image(before)

    def accept(self, dialog):
        """Returns the image of the frames."""
        made = self.made_by(lambda: dialog.press("alt+o"))
        wait_for_plug_in()
        return made

    def repeat(self):
        made = self.made_by(lambda: self.gimp.press("ctrl+f"))
        wait_for_plug_in()
        return made

    def make_frames(self, editor):
        made = self.made_by(lambda: editor.press("ctrl+m"))
        editor.wait_for_text("frames are open")
        return made

    def assert_frames(self, made, image, **settings):
        """They are those that a script gets with these arguments."""
        wanted = inbetween(image, **settings)
        self.assertEqual(delays(made), delays(wanted))
        for got, frame in zip(stack(made), stack(wanted)):
            self.assertLessEqual(abs(pixels(got).astype(int) - pixels(frame)).max(), 1)

    def test_the_export_dialog_reaches_the_editor_through_a_file(self):
        folder, image = self.folder(), self.show(lines(50, 250, 100))
        image.set_file(Gio.File.new_for_path(str(folder / "keys.xcf")))
        dialog = self.open_dialog("x", "^Export Inbetweened Animation$")
        dialog.set_timing(3, rate=10)
        dialog.press("alt+e", "Down", "alt+p", "End", "alt+m")
        dialog.press("alt+j", "Tab", "space")
        xdotool("mousemove", 1365, 0)  # A tooltip would pass for the message.
        opened_by(lambda: dialog.press("alt+o")).press("Escape")
        wait_for_plug_in()
        chosen = dict(inbetweens=3, frame_rate=10.0, easing="start-slow", loop="ping-pong",
                      spline=True)

        again = reopened(image, folder)
        editor = self.edit(again)
        editor.snap("settings-from-export")
        self.assert_frames(self.make_frames(editor), again, **chosen)
        editor.press("ctrl+e")
        self.choose_file("Export Animation", folder / "editor.gif")
        Window.titled("^Export Options$").press("alt+o")
        editor.wait_for_text("^Exported")
        self.assertEqual(len(play(folder / "editor.gif")), 16)
        self.assertEqual((folder / "editor.gif").read_bytes(), (folder / "keys.gif").read_bytes())

        editor.enter("Frame rate", 20)
        editor.save_and_close()
        self.present(again)
        self.assert_frames(self.accept(self.open_dialog()), again, **chosen | {"frame_rate": 20.0})

    def test_every_setting_is_used_by_the_dialog_and_the_editor_but_not_by_a_script(self):
        plain = dict(inbetweens=2, frame_rate=5.0, easing="bounce", loop="cycle", spline=True,
                     motion="straight", turns=1, pairing="order", keys="all", draw="strokes",
                     stroke_width=9.0, pixel_art=True, skinning="linear")
        image = blank_image()
        for name, y in ("a", 40), ("b", 160):
            put_layer(image, name)
            put_path(image, name, [(40, y), (160, y), (100, 100)], closed=True)
        untouched = frames(image)
        with_settings(image, **plain, stroke_color=[1, 1, 1, 0], fill_color=[0, 1, 0, 1],
                      background_color=[0, 0, 1, 1])
        chosen = plain | dict(stroke_color="#ffffff00", fill_color="#00ff00",
                              background_color="#0000ff")
        before = state(self.show(image))
        self.assertEqual([frame.tobytes() for frame in frames(image)],
                         [frame.tobytes() for frame in untouched])
        inbetween(image, loop="ping-pong")
        self.assert_frames(self.accept(self.open_dialog()), image, **chosen)

        self.present(image)
        self.choose("r", "i", "e")
        window = Window.titled("^Animation Editor$")
        wait_for("the background", lambda: (window.picture() == (0, 0, 255)).all(2).sum() > 9999)
        window.snap("settings-background")
        self.assert_frames(self.made_by(lambda: window.press("ctrl+m")), image, **chosen)
        self.assertEqual(state(image), before)
        self.assertFalse(image.is_dirty())

    def test_the_dialog_tells_of_pixel_art_and_the_image_keeps_detection_off(self):
        image = self.show(with_settings(robots(), inbetweens=1))
        dialog, controls = self.open_dialog(), Controls("Inbetween")
        controls.label("look like pixel art")
        dialog.press("alt+y")
        box = controls["Detect pixel art"]
        keep_screen("pixel-art")
        dialog.click(*middle(box))
        wait_for("the note to go", lambda: "look like" not in " ".join(controls.names()))
        made = self.accept(dialog)
        self.assertGreater(count_colors([pixels(layer) for layer in stack(made)]), 4)
        self.assertIs(setting(image, "detect-pixel-art"), False)

    def test_only_an_accepted_change_is_stored_and_it_is_one_undo_step(self):
        image = self.show(lines(50, 250))
        before = state(image)
        dialog = self.open_dialog()
        dialog.set_timing(3)
        dialog.close("alt+c")
        dialog = self.open_dialog()
        dialog.press("alt+v")
        dialog.press("alt+k", "Tab", "space", "Tab", "space")
        self.assertEqual(len(self.accept(dialog).get_paths()), 26)
        self.assertFalse(image.is_dirty())

        self.present(image)
        dialog = self.open_dialog()
        dialog.set_timing(1)
        dialog.press("alt+v")
        dialog.press("alt+k", "Tab", "space", "Tab", "space")
        dialog.put_frames_in_this_image()
        dialog.close("alt+o")
        self.assertEqual((setting(image, "inbetweens"), len(stack(image))), (1, 4))
        self.assertIsNone(setting(image, "strict"))
        self.undo("the image to be clean", lambda: not image.is_dirty())
        self.assertEqual(state(image)["parasites"], before["parasites"])
        self.assertEqual(len(stack(image)), 3)

    def test_selected_keys_are_for_one_run_and_its_repeats(self):
        image = with_settings(lines(50, 150, 250), inbetweens=1)
        image.set_selected_layers(image.get_layers()[:2])
        self.show(image)
        dialog = self.open_dialog()
        dialog.press("alt+v")
        dialog.press("alt+k", "Down")
        self.assertEqual(len(stack(self.accept(dialog))), 3)
        self.present(image)
        self.assertEqual(len(stack(self.repeat())), 3)
        self.present(image)
        self.assertEqual(len(stack(self.accept(self.open_dialog()))), 5)
        self.assertFalse(image.is_dirty())

    def test_repeat_uses_an_images_own_settings_or_gives_it_the_last(self):
        first = self.show(lines(50, 250))
        dialog = self.open_dialog()
        dialog.set_timing(3)
        self.accept(dialog)

        bare = self.show(lines(50, 250))
        self.assertEqual(len(stack(self.repeat())), 5)
        self.assertEqual(setting(bare, "inbetweens"), 3)
        own = self.show(with_settings(lines(50, 250), inbetweens=1))
        self.assertEqual(len(stack(self.repeat())), 3)
        self.show(first)
        self.assertEqual(len(stack(self.repeat())), 5)
        fresh = self.show(lines(50, 250))
        self.assertEqual(len(stack(self.accept(self.open_dialog()))), 26)
        self.assertEqual([image.is_dirty() for image in (own, first, fresh)], 3 * [False])

    def test_an_open_editor_follows_a_dialog_and_keeps_its_unsaved_work(self):
        image = lines(50, 250)
        editor = self.edit(image)

        def accept(change):
            dialog = self.open_dialog()
            change(dialog)
            self.made_by(lambda: dialog.press("alt+o"))
            self.present(image)
            editor.focus()
            editor.wait_for_text("changes made in GIMP")

        accept(lambda dialog: dialog.press("alt+p", "Down"))
        editor.drag((440, 100), (440, 200))
        editor.enter("Frame rate", 10)
        editor.drag((40, 100), (40, 200))
        editor.wait_for_ink((440, 150), (40, 150))
        accept(lambda dialog: dialog.set_timing(3))
        editor.snap("settings-followed")
        self.assertIsNone(editor.controls.find("Editor's"))
        editor.press("ctrl+z")
        editor.save_and_close()
        self.assertEqual([setting(image, name) for name in ("loop", "inbetweens", "frame-rate")],
                         ["cycle", 3, 10])
        self.assertEqual(names(stack(image)), ["Background", "a", "b"])
        self.assertEqual(len(image.get_paths()), 3)

    def test_a_dialog_keeps_what_the_editor_saved_while_it_was_open(self):
        image = lines(50, 250)
        editor = self.edit(image)
        dialog = self.open_dialog()
        dialog.set_timing(3)
        editor.pick("Loop", 1)
        editor.drag((440, 100), (440, 200))
        editor.press("ctrl+s")
        editor.wait_for_text("keys are saved")
        self.made_by(lambda: dialog.press("alt+o"))
        self.assertEqual([setting(image, "loop"), setting(image, "inbetweens")], ["cycle", 3])
        self.assertEqual(len(document(image)["styles"]), 1)

    def test_an_image_of_the_first_release_opens_with_its_settings(self):
        image = blank_image()
        for name, y in ("a", 40), ("b", 140):
            put_layer(image, name)
            put_path(image, name, level(y), level(y + 20))
        run("plug-in-inbetween-set-document", image=image,
            document=(DATA / "document-1-editor.json").read_text())
        before = stored(self.show(image))
        self.assert_frames(self.accept(self.open_dialog()), image, frame_rate=12.5,
                           loop="ping-pong", spline=True)
        self.assertEqual(stored(image), before)
