"""Lays pictures out under captions, marks paths on them, and saves them small."""
from PIL import Image, ImageDraw, ImageFont

from stage import IMAGES, anchors, lines

PAGE, TEXT, PATH = "white", "#333a45", "#1463d8"
FONT = ImageFont.truetype("DejaVuSans.ttf", 13)

# Pixels: between panels, and the height of a caption.
GAP, CAPTION = 8, 24

# PIL draws hard edges, so marks are drawn this many times too large and then reduced.
FINE = 4


def marked(picture, strokes=(), dots=(), radius=3.5, color=PATH, fill="white"):
    sheet = Image.new("RGBA", (picture.width * FINE, picture.height * FINE))
    pen = ImageDraw.Draw(sheet)
    for points in strokes:
        for ink, width in ("white", 4), (color, 2):
            pen.line([(x * FINE, y * FINE) for x, y in points], ink, width * FINE, "curve")
    for x, y in dots:
        pen.ellipse([FINE * v for v in (x - radius, y - radius, x + radius, y + radius)],
                    fill, color, 3 * FINE // 2)
    return Image.alpha_composite(picture, sheet.reduce(FINE))


def with_path(picture, image, name):
    """Paths are no part of an image's pixels, so they are drawn over them here."""
    return marked(picture, lines(image, name), anchors(image, name))


def written(picture, place, text, color=TEXT, anchor="mm"):
    picture = picture.copy()
    ImageDraw.Draw(picture).text(place, text, color, FONT, anchor)
    return picture


def row(panels):
    """`panels` maps each caption to a picture."""
    width = sum(picture.width + GAP for picture in panels.values()) + GAP
    height = max(picture.height for picture in panels.values())
    page, x = Image.new("RGBA", (width, GAP + height + CAPTION), PAGE), GAP
    for caption, picture in panels.items():
        page.alpha_composite(picture.convert("RGBA"), (x, GAP))
        page = written(page, (x + picture.width // 2, GAP + height + CAPTION // 2), caption)
        x += picture.width + GAP
    return page


def column(pictures):
    size = max(p.width for p in pictures), sum(p.height for p in pictures)
    page, y = Image.new("RGBA", size, PAGE), 0
    for picture in pictures:
        page.alpha_composite(picture, ((page.width - picture.width) // 2, y))
        y += picture.height
    return page


def playing(panels):
    """The frames of a row in which each panel is a picture, or a list of frames."""
    count = max(len(panel) for panel in panels.values() if isinstance(panel, list))
    return [row({caption: panel[i] if isinstance(panel, list) else panel
                 for caption, panel in panels.items()}) for i in range(count)]


def save_still(name, picture):
    picture.convert("RGB").save(IMAGES / f"{name}.png", optimize=True)


def save_film(name, frames, colors=96, pause=600):
    """At 25 frames a second, with a pause in milliseconds at each end."""
    # This method keeps small details' colours, which the median cut gives to large flat areas.
    whole = column(frames).convert("RGB").quantize(colors, Image.Quantize.MAXCOVERAGE, kmeans=1)
    width, height = frames[0].size
    first, *rest = (whole.crop((0, i * height, width, (i + 1) * height))
                    for i in range(len(frames)))
    ends = [max(pause, 40)]
    first.save(IMAGES / f"{name}.gif", save_all=True, append_images=rest, loop=0, optimize=True,
               duration=ends + (len(frames) - 2) * [40] + ends)
