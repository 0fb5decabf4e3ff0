; A bee that loops the loop between two keys.

(plain-image 320 180 "#e3f6e5")

(define (bee x y)
  (let ((here (placing x y 0 1 1)))
    (part "wings" (both (fill "#ffffff") (pen outline 2)) (here (oval -3 -16 8 11)))
    (part "body" (inked "#ffd23f") (here (oval 0 0 20 14)))
    (part "stripes" (pen outline 4) (here (line -9 -10 -9 10)) (here (line 0 -12 0 12)))
    (part "eye" (pen outline 4) (here (line 11 -4 11 -2)))))

(new-key "key 1" 1600)
(bee 36 142)
(part "motion" no-ink (curve 36 138 120 142 190 108 194 56 156 38 120 62 134 114 204 140 284 110))
(new-layer "key 2")
(bee 284 114)
