"""The manual's animations and figures. The plug-in draws every frame; this lays them out."""
import shutil

from PIL import Image

import support
from layout import PATH, column, marked, playing, row, save_film, save_still, with_path, written
from stage import IMAGES, anchors, example, film, lines, scene, showing
from support import centre, run

EASINGS = {"linear": "Even", "start-slow": "Start slow", "end-slow": "End slow",
           "both-slow": "Start and end slow", "overshoot": "Overshoot", "bounce": "Bounce",
           "hold": "Hold each key"}


def key(image, name):
    return showing(image, "backdrop", name)


def two_keys(image):
    return {"First key": key(image, "key 1"), "Second key": key(image, "key 2")}


def with_trail(image, **settings):
    """The frames, over a dot wherever the drawing is on any of them."""
    backdrop = image.get_layer_by_name("backdrop")
    ground = showing(image, "backdrop")
    backdrop.set_visible(False)
    places = [centre(picture) for picture in support.frames(image, **settings)]
    ground = marked(ground, dots=places, radius=2, color="#8a93a3", fill="#8a93a3")
    frames = [Image.alpha_composite(ground, frame) for frame in film(image, **settings)]
    backdrop.set_visible(True)
    return frames


class Pictures(support.Case):
    def keep(self, name):
        shutil.copyfile(self.folder / name, IMAGES / name)

    def make_meadow(self):
        run("plug-in-inbetween-export", image=scene("meadow"), file=self.folder / "meadow.gif",
            lossy=30, strict=True)
        self.keep("meadow.gif")

    def make_ball(self):
        example("ball", self.folder)
        self.keep("ball.gif")

    def make_scene(self):
        run("plug-in-inbetween-export", image=example("scene"), file=self.folder / "scene.gif",
            lossy=30, strict=True)
        self.keep("scene.gif")

    def make_examples(self):
        moments = {"ball": 19, "jellyfish": 8, "saucer": 12, "cat": 27, "title": 24, "wave": 10,
                   "walk": 32, "scene": 64, "catch": 18}
        panels = []
        for name, frame in moments.items():
            example(name, self.folder)
            with Image.open(self.folder / f"{name}.gif") as gif:
                gif.seek(frame)
                panels.append((name, gif.convert("RGB").reduce(2)))
        save_still("examples", column([row(dict(panels[:5])), row(dict(panels[5:]))]))

    def make_first_animation(self):
        save_film("first-animation", film(scene("leap"), spline=True), colors=48, pause=300)

    def make_easings(self):
        image = scene("slide")
        lanes = []
        for easing, label in EASINGS.items():
            lanes.append([written(frame, (10, frame.height // 2), label, anchor="lm")
                          for frame in with_trail(image, easing=easing)])
        save_film("easings", [column(frames) for frames in zip(*lanes)], colors=32)

    def make_smooth(self):
        image = scene("hops")
        save_film("smooth", playing({
            "Without": with_trail(image, loop="cycle"),
            "Smooth through keys": with_trail(image, loop="cycle", spline=True)}), 48, pause=0)

    def make_arcs(self):
        image = scene("mallet")
        save_film("arcs", playing({
            **two_keys(image), "In arcs": film(image, easing="both-slow"),
            "In straight lines": film(image, easing="both-slow", motion="straight")}), colors=48)

    def make_pairing(self):
        image = scene("face")
        panels = two_keys(image)
        for caption, name in zip(panels, ("key 1", "key 2")):
            starts = [points[0] for points in lines(image, f"{name}: face")]
            panels[caption] = marked(panels[caption], dots=starts, radius=8, fill=PATH)
            for number, start in enumerate(starts, 1):
                panels[caption] = written(panels[caption], start, str(number), "white")
        save_film("pairing", playing({**panels, "Result": film(image, easing="both-slow")}), 64)

    def make_route(self):
        image = scene("bee")
        keys = marked(showing(image, "backdrop", "key"), lines(image, "key 1: motion"))
        save_film("route", playing({"Two keys and a motion path": keys, "Result": film(image)}), 64)

    def make_style(self):
        image = scene("star")
        frames = film(image, inbetweens=4)
        captions = ["First key", "1", "2", "3", "4", "Second key"]
        save_still("style", row(dict(zip(captions, frames))))

    def make_copies(self):
        image = scene("copies")
        save_film("copies", playing({**two_keys(image), "Result": film(image, easing="both-slow")}))

    def make_guide(self):
        image = scene("flower")
        save_film("guide", playing({
            "First key": with_path(key(image, "key 1"), image, "key 1: stem"),
            "A copy, with its path bent": with_path(key(image, "key 2"), image, "key 2: stem"),
            "Result": film(image, easing="both-slow")}), colors=64)

    def make_redrawn(self):
        image = scene("ghost")
        save_film("redrawn",
                  playing({**two_keys(image), "Result": film(image, easing="both-slow")}), 48)

    def make_bones(self):
        image = scene("robot")
        art = key(image, "key 1")
        save_film("bones", playing({
            "The art and its bones": with_path(art, image, "key 1: bones"),
            "A copy, with anchors moved": with_path(art, image, "key 2: bones"),
            "Result": film(image, easing="both-slow")}), colors=64)

    def make_camera(self):
        image = scene("island")
        corners = [anchors(image, name) for name in ("camera", "camera end")]
        view = marked(showing(image, ""), [points + points[:2] for points in corners])
        save_film("camera", playing({
            "One picture and two camera paths": view,
            "Result": film(image, easing="both-slow", inbetweens=20)}), colors=40)

    def make_sheet(self):
        file = self.folder / "sheet.png"
        run("plug-in-inbetween-export", image=scene("flap"), file=file, inbetweens=3,
            loop="ping-pong", columns=8, padding=4, strict=True)
        self.keep("sheet.png")
