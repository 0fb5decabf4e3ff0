"""What tests of exported files share: scenes, and readers that are not ours."""
import io
import json
import os
import shutil
import subprocess

import numpy
from PIL import Image, ImageSequence

import support
from support import blank_image, delays, inbetween, pixels, put_layer, put_path, run, stack

EXPORT_OPTIONS = {"repeat", "colors", "dither", "matte_color", "lossless", "quality", "columns",
                  "padding", "scale", "lossy", "max_size", "packed"}


def triangle(x, y):
    return [(x - 21, y + 15), (x + 19, y + 17), (x + 2, y - 20)]


def shading(width=200, height=200):
    """Far more colours than a GIF has."""
    y, x = numpy.indices((height, width))
    return numpy.dstack([x, y, 255 - x // 2, numpy.full_like(x, 255)])


def hop(backdrop=None, names="abc"):
    """A triangle that jumps from left to right."""
    image = blank_image()
    if backdrop is not None:
        put_layer(image, "backdrop", backdrop)
    for name, place in zip(names, [(40, 160), (100, 70), (160, 160)]):
        put_layer(image, name)
        put_path(image, name, triangle(*place), closed=True)
    return image


def squares(*places, size=200):
    """A painted key at each place, whose ten-pixel square is red."""
    image = blank_image(size, size)
    for number, place in enumerate(places):
        put_layer(image, f"key {number}", (255, 0, 0, 255), (*place, 10, 10))
    return image


def play(file):
    """The (picture, milliseconds) of each frame, as Pillow plays a path or some bytes."""
    with Image.open(io.BytesIO(file) if isinstance(file, bytes) else file) as animation:
        return [(numpy.array(frame.convert("RGBA")), frame.info["duration"])
                for frame in ImageSequence.Iterator(animation)]


def probe(file):
    return json.loads(subprocess.check_output(
        ["ffprobe", "-v", "error", "-show_streams", "-of", "json", f"file:{file}"]))["streams"][0]


def decode(file):
    """A video's frames. ffmpeg's own VP9 decoder drops alpha."""
    stream, decoder = probe(file), ["-c:v", "libvpx-vp9"] * (file.suffix == ".webm")
    data = subprocess.check_output(["ffmpeg", "-v", "error", *decoder, "-i", f"file:{file}",
                                    "-f", "rawvideo", "-pix_fmt", "rgba", "pipe:1"])
    return numpy.frombuffer(data, "u1").reshape(-1, stream["height"], stream["width"], 4)


def chromium(page, *options):
    """Opens the page with no window, and returns what Chromium prints."""
    profile = page.with_name("chromium")
    try:
        return subprocess.run(
            [shutil.which("chromium") or "chromium-browser", "--headless", "--disable-gpu",
             "--disable-quic", "--no-first-run", "--disable-background-networking",
             "--disable-component-update", "--disable-sync", "--hide-scrollbars",
             *(["--no-sandbox"] if os.geteuid() == 0 else []), f"--user-data-dir={profile}",
             "--force-color-profile=srgb", *options, page.as_uri()],
            check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
            timeout=300).stdout
    finally:
        shutil.rmtree(profile, ignore_errors=True)


def drawn(image, **settings):
    """The same for the frames that plug-in-inbetween makes."""
    frames = inbetween(image, **{k: v for k, v in settings.items() if k not in EXPORT_OPTIONS})
    result = list(zip(map(pixels, stack(frames)), delays(frames)))
    frames.delete()
    return result


def ticks(frames):
    """The picture that shows in each 10 ms."""
    return [picture for picture, delay in frames for _ in range(delay // 10)]


def on_white(picture):
    alpha = picture[..., 3:] / 255
    return picture[..., :3] * alpha + 255 * (1 - alpha)


class Case(support.Case):
    def export(self, image, name, **settings):
        """Returns the file, and keeps the warnings. No image or other file may be left."""
        file, images = self.folder / name, support.Gimp.get_images()
        try:
            (self.warnings,) = run("plug-in-inbetween-export", image=image, file=file, **settings)
        finally:
            self.assertCountEqual(support.Gimp.get_images(), images)
            self.assertEqual(list(self.folder.rglob(".*")), [])
        return file
