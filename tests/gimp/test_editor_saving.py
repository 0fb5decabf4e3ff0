"""The editor's Save loses nothing of the user's."""
from editor import Case, lines, new_image, paper, slow_to_read
from gui import wait_for
from states import describe
from support import Gimp, names, put_layer, put_path, stack


def facts(item):
    """All that the user gave an item, which may be a copy and so have another id."""
    if isinstance(item, Gimp.Path):
        return [describe(item)[1:], item.get_color_tag()]
    children = item.get_children() if item.is_group() else []
    own = describe(item)[1:]
    return [own[:len(own) - len(children)], item.get_color_tag(),
            type(item).__name__, item.get_blend_space(), item.get_composite_mode(),
            item.get_mask() and item.get_apply_mask(),
            [(effect.get_operation_name(), effect.get_name(), effect.get_visible(),
              effect.get_opacity(), effect.get_config().get_property("std-dev-x"))
             for effect in item.get_filters()],
            [facts(child) for child in children]]


def decorate(layer):
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.WHITE))
    layer.set_mode(Gimp.LayerMode.SCREEN)
    layer.set_opacity(80)
    layer.set_color_tag(Gimp.ColorTag.RED)
    for is_visible in True, False:
        effect = Gimp.DrawableFilter.new(layer, "gegl:gaussian-blur", f"blur {is_visible}")
        effect.get_config().set_property("std-dev-x", 2 + is_visible)
        effect.update()
        layer.append_filter(effect)
        effect.set_visible(is_visible)
    layer.set_lock_position(True)


def group_key(image, name):
    group = Gimp.GroupLayer.new(image, name)
    image.insert_layer(group, None, 0)
    put_path(image, name, [(100, 280), (380, 280)])
    return group


class Saving(Case):
    maxDiff = None

    def delete_last_key_and_undo(self, image, time):
        """With a Save after each."""
        editor, count = self.edit(image), len(image.get_layers())
        before = [facts(item) for item in image.get_layers() + image.get_paths()]
        editor.slide([editor.mark(time)])
        editor.press("Delete", "ctrl+s")
        editor.wait_for_text("keys are saved")
        self.assertEqual(len(image.get_layers()), count - 1)
        editor.press("ctrl+z")
        editor.save_and_close()
        self.assertEqual([facts(item) for item in image.get_layers() + image.get_paths()], before)

    def test_a_deleted_key_comes_back_with_its_filters_mask_and_mode(self):
        image = lines(50, 150, 250)
        decorate(image.get_layers()[0])
        self.delete_last_key_and_undo(image, 2)

    def test_a_deleted_key_comes_back_into_its_folder(self):
        image = paper()
        group = Gimp.GroupLayer.new(image, "frames")
        image.insert_layer(group, None, 0)
        for n in 1, 2, 3:
            put_layer(image, f"ball {n}", (255, 0, 0, 255), (80 * n, 100, 30, 30), group)
        editor = self.edit(image)
        editor.slide([editor.mark(2)])
        editor.press("Delete", "ctrl+s")
        editor.wait_for_text("keys are saved")
        self.assertEqual(names(group.get_children()), ["ball 2", "ball 1"])
        editor.press("ctrl+z")
        editor.save_and_close()
        self.assertEqual(names(group.get_children()), ["ball 3", "ball 2", "ball 1"])
        self.assertEqual(names(stack(image))[1:], ["frames (folder)"])

    def test_a_deleted_group_comes_back_with_its_children(self):
        image = lines(50, 150)
        group = group_key(image, "c")
        for name in "arm", "leg #1", "leg #2":
            decorate(put_layer(image, name, (0, 0, 0, 255), (100, 279, 280, 3), group))
        self.delete_last_key_and_undo(image, 2)

    def test_a_deleted_path_comes_back_with_its_locks_and_parasites(self):
        image = lines(50, 150, 250)
        path = image.get_paths()[0]
        path.set_color_tag(Gimp.ColorTag.GREEN)
        path.set_lock_content(True)
        path.attach_parasite(Gimp.Parasite.new("another-plug-in", 1, b"note"))
        self.delete_last_key_and_undo(image, 2)

    def test_pasting_an_animation_keeps_what_is_hidden_in_a_key(self):
        image = lines(50, 150)
        put_layer(image, "sketch", (0, 0, 0, 255), (9, 9, 9, 9),
                  group_key(image, "c")).set_visible(False)
        editor = self.edit(image)
        editor.press("ctrl+shift+c", "ctrl+shift+v")
        editor.wait_for_text("Gap after “key 1”")
        editor.save_and_close()
        self.assertEqual(image.get_layer_by_name("sketch").get_parent().get_name(),
                         "c, before editing (ignore)")

    def test_what_is_added_in_gimp_as_save_begins_is_not_deleted(self):
        image = slow_to_read(lines(50, 250))
        editor = self.edit(image)
        editor.drag((200, 150), (280, 150))
        editor.wait_for_ink((240, 150))
        before = set(Gimp.get_images())
        editor.press("ctrl+s")
        # Save first reads the pixels through a copy of the image, to look for changes.
        wait_for("the reading", lambda: set(Gimp.get_images()) - before)
        put_path(image, "a: late", [(40, 100), (40, 200)])
        put_layer(image, "sun", (255, 200, 0, 255), (10, 10, 20, 20))
        editor.wait_for_text("Which version|keys are saved")
        self.assertIn("sun", names(stack(image)))
        self.assertIn("a: late", names(image.get_paths()))

        editor.wait_for_text("Which version")
        editor.press("alt+m")
        self.assertIn("a: stroke 1", names(new_image(before).get_paths()))
