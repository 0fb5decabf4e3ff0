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
(define (ball name milliseconds y stretch shadow eyes look smile)
  (let ((here (placing 160 y 0 (/ 1.0 stretch) stretch))
        (face (placing 160 (+ y (* look stretch)) 0 (/ 1.0 stretch) stretch)))
    (new-key name milliseconds)
    (part "shadow" (fill "#4c9f62") (oval 160 214 shadow (/ shadow 5.0)))
    (part "body" (both (fill "#ff6b5e") (pen dark 3)) (here (circle 0 0 30)))
    (part "shine" (pen "#ffd9cf" 4) (here (curve -21 -11 -17 -17 -10 -21)))
    (part "cheeks" (pen "#ffa694" 6) (face (line -20 6 -16 6)) (face (line 16 6 20 6)))
    (part "left eye" (pen dark 5.5) (face (line -10 (- -3 eyes) -10 (+ -3 eyes))))
    (part "right eye" (pen dark 5.5) (face (line 10 (- -3 eyes) 10 (+ -3 eyes))))
    (part "mouth" (pen dark 3) (face (curve -7 7 -4 (+ 7 (* 0.75 smile)) 0 (+ 7 smile)
                                            4 (+ 7 (* 0.75 smile)) 7 7)))))

;     name      ms   y  stretch shadow eyes look smile
(ball "top"     360  48  0.94   18     2.2  -3   6)
(ball "land"     40 176  1.25   28     2.6   6   1)
(ball "squash"   80 196  0.6    50     0.6   2  -3)
(ball "spring"  360 166  1.3    27     2.2  -7   7)

; Gravity: it gathers speed on the way down, and loses it on the way up.
(set-document "{'version': 1, 'keys': ["
              "{'layer': 'top', 'easing': 'start-slow'},"
              "{'layer': 'squash', 'easing': 'start-slow'},"
              "{'layer': 'spring', 'easing': 'end-slow'}]}")

(save-keys)
(plug-in-inbetween-export #:image image #:file (output ".gif")
                          #:loop "cycle" #:frame-rate 50 #:strict #t)
