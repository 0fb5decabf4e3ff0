; A mallet that swings about the end of its handle.

(plain-image 170 130 "#fff4dc")

(define (mallet name degrees)
  (let ((here (placing 85 108 degrees 1 1)))
    (new-layer name)
    (part "mallet" (inked "#f0a94e")
          (here (polygon -5 6 -5 -46 -24 -46 -24 -72 24 -72 24 -46 5 -46 5 6)))))

(mallet "key 1" -65)
(mallet "key 2" 65)
