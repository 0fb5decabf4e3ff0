"""Whole calls on generated scenes, each beside baselines from the same run. See run-benchmark."""
import contextlib
import json
import os
import re
import subprocess
import threading
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy
from PIL import Image

from exports import decode, on_white, play
from stages import require_stopwatch
from support import (BYTES, Gegl, Gimp, blank_image, find_plug_in, inbetween, put_layer, put_path,
                     run)

TIMES = Path(os.environ["INBETWEEN_TIMES"])
SCRATCH = TIMES.parent
RUNS = 3
FULL_HD, HD, TEN_HD = (1920, 1080), (1280, 720), (4048, 2277)
SQUARE = 512, 512
STAGES = "read", "prepare", "draw", "write"


def scribbles(count, size):
    """Wavy strokes, a fifth of the canvas wide, which drift and come in another order."""
    random, image = numpy.random.default_rng(1), blank_image(*size)
    along = numpy.linspace(0, size[0] / 5, 10)
    wave = numpy.sin(along * random.uniform(10, 50, (count, 1)) / size[0]) * size[0] / 50
    first = (random.uniform(0, size[0], (count, 1)) + 1j * random.uniform(0, size[1], (count, 1))
             + (along + 1j * wave) * numpy.exp(1j * random.uniform(0, 7, (count, 1))))
    second = first + size[0] / 80 * numpy.exp(5j * first.imag / size[1])
    for name, strokes in ("a", first), ("b", random.permutation(second)):
        put_layer(image, name)
        # It is inserted last, since GIMP takes cubic time to add strokes to a path in an image.
        path = Gimp.Path.new(image, name)
        for points in strokes:
            values = numpy.r_[points[0], points, points[-1]].view(float)
            path.stroke_new_from_points(Gimp.PathStrokeType.BEZIER, values.tolist(), False)
        image.insert_path(path, None, 0)
    return image


def noise(width, height):
    return numpy.random.default_rng(1).integers((0, 0, 0, 255), 256, (height, width, 4))


def sky(width, height):
    y, x = numpy.indices((height, width))
    return numpy.dstack([90 + 120 * y // height, 150 + 60 * x // width, 255 - 80 * y // height,
                         numpy.full_like(x, 255)])


def figure():
    """Most of a megapixel of paint, bent by a chain of 15 bones."""
    image = blank_image(*FULL_HD)
    put_layer(image, "rest", noise(1500, 560), (200, 160, 1500, 560))
    put_layer(image, "bent")
    for name, bend in ("rest", 0), ("bent", 0.035):
        joints = numpy.cumsum(numpy.r_[200 + 440j, 100 * numpy.exp(1j * bend * numpy.arange(15))])
        put_path(image, name + ": bones", [(joint.real, joint.imag) for joint in joints])
    return image


def sprite():
    image = blank_image(*FULL_HD)
    put_layer(image, "backdrop", sky(*FULL_HD))
    for name, place in ("sprite", (60, 700)), ("sprite copy", (1650, 150)):
        put_layer(image, name, noise(200, 200), (*place, 200, 200))
    return image


def tracks():
    """Ten small sprites, each on its own clock: five loop as they travel, and five turn."""
    image, entries = blank_image(*FULL_HD), []
    put_layer(image, "backdrop", sky(*FULL_HD))
    for n in range(10):
        layers = [f"sprite {n}-{k} ({120 + 40 * n}ms)" for k in range(1 + n % 2)]
        for k, name in enumerate(layers):
            put_layer(image, name, noise(96, 96), (100 + 60 * n, 20 + 100 * n + 20 * k, 96, 96))
        entries.append({"name": str(n), "layers": layers, "loop": "cycle", "transforms": [
            {"time": 0, "x": 0, "angle": 0},
            {"time": 2400, "x": 700 + 37 * n, "angle": 0 if n % 2 else 360}]})
    run("plug-in-inbetween-set-document", image=image,
        document=json.dumps({"version": 1, "duration": 2400, "tracks": entries}))
    return image


def seconds_for(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def time_call(image, frames):
    """The whole call's seconds, and those of its stages."""
    require_stopwatch()
    TIMES.write_text("")
    seconds, result = seconds_for(lambda: inbetween(image, inbetweens=frames - 2))
    result.delete()
    stages = Counter()
    for microseconds, stage in map(str.split, TIMES.read_text().splitlines()):
        stages[stage] += int(microseconds) / 1e6
    return seconds, [stages[stage] for stage in STAGES]


def time_floor(size, frames):
    """Handing GIMP that many finished frames."""
    data, image = bytes([128]) * (4 * size[0] * size[1]), blank_image(*size)
    image.undo_disable()
    start = time.perf_counter()
    for number in range(frames):
        buffer = put_layer(image, str(number)).get_buffer()
        buffer.set(Gegl.Rectangle.new(0, 0, *size), BYTES, data)
        buffer.flush()
    seconds = time.perf_counter() - start
    image.delete()
    return seconds


def time_stroke_path(image, frames):
    """Stroke Path on the same in-betweens: the one halfway, scaled up to that many."""
    result = inbetween(image, inbetweens=1, keep_paths=True)
    result.undo_disable()
    Gimp.context_set_stroke_method(Gimp.StrokeMethod.LINE)
    Gimp.context_set_line_width(3)
    path = result.get_paths()[1]
    seconds, _ = seconds_for(lambda: put_layer(result, "stroked").edit_stroke_item(path))
    result.delete()
    return seconds * frames


def frames_table():
    yield ("Scene", "Frames", *map(str.title, STAGES), "Whole call", "Floor", "Call ÷ floor",
           "Stroke Path")
    for name, make, frames in [
        ("200 strokes, 1080p", lambda: scribbles(200, FULL_HD), 60),
        ("15 bones, 1080p", figure, 60),
        ("A small sprite, 1080p", sprite, 60),
        ("Ten tracks of sprites, 1080p", tracks, 60),
        ("200 strokes, 720p", lambda: scribbles(200, HD), 30),
        ("Ten times the strokes", lambda: scribbles(2000, HD), 30),
        ("Ten times the frames", lambda: scribbles(200, HD), 300),
        ("Ten times the pixels", lambda: scribbles(200, TEN_HD), 30),
    ]:
        image = make()
        size = image.get_width(), image.get_height()
        calls, floors = zip(*[(time_call(image, frames), time_floor(size, frames))
                              for _ in range(RUNS)])
        (whole, stages), floor = min(calls), min(floors)
        is_painted = make in (figure, sprite, tracks)
        stroked = "" if is_painted else f"{time_stroke_path(image, frames):.1f}"
        yield name, frames, *(f"{n:.2f}" for n in (*stages, whole, floor, whole / floor)), stroked
        image.delete()


def photo(size, seed):
    """Detail at every scale, as a photograph has."""
    random = numpy.random.default_rng(seed)
    octaves = [cv2.resize(random.random((size[1] // cell + 2, size[0] // cell + 2, 3)), size,
                          interpolation=cv2.INTER_CUBIC) for cell in (4, 16, 64)]
    return numpy.dstack([85 * sum(octaves), numpy.full(size[::-1], 255)]).clip(0, 255).astype("u1")


def film(size, count):
    """A photograph in which every pixel sways, by up to a fiftieth of its width."""
    still, (y, x) = photo(size, 1), numpy.indices(size[::-1], "f4")
    sways = [float(size[0] / 50 * numpy.sin(number)) for number in range(count)]
    return [cv2.remap(still, x + sway * numpy.cos(11 * y / size[0]),
                      y + sway * numpy.sin(9 * x / size[0]), cv2.INTER_CUBIC,
                      borderMode=cv2.BORDER_REFLECT) for sway in sways]


def slides(count):
    return [cv2.resize(photo((1000, 750), seed), (4000, 3000)) for seed in range(count)]


def as_layers(shots):
    image = blank_image(*shots[0].shape[1::-1])
    for number, shot in enumerate(shots):
        put_layer(image, f"shot {number}", shot)
    return image


def by_opencv(shots, between):
    """DIS optical flow each way, and two remaps for each frame. It hands nothing to GIMP."""
    matcher = cv2.DISOpticalFlow_create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    grid = numpy.dstack(numpy.indices(shots[0].shape[:2], "f4")[::-1])
    for pair in zip(shots, shots[1:]):
        greys = [cv2.cvtColor(shot, cv2.COLOR_RGBA2GRAY) for shot in pair]
        flows = matcher.calc(*greys, None), matcher.calc(*greys[::-1], None)
        for t in numpy.linspace(0, 1, between + 2)[1:-1].tolist():
            first, second = (cv2.remap(shot, cv2.scaleAdd(flow, -share, grid), None,
                                       cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
                             for shot, flow, share in zip(pair, flows, (t, 1 - t)))
            cv2.addWeighted(first, 1 - t, second, t, 0)


def footage_table():
    yield "Opaque keys", "Frames", "Whole call", "Floor", "OpenCV", "Call ÷ OpenCV"
    for name, size, keys, between in [("2 of 1080p", FULL_HD, 2, 58),
                                      ("21 of 480 × 270", (480, 270), 21, 1)]:
        shots, frames = film(size, keys), keys + (keys - 1) * between
        image = as_layers(shots)
        times = [(time_call(image, between + 2)[0], time_floor(size, frames),
                  seconds_for(lambda: by_opencv(shots, between))[0]) for _ in range(RUNS)]
        whole, floor, peer = numpy.min(times, 0)
        yield name, frames, *(f"{n:.2f}" for n in (whole, floor, peer, whole / peer))
        image.delete()


def peak_memory(work):
    """The most megabytes that the plug-in's process holds during work()."""
    def watch():
        while not over.wait(0.01):
            with contextlib.suppress(OSError, TypeError):
                status = Path(f"/proc/{find_plug_in('inbetween')}/status").read_text()
                peaks.append(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024)

    peaks, over, thread = [], threading.Event(), threading.Thread(target=watch)
    thread.start()
    try:
        work()
    finally:
        over.set()
        thread.join()
    return round(max(peaks) / 1e6)


def export(image, name, **settings):
    run("plug-in-inbetween-export", image=image, file=SCRATCH / name, **settings)


def memory_table():
    yield "Megabytes at 1080p", "100 frames", "1,000 frames"
    moving, strokes = sprite(), scribbles(10, FULL_HD)
    for name, work in {
        "10 strokes, as layers": lambda n: inbetween(strokes, inbetweens=n).delete(),
        "A small sprite, as layers": lambda n: inbetween(moving, inbetweens=n).delete(),
        "A small sprite, as GIF": lambda n: export(moving, "a.gif", inbetweens=n),
        "A small sprite, as APNG": lambda n: export(moving, "a.apng", inbetweens=n),
        "10 strokes, as SVG": lambda n: export(strokes, "a.svg", inbetweens=n),
    }.items():
        yield name, *(peak_memory(lambda: work(frames - 2)) for frames in (100, 1000))


def keys_table():
    yield "Keys, with one in-between each", "Their megabytes", "Peak megabytes"
    for name, make in [("300 frames of 480 × 270", lambda: film((480, 270), 300)),
                       ("2 photos of 4000 × 3000", lambda: slides(2)),
                       ("6 photos of 4000 × 3000", lambda: slides(6))]:
        shots = make()
        image = as_layers(shots)
        yield (name, round(sum(shot.nbytes for shot in shots) / 1e6),
               peak_memory(lambda: inbetween(image, inbetweens=1).delete()))
        image.delete()


def export_scenes():
    def over_sky():
        image = scribbles(6, SQUARE)
        image.lower_item_to_bottom(put_layer(image, "backdrop", sky(*SQUARE)))
        return image

    def zoom():
        image = blank_image(*SQUARE)
        put_layer(image, "backdrop", photo(SQUARE, 1))
        for name, (a, b) in ("camera", (0, 512)), ("camera end", (100, 400)):
            put_path(image, name, [(a, a), (b, a), (b, b), (a, b)], closed=True)
        return image

    return [("Flat", scribbles(6, SQUARE)), ("Over a sky", over_sky()), ("Zoom", zoom())]


def blurred_psnr(file, frames):
    """In dB, after a Gaussian blur of 1 px, which is fair to dither. Each frame lasts 40 ms."""
    if file.suffix in (".mp4", ".webm"):
        got = decode(file)
    else:
        got = [picture for picture, delay in play(file) for _ in range(round(delay / 40))]
    error = numpy.mean([cv2.GaussianBlur(on_white(ours) - on_white(theirs), (7, 7), 1) ** 2
                        for ours, theirs in zip(got, frames, strict=True)])
    return f"{10 * numpy.log10(255 ** 2 / error):.1f}" if error else "exact"


def files_table():
    """Our times include starting the plug-in and drawing. The peers are given finished frames."""
    def ours(name, **options):
        return name, lambda: export(image, name, **options, **settings)

    def peer(name, command):
        return name, lambda: subprocess.run(command.split(), cwd=SCRATCH, check=True,
                                            capture_output=True)

    ffmpeg, pngs = "ffmpeg -y -i %02d.png", " ".join(f"{n + 1:02}.png" for n in range(25))
    settings = {"inbetweens": 23, "stroke_width": 12.0, "background_color": "white"}
    writers = {
        "GIF": ours("a.gif"),
        "ffmpeg's palette passes": peer(
            "b.gif", f"{ffmpeg} -vf split[a][b];[a]palettegen[p];[b][p]paletteuse b.gif"),
        "GIF, lossy 80": ours("c.gif", lossy=80),
        "gifsicle --lossy=80 on our GIF": peer("d.gif", "gifsicle -O3 --lossy=80 a.gif -o d.gif"),
        "WebP": ours("a.webp"),
        "img2webp": peer("b.webp", f"img2webp -d 40 {pngs} -o b.webp"),
        "WebP, quality 90": ours("c.webp", lossless=False),
        "img2webp -lossy -q 90": peer("d.webp", f"img2webp -d 40 -lossy -q 90 {pngs} -o d.webp"),
        "APNG": ours("a.apng"),
        "ffmpeg's APNG": peer("b.apng", f"{ffmpeg} b.apng"),
        "MP4": ours("a.mp4"),
        "WebM": ours("a.webm"),
    }
    yield "25 frames of 512 × 512", "Writer", "Seconds", "Kilobytes", "Blurred PSNR"
    for scene, image in export_scenes():
        export(image, "##.png", **settings)
        frames = [numpy.array(Image.open(SCRATCH / name)) for name in pngs.split()]
        for label, (name, work) in writers.items():
            seconds, file = min(seconds_for(work)[0] for _ in range(RUNS)), SCRATCH / name
            yield (scene, label, f"{seconds:.2f}", round(file.stat().st_size / 1000),
                   blurred_psnr(file, frames))


def main():
    Gegl.init(None)
    tables = {"frames": frames_table, "footage": footage_table, "memory": memory_table,
              "keys": keys_table, "files": files_table}
    processor = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1]
    with open(SCRATCH / "tables", "a", buffering=1, encoding="utf-8") as out:
        print(f"GIMP {Gimp.version()}, {Gimp.get_num_processors()} threads, {processor}", file=out)
        for name in os.environ["INBETWEEN_TABLES"].split() or tables:
            print(file=out)
            for number, row in enumerate(tables[name]()):
                print("|", " | ".join(map(str, row)), "|", file=out)
                if number == 0:
                    print("|---" * len(row) + "|", file=out)
