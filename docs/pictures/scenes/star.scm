; A star and a heart, each with a fill and an outline of its own.

(plain-image 112 112 "#f3f5f9")

(new-layer "key 1")
(part "shape" (both (fill "#ffd23f") (pen "#b4690e" 2))
      (polygon 56 12 68 42 100 44 75 64 83 96 56 78 29 96 37 64 12 44 44 42))

(new-layer "key 2")
(part "shape" (both (fill "#ff7d9b") (pen "#8c1c4b" 8))
      '(#t ((46 12) (56 36) (66 12)) ((98 14) (98 44) (98 66))
           ((70 82) (56 96) (42 82)) ((14 66) (14 44) (14 14))))
