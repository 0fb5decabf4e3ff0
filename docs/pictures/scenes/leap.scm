; The first animation: a painted fish and two moved copies.

(plain-image 480 270 "#d8f1ff")
(gimp-item-set-name layer "Background")
(paint (fill "#58b7e8") (polygon 0 231 480 231 480 270 0 270))
(paint (pen "#58b7e8" 14)
       (curve 0 232 40 226 80 234 120 226 160 234 200 226 240 234 280 226 320 234 360 226 400 234
              440 226 480 232))
(new-layer "fish 1")
(paint-fish 80 184)
(gimp-layer-resize layer 96 64 -24 -147)
(moved-copy "fish 2" 80 184 1 0 240 60)
(moved-copy "fish 3" 80 184 1 55 410 180)
