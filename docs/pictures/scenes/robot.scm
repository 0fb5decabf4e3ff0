; A painted robot, and a copy in which only the anchors of its bones are moved.

(plain-image 210 210 "#e3f6e5")

(define (limb shape) (paint (pen outline 19) shape) (paint (pen "#ffb03b" 13) shape))

(new-layer "key 1")
(limb (line 91 130 88 190))
(limb (line 119 130 122 190))
(limb (line 82 84 26 112))
(limb (line 128 84 184 112))
(paint (inked "#ff7a45") (polygon 80 72 130 72 132 136 78 136))
(paint (inked "#ffe2b8") (circle 105 104 12))
(paint (pen outline 3) (line 105 30 105 18))
(paint (inked "#ff6b5e") (circle 105 15 5))
(paint (inked "#ffb03b") (oval 105 50 28 22))
(paint (fill outline) (oval 94 46 3.5 5) (oval 116 46 3.5 5))
(paint (pen outline 2.5) (curve 97 58 105 62 113 58))
(part "bones" no-ink
      (line 105 126 105 74 105 30)
      (line 105 74 82 84 54 98 26 112) (line 105 74 128 84 156 98 184 112)
      (line 105 126 91 134 89 162 88 190) (line 105 126 119 134 121 162 122 190))

(moved-copy "key 2" 0 0 1 0 0 0)
(new-path "key 2: bones"
          (list (line 105 126 101 74 90 31)
                (line 101 74 79 86 50 97 38 126) (line 101 74 125 82 155 73 163 43)
                (line 105 126 91 134 89 162 88 190) (line 105 126 120 132 144 147 140 175)))
