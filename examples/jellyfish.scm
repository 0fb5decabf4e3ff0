; A jellyfish: `spline` carries it through four keys with no jolt, and its tentacles follow through.

(new-image 320 240)
(backdrop "#2aa7c9" "#16306b")
(paint (fill "#14275a") (oval 70 250 150 34))
(paint (fill "#0f1f4a") (oval 280 252 130 44))
(paint (pen "#2fb38d" 6) (curve 30 236 22 205 34 178 26 148) (curve 290 230 298 200 287 172))
(paint (pen "#5fd3a0" 5) (curve 46 236 52 214 44 190) (curve 272 232 266 205 275 180 268 140))
(paint (pen "#a5e6f5" 1.5) (circle 62 92 5) (circle 72 68 3) (circle 64 46 7) (circle 256 70 4)
       (circle 248 44 6))

(define dark "#53245f")

; `flare` is how far the tips spread, and `sway` how far the middles do.
(define (jellyfish name milliseconds y tilt wide tall trail sway flare)
  (let ((bell (placing 160 y tilt wide tall))
        (under (placing 160 y tilt 1 1)))
    (define (tentacle name color side reach)
      (part name (pen color 5)
            (under (curve (* side 12 wide) 0
                          (* side (+ 12 sway)) (* 0.35 trail reach)
                          (* side (+ 12 (* -0.4 sway) (* 0.4 flare))) (* 0.7 trail reach)
                          (* side (+ 12 flare)) (* trail reach)))))
    (new-key name milliseconds)
    (tentacle "far left" "#ffc6ec" -2 0.85)
    (tentacle "left" "#ffe9a8" -0.7 1)
    (tentacle "right" "#ffe9a8" 0.7 1)
    (tentacle "far right" "#ffc6ec" 2 0.85)
    (part "bell" (both (fill "#ff9ad5") (pen dark 3))
          (bell (blob 0 -52 28 -42 42 -16 39 4 26 3 14 8 0 4 -14 8 -26 3 -39 4 -42 -16 -28 -42)))
    (part "shine" (pen "#ffe3f5" 4) (bell (curve -30 -26 -23 -37 -11 -43)))
    (part "eyes" (pen dark 6) (bell (line -14 -22 -14 -18)) (bell (line 14 -22 14 -18)))
    (part "smile" (pen dark 3) (bell (curve -6 -13 0 -9 6 -13)))))

;          name     ms   y  tilt wide tall trail sway flare
(jellyfish "open"   280 132  -3  1.24 0.78  58    7    4)
(jellyfish "push"   440 106   0  0.82 1.16  88   -6    5)
(jellyfish "glide"  560  76   4  0.94 1.04  96   -2   -8)
(jellyfish "sink"   520 104   1  1.12 0.9   68    6   -3)

(save-keys)
(plug-in-inbetween-export #:image image #:file (output ".gif")
                          #:loop "cycle" #:spline #t #:strict #t)
