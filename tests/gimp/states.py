"""All that a user could lose of an image, as a value to compare."""
import hashlib

from support import Gegl, Gimp


def parasites(owner):
    """Without the one in which GIMP remembers a dialog's values."""
    return {name: list(owner.get_parasite(name).get_data())
            for name in owner.get_parasite_list() if not name.startswith("GimpProcedureConfig")}


def digest(drawable):
    whole = Gegl.Rectangle.new(0, 0, drawable.get_width(), drawable.get_height())
    return hashlib.md5(drawable.get_buffer().get(whole, 1.0, "RGBA float",
                                                 Gegl.AbyssPolicy.NONE)).hexdigest()


def describe(item):
    facts = [item.get_id(), item.get_name(), item.get_visible(), parasites(item),
             item.get_lock_content(), item.get_lock_position(), item.get_lock_visibility()]
    if isinstance(item, Gimp.Path):
        return facts + [item.stroke_get_points(stroke)[1:] for stroke in item.get_strokes()]
    # Reading a group's buffer can kill the reader, and its children say what is in it.
    facts += [item.is_group() or digest(item), tuple(item.get_offsets()),
              [(effect.get_name(), effect.get_visible()) for effect in item.get_filters()]]
    if isinstance(item, Gimp.Layer):
        mask = item.get_mask()
        facts += [item.get_opacity(), item.get_mode(), item.get_lock_alpha(), mask and digest(mask)]
    return facts + [describe(child) for child in (item.get_children() if item.is_group() else [])]


def state(image):
    return {"layers": [describe(item) for item in image.get_layers()],
            "paths": [describe(item) for item in image.get_paths()],
            "channels": [describe(item) for item in image.get_channels()],
            "selection": digest(image.get_selection()),
            "selected": [item.get_id() for item in image.get_selected_drawables()],
            "parasites": parasites(image), "undo": image.undo_is_enabled()}
