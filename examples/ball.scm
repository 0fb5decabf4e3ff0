; A bouncing ball: squash and stretch, named parts, and an easing for each gap.

(new-image 320 240)
(backdrop "#7cc8f2" "#fdf3d6")
(paint (fill "#ffe27a") (circle 268 46 22))
(paint (fill "#ffffff") (oval 58 58 34 11))
(paint (fill "#ffffff") (circle 50 47 14))
(paint (fill "#ffffff") (circle 70 50 11))
(paint (fill "#b5e3a1") (oval 50 215 130 58))
(paint (fill "#9bd88f") (oval 290 220 130 50))
(paint (fill "#6fc276") (oval 160 250 300 58))

(define dark "#4a2040")

; The ball keeps its area: it is as much narrower as it is taller.
(define (ball name milliseconds y stretch shadow eyes look mouth)
  (let ((here (placing 160 y 0 (/ 1.0 stretch) stretch))
        (face (placing 160 (+ y (* look stretch)) 0 (/ 1.0 stretch) stretch)))
    (new-key name milliseconds)
    (part "shadow" (fill "#4c9f62") (oval 160 214 shadow (/ shadow 5.0)))
    (part "body" (both (fill "#ff6b5e") (pen dark 3)) (here (circle 0 0 30)))
    (part "shine" (pen "#ffd9cf" 4) (here (curve -21 -11 -17 -17 -10 -21)))
    (part "cheeks" (fill "#ffa694") (face (oval -18 6 5 3.5)) (face (oval 18 6 5 3.5)))
    (part "eyes" (fill dark) (face (oval -10 -3 3.2 eyes)) (face (oval 10 -3 3.2 eyes)))
    (part "mouth" (fill dark) (face mouth))))

(define grin (blob -7 6 0 7 7 6 4 13 -4 13))
(define gasp (oval 0 10 3.5 4.5))
(define wince (blob -8 8 0 8 8 8 4 11 -4 11))

;     name      ms   y  stretch shadow eyes look mouth
(ball "top"     360  48  0.94   15     4.6  -3   grin)
(ball "land"     40 173  1.3    27     5.2   5   gasp)
(ball "squash"   80 196  0.56   52     1.8   2   wince)
(ball "spring"  360 166  1.32   26     4.6  -7   grin)

; Gravity: it gathers speed on the way down, and loses it on the way up.
(set-document "{'version': 1, 'keys': ["
              "{'layer': 'top', 'easing': 'start-slow'},"
              "{'layer': 'squash', 'easing': 'start-slow'},"
              "{'layer': 'spring', 'easing': 'end-slow'}]}")

(save (plug-in-inbetween #:image image #:loop "cycle" #:frame-rate 50 #:strict #t))
