"""However little memory a run has, it gives its result or an error, and changes nothing."""
import numpy
from stages import capped
from states import state
from support import Case, Failure, Gimp, blank_image, put_layer, put_path, run

# Megabytes. The least is about what libgimp takes before a procedure starts.
CAPS = 60, 75, 90, 110, 135, 165, 200, 250, 320, 2000


def noisy_keys():
    """Each layer fits under every cap but the first few, and matching them does not."""
    image, chance = blank_image(1400, 1400), numpy.random.default_rng(1)
    for number in range(4):
        blots = chance.integers(0, 256, (35, 35, 4), numpy.uint8)
        put_layer(image, f"key {number}", blots.repeat(40, 0).repeat(40, 1))
    return image


def hatching():
    image, chance = blank_image(600, 600), numpy.random.default_rng(1)
    for name in "ab":
        put_layer(image, name)
        put_path(image, name, *chance.uniform(0, 600, (3000, 2, 2)))
    return image


class Memory(Case):
    def outcomes(self, image, procedure, **arguments):
        before, outcomes = state(image), set()
        for megabytes in CAPS:
            with self.subTest(megabytes):
                try:
                    with capped(megabytes, seconds=100):
                        run(procedure, image=image, inbetweens=1, **arguments)
                except Failure as failure:
                    self.assertRegex(str(failure), "memory.*([Ss]cale|delete)")
                    self.assertEqual((Gimp.get_images(), list(self.folder.iterdir())),
                                     ([image], []))
                    self.assertEqual(state(image), before)
                    outcomes.add("stopped" if "not enough" in str(failure) else "refused")
                else:
                    outcomes.add("done")
                    break
        return outcomes

    def test_painted_keys_to_a_new_image(self):
        self.assertLessEqual({"stopped", "done"}, self.outcomes(noisy_keys(), "plug-in-inbetween"))

    def test_painted_keys_to_a_file(self):
        self.assertLessEqual({"stopped", "done"}, self.outcomes(
            noisy_keys(), "plug-in-inbetween-export", file=self.folder / "a.gif"))

    def test_strokes_in_this_image(self):
        self.assertLessEqual({"refused", "done"}, self.outcomes(
            hatching(), "plug-in-inbetween", destination="this-image"))
