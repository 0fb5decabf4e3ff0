; A painted flower, and a copy in which only the path is bent.

(plain-image 210 190 "#fff4dc")
(paint (fill "#9bd88f") (oval 105 200 150 28))

(new-layer "key 1")
(paint (inked "#5cbf6a") (blob 80 146 92 124 116 120 106 142) (blob 80 126 68 106 46 102 54 122))
(paint (pen outline 11) (line 80 178 80 60))
(paint (pen "#5cbf6a" 5) (line 80 178 80 60))
(for-each (lambda (degrees) (paint (inked "#ff9ad5") ((placing 80 52 degrees 1 1) (oval 0 -22 11 14))))
          '(0 60 120 180 240 300))
(paint (inked "#ffd23f") (circle 80 52 14))
(part "stem" no-ink (curve 80 178 80 116 80 52))

(moved-copy "key 2" 0 0 1 0 0 0)
(new-path "key 2: stem" (list (curve 80 178 96 118 148 80)))
