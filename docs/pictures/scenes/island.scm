; One picture, and two camera paths.

(plain-image 260 170 "#bfe7ff")
(paint (fill "#ffe27a") (circle 46 40 17))
(paint (fill "#f5d79b") (oval 184 130 58 18))
(paint (fill "#3f9fdc") (polygon 0 128 260 128 260 170 0 170))
(paint (both (fill "#ffffff") (pen outline 1.5)) (polygon 176 72 192 72 196 116 172 116))
(paint (fill "#ff6b5e") (polygon 176 82 192 82 193 91 175 91) (polygon 174 100 194 100 195 109 173 109))
(paint (both (fill "#ffd23f") (pen outline 1.5)) (polygon 178 62 190 62 190 72 178 72))
(paint (both (fill "#ff6b5e") (pen outline 1.5)) (polygon 174 62 184 53 194 62))
(paint (both (fill "#ffffff") (pen outline 1.5)) (polygon 70 108 70 134 52 134))
(paint (both (fill "#b06f3f") (pen outline 1.5)) (polygon 48 137 84 137 78 145 54 145))

(new-path "camera" (list (polygon 6 4 254 4 254 166 6 166)))
(new-path "camera end" (list (polygon 119 46 249 46 249 131 119 131)))
