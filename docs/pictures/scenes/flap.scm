; A bird with its wing up, and down.

(plain-image 80 80 "#d8f1ff")

(define (bird name y wing)
  (let ((here (placing 40 y 0 1 1)))
    (new-layer name)
    (part "beak" (both (fill "#ffb03b") (pen outline 2)) (here (polygon 19 -6 32 -1 19 4)))
    (part "body" (both (fill "#58b7e8") (pen outline 2))
          (here (blob 8 -15 22 -4 12 13 -10 12 -30 -6 -10 -7)))
    (part "eye" (pen outline 4) (here (line 12 -6 12 -5)))
    (part "wing" (both (fill "#ffffff") (pen outline 2))
          ((placing 38 y wing 1 1) (blob 2 0 -10 -7 -28 0 -10 7)))))

(bird "key 1" 44 65)
(bird "key 2" 36 -60)
