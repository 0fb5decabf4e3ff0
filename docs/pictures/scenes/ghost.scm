; A ghost painted twice, with no paths.

(plain-image 200 180 "#5b5394")

(new-layer "key 1")
(paint (inked "#ffffff")
       (blob 84 30 114 42 124 76 146 104 138 114 124 106 126 152 106 144 86 156 66 144 44 152
             46 106 30 114 22 104 46 76 54 42))
(paint (fill outline) (oval 72 66 5 8) (oval 98 66 5 8) (oval 85 90 5 4))

(new-layer "key 2")
(paint (inked "#ffffff")
       (blob 112 20 140 34 148 62 178 58 182 70 148 90 142 144 122 134 100 144 82 130 58 136
             70 86 40 64 46 52 74 60 84 30))
(paint (fill outline) (oval 101 54 5 9) (oval 127 56 5 9) (oval 112 82 8 10))
