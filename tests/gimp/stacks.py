"""Seeded random stacks of layers, with all that makes GIMP draw a layer differently."""
import os

import numpy
from support import Gegl, Gimp, blank_image, pixels, put_layer

# Set INBETWEEN_SEEDS to a range such as 100:400 for a longer search.
SEEDS = range(*map(int, os.environ.get("INBETWEEN_SEEDS", "0:12").split(":")))

SIDE = 96
MODE = Gimp.LayerMode
MODE_CHOICES = (MODE.NORMAL, MODE.NORMAL, MODE.PASS_THROUGH, MODE.PASS_THROUGH, MODE.MULTIPLY,
                MODE.OVERLAY)

# The first three draw outside their layer, and the last needs an alpha channel.
FILTERS = ["gegl:dropshadow", "gegl:styles", "gegl:gaussian-blur", "gegl:invert-gamma",
           "gegl:color-to-alpha"]


def put_group(image, name, mode=MODE.NORMAL, parent=None):
    group = Gimp.GroupLayer.new(image, name)
    image.insert_layer(group, parent, 0)
    group.set_mode(mode)
    return group


def put_filter(layer, operation, visible=True):
    effect = Gimp.DrawableFilter.new(layer, operation, operation)
    if operation == "gegl:styles":
        effect.get_config().set_property("enableoutline", True)
    effect.update()
    layer.append_filter(effect)
    effect.set_visible(visible)
    return effect


def put_mask(layer, box):
    """The mask shows only `box`, which is on the canvas."""
    image = layer.get_image()
    image.select_rectangle(Gimp.ChannelOps.REPLACE, *box)
    layer.add_mask(layer.create_mask(Gimp.AddMaskType.SELECTION))
    Gimp.Selection.none(image)


def shown(image):
    """What GIMP shows of the image."""
    holder = blank_image(image.get_width(), image.get_height())
    layer = Gimp.Layer.new_from_visible(image, holder, "shown")
    holder.insert_layer(layer, None, 0)
    return pixels(layer)


def on_grey(picture):
    """The colours over grey, which shows a difference in alpha too."""
    alpha = picture[..., 3:] / 255
    return picture[..., :3] * alpha + 128 * (1 - alpha)


def random_box(chance):
    """It may lie partly or wholly off the canvas."""
    return (chance.randint(-50, SIDE + 10), chance.randint(-50, SIDE + 10),
            chance.choice([1, 20, 64, 130]), chance.choice([1, 20, 64, 130]))


def put_random_layer(image, name, chance, modes, parent=None, depth=0):
    """A layer or a group on top. `modes` are those that it may have at the top level."""
    if depth < 3 and chance.random() < 0.45:
        layer = put_group(image, name, MODE.NORMAL, parent)
        for index in range(chance.choice([0, 1, 1, 2, 3])):
            put_random_layer(image, f"{name}.{index}", chance, MODE_CHOICES, layer, depth + 1)
    else:
        colour = [chance.randrange(256) for _ in range(3)] + [chance.choice([0, 120, 255, 255])]
        layer = put_layer(image, name, numpy.array(colour), random_box(chance), parent)
        if chance.random() < 0.15:
            Gimp.context_set_background(Gegl.Color.new("white"))
            layer.flatten()
    mode = chance.choice(modes)
    layer.set_mode(mode if layer.is_group() or mode != MODE.PASS_THROUGH else MODE.NORMAL)
    layer.set_opacity(chance.choice([100, 100, 100, 60]))
    if chance.random() < 0.25:
        put_mask(layer, (10, 10, 60, 50))
        layer.set_apply_mask(chance.random() < 0.8)
    for _ in range(chance.choice([0, 0, 1, 1, 2])):
        put_filter(layer, chance.choice(FILTERS), chance.random() < 0.85)
    layer.set_visible(chance.random() < 0.85)
    return layer


def lock_some(layers, chance):
    for layer in layers:
        if layer.is_group():
            lock_some(layer.get_children(), chance)
        if chance.random() < 0.2:
            layer.set_lock_content(True)
            layer.set_lock_position(True)
            layer.set_lock_visibility(True)
