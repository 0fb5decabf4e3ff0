"""Pixel art for the tests, which needs no GIMP."""
import numpy
from PIL import Image

INKS = {".": (0, 0, 0, 0), "#": (20, 10, 40, 255), "r": (250, 60, 80, 255),
        "b": (60, 120, 250, 255), "w": (250, 240, 200, 255)}
ROBOT = numpy.array([[INKS[ink] for ink in row] for row in """
    ....######....
    ...#rrrrrr#...
    ..#rrwwrwwr#..
    ..#rrw#rw#r#..
    ..#rrrrrrrr#..
    ...#rr##rr#...
    ....######....
    ..##bbbbbb##..
    .#r#bbwwbb#r#.
    .#r#bbwwbb#r#.
    ..##bbbbbb##..
    ...#bb##bb#...
    ..####..####..""".split()], numpy.uint8)


def save_waving_robot(file):
    """A GIF in five colours: the robot, enlarged on white, moves and lifts an arm."""
    waving = ROBOT.copy()
    waving[4:8, :3] = ROBOT[7:11, :3]
    shots = [Image.new("RGB", (96, 48), "white") for _ in range(2)]
    for shot, art, x in zip(shots, (ROBOT, waving), (4, 15)):
        sprite = Image.fromarray(art.repeat(3, 0).repeat(3, 1))
        shot.paste(sprite, (x, 4), sprite)
    shots[0].save(file, save_all=True, append_images=shots[1:], duration=160)
    return file
