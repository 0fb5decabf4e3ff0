; A face drawn twice, with its strokes in another order and direction.

(plain-image 200 180 "#fff4dc")

(new-layer "key 1")
(part "face" (pen outline 4)
      (circle 96 92 72)
      (curve 50 64 63 56 78 55) (curve 108 55 123 56 136 64)
      (line 70 80 70 102) (line 116 80 116 102)
      (curve 66 136 93 122 120 136))

(new-layer "key 2")
(part "face" (pen outline 4)
      (curve 146 108 114 134 76 118)
      (line 130 86 127 64)
      (backwards ((placing 104 88 90 1 1) (circle 0 0 72)))
      (curve 94 46 79 47 67 56)
      (line 86 74 89 96)
      (curve 142 48 128 41 113 42))
