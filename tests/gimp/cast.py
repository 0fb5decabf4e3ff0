"""Plain layered art for whole scenes, as a user would bring it to the editor."""

import numpy
from PIL import Image, ImageDraw

from editor import SIZE, paper
from support import put_layer

SKIN, SHIRT, TROUSERS, STEEL = (240, 190, 150), (200, 50, 50), (50, 70, 130), (130, 150, 160)
CLOUD, TITLE, BALL, EYE = (170, 200, 220), (150, 60, 170), (20, 160, 60), (10, 10, 10)


def add(image, name, *shapes):
    """A layer of shapes: each a colour, a width, and the points of a line with round ends."""
    picture = Image.new("RGBA", SIZE)
    pen = ImageDraw.Draw(picture)
    for color, width, *points in shapes:
        pen.line(points, color, width)
        for x, y in points:
            pen.ellipse((x - width / 2, y - width / 2, x + width / 2 - 1, y + width / 2 - 1), color)
    left, top, right, bottom = picture.getbbox()
    return put_layer(image, name, numpy.array(picture.crop((left, top, right, bottom))),
                     (left, top, right - left, bottom - top))


def street():
    """A man who stands with his legs apart, a cloud and a title."""
    image = paper()
    add(image, "cloud", (CLOUD, 36, (330, 50), (400, 50)), (CLOUD, 44, (360, 38)))
    add(image, "man", (TROUSERS, 14, (80, 200), (70, 242), (45, 275)),
        (TROUSERS, 14, (80, 200), (104, 236), (106, 280)), (SHIRT, 30, (80, 150), (80, 190)),
        (SKIN, 34, (80, 118)))
    add(image, "title", (TITLE, 10, (190, 70), (190, 130)), (TITLE, 10, (230, 70), (230, 130)),
        (TITLE, 10, (190, 100), (230, 100)), (TITLE, 10, (270, 70), (270, 130)))
    return image


def limbs():
    """A runner in nine loose layers, with a hidden one for his closed eye."""
    image = paper()
    add(image, "far arm", (SKIN, 12, (240, 110), (205, 135), (215, 170)))
    add(image, "far thigh", (TROUSERS, 20, (240, 180), (222, 228)))
    add(image, "calf behind", (SKIN, 14, (222, 228), (180, 255)))
    add(image, "body", (SHIRT, 38, (240, 115), (240, 170)))
    add(image, "near thigh", ((80, 100, 170), 20, (240, 180), (275, 218)))
    add(image, "calf in front", (SKIN, 14, (275, 218), (272, 270)))
    add(image, "head", (SKIN, 56, (240, 66)))
    add(image, "open eye", (EYE, 14, (252, 62)))
    add(image, "lid", (EYE, 2, (246, 63), (258, 63))).set_visible(False)
    add(image, "near arm", (SKIN, 12, (240, 110), (270, 140), (305, 125)))
    return image


def players():
    """A man, a robot, and a ball in the man's hand."""
    image = paper()
    add(image, "man", (TROUSERS, 22, (80, 210), (80, 280)), (SHIRT, 34, (80, 150), (80, 200)),
        (SKIN, 36, (80, 112)), (SKIN, 12, (80, 150), (120, 170), (160, 170)))
    add(image, "robot", (STEEL, 60, (410, 150), (410, 250)), (EYE, 8, (398, 140)),
        (STEEL, 12, (410, 170), (360, 190), (320, 190)))
    add(image, "ball", (BALL, 24, (160, 152)))
    return image


def find(frame, color):
    """The middle of the pixels of that colour, and how many there are."""
    rows, columns = numpy.nonzero(abs(frame[..., :3].astype(int) - color).max(2) < 12)
    return ((columns.mean(), rows.mean()) if len(rows) else None), len(rows)
