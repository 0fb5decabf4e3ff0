"""Video as ffmpeg reads it, and the animated formats as Chromium decodes them."""
import base64
import json
import re

import numpy

from exports import Case, chromium, decode, drawn, hop, on_white, probe, shading
from support import levels

# Logs each file's length, and its last frame's colours where the triangle starts and ends.
PAGE = """<!DOCTYPE html><body><script>
const middle = picture => {
  const context = new OffscreenCanvas(200, 200).getContext("2d");
  context.drawImage(picture, 0, 0);
  return [[40, 160], [160, 160]].map(([x, y]) => [...context.getImageData(x, y, 1, 1).data]);
};
async function playImage(type, data) {
  const decoder = new ImageDecoder({type, data}), frames = [];
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++)
    frames.push((await decoder.decode({frameIndex})).image);
  return [frames.reduce((sum, frame) => sum + frame.duration / 1000, 0), middle(frames.at(-1))];
}
async function playVideo(type, data) {
  const video = document.createElement("video");
  video.muted = true;
  video.src = URL.createObjectURL(new Blob([data], {type}));
  await new Promise((end, fail) => { video.onended = end; video.play().catch(fail); });
  return [1000 * video.currentTime, middle(video)];
}
Promise.all(FILES.map(([type, text]) => (type.startsWith("video") ? playVideo : playImage)(
  type, Uint8Array.from(atob(text), letter => letter.charCodeAt(0))).catch(String)))
  .then(results => { console.log("RESULT" + btoa(JSON.stringify(results))); close(); });
</script>"""


class Video(Case):
    def test_it_shows_the_frames_with_even_sides_and_color_tags(self):
        for name, backdrop in ("a.mp4", shading()), ("a.mp4", None), ("a.webm", None):
            with self.subTest(name):
                image, settings = hop(backdrop), {"inbetweens": 2, "fill_color": "#e03020"}
                image.resize(199, 197, 0, 0)
                file = self.export(image, name, strict=True, **settings)
                wanted = {"width": 200, "height": 198, "pix_fmt": "yuv420p", "r_frame_rate": "25/1",
                          "color_range": "tv", "color_space": "bt709", "color_primaries": "bt709",
                          "color_transfer": "iec61966-2-1"}
                self.assertLessEqual(wanted.items(), {
                    key: value for key, value in probe(file).items() if key in wanted}.items())
                got = decode(file)[:, :197, :199]
                for ours, (theirs, _) in zip(got, drawn(image, **settings), strict=True):
                    self.assertLess(abs(on_white(ours) - on_white(theirs)).mean(), 2.5)
                self.assert_close(got[0, 162, 40], (0xe0, 0x30, 0x20, 255), 6)
                self.assertEqual(got[0, 0, 0, 3], 0 if name == "a.webm" else 255)

    def test_an_mp4_is_filled_with_the_matte(self):
        got = decode(self.export(hop(), "a.mp4", inbetweens=1, matte_color="#204080"))
        self.assert_close(got[0, 0, 0], (0x20, 0x40, 0x80, 255), 4)

    def test_uneven_frames_all_show_at_a_constant_rate(self):
        image = levels(40, 100, 160, names=["a (100ms)", "b (400ms)", "c (500ms)"])
        file = self.export(image, "a.mp4", inbetweens=4)
        got = decode(file)
        self.assertEqual((probe(file)["r_frame_rate"], len(got)), ("50/1", 50))
        heights = {frame[:, 100, 1].argmin() for frame in got}
        self.assertEqual({round((y - 40) / 12) for y in heights}, set(range(11)))


class Browser(Case):
    def test_each_format_plays_for_the_right_time(self):
        image = hop(names=["a (300ms)", "b (200ms)", "c (500ms)"])
        types = {"a.gif": "image/gif", "a.webp": "image/webp", "a.apng": "image/png",
                 "a.webm": "video/webm"}
        files = [(kind, base64.b64encode(self.export(
            image, name, frame_rate=100.0, fill_color="red").read_bytes()).decode())
            for name, kind in types.items()]
        page = self.folder / "page.html"
        page.write_text(PAGE.replace("FILES", json.dumps(files)))
        printed = chromium(page, "--enable-logging=stderr")
        results = json.loads(base64.b64decode(re.search(r"RESULT([\w+/=]+)", printed)[1]))
        for name, (milliseconds, (start, end)) in zip(types, results, strict=True):
            with self.subTest(name):
                self.assertAlmostEqual(milliseconds, 1000, delta=11 if name == "a.webm" else 0)
                self.assertLess(start[3], 8, "it leaves no trail")
                self.assert_close(numpy.array(end), (255, 0, 0, 255), 24)
