; A bear that waves. It is painted once, as pixels; each later key is an empty layer and its bones.

(new-image 320 240)
(backdrop "#ffd9a0" "#ffb3a7")
(paint (fill "#fff1cf") (circle 160 120 100))
(paint (fill "#7fc8a0") (oval 160 250 260 42))
(paint (fill "#62ab88") (oval 160 222 52 7))

(define dark "#4d2c22")
(define fur (shade "#d9975b" "#b06f3f" 0 30 0 225))
(define (limb shape) (paint (pen dark 25) shape) (paint (pen "#c5834d" 20) shape))

; From the joint at x y, a bone of each length at each angle, in degrees clockwise from the right.
(define (chain x y . bones)
  (if (null? bones)
      (list x y)
      (append (list x y)
              (apply chain (+ x (* (car bones) (cos (radians (cadr bones)))))
                     (+ y (* (car bones) (sin (radians (cadr bones))))) (cddr bones)))))

(define (bones lean nod upper-arm forearm other-arm)
  (let* ((spine (chain 160 186 62 (- lean 90) 78 (- nod 90)))
         (neck-x (list-ref spine 2)) (neck-y (list-ref spine 3)))
    (part "bones" no-ink
          (apply line spine)
          (apply line (chain neck-x neck-y 36 (+ lean 24) 30 upper-arm 34 forearm))
          (apply line (chain neck-x neck-y 36 (+ lean 156) 30 other-arm 34 (- other-arm 12)))
          (line 160 186 143 194 141 220)
          (line 160 186 177 194 179 220))))

(new-key "rest" 400)
(limb (line 143 186 141 211))
(limb (line 177 186 179 211))
(limb (apply line (chain 193 139 30 10 26 10)))
(limb (apply line (chain 127 139 30 150 26 138)))
(paint (fill "#ffd9b0") (circle 248 148.5 6))
(paint (both fur (pen dark 2.5)) (oval 160 160 38 44))
(paint (shade "#ffe8c7" "#f5c894" 0 140 0 195) (oval 160 167 23 27))
(paint (both fur (pen dark 2.5)) (circle 127 48 15) (circle 193 48 15))
(paint (fill "#f5b79a") (circle 127 48 7) (circle 193 48 7))
(paint (pen "#e8505b" 11) (curve 136 121 160 128 184 121))
(paint (both fur (pen dark 2.5)) (oval 160 82 45 39))
(paint (fill "#ffe8c7") (oval 160 97 19 15))
(paint (fill "#ee8f78") (oval 130 94 7 5) (oval 190 94 7 5))
(paint (fill dark) (oval 142 78 4 5) (oval 178 78 4 5) (oval 160 90 6.5 4.5))
(paint (fill "#ffffff") (circle 143 76 1.4) (circle 179 76 1.4))
(paint (pen dark 2.2) (curve 151 99 155 104 160 105 165 104 169 99))
(bones 0 0 10 10 150)

(define (pose name milliseconds . angles)
  (new-key name milliseconds)
  (apply bones angles))

;     name        ms  lean nod upper fore other
(pose "in"        240  -4  -9  -26  -92  128)
(pose "out"       240  -2  -6  -14  -36  132)
(pose "in again"  240  -4 -10  -26  -92  126)
(pose "out again" 240  -2  -6  -14  -36  132)
(pose "last"      480  -4  -9  -26  -88  128)
(pose "lower"     480   1   3   42   56  138)

(save-keys)
(plug-in-inbetween-export #:image image #:file (output ".gif")
                          #:loop "cycle" #:spline #t #:strict #t)
