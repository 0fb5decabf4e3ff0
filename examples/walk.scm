; A chick that walks by. It is painted once. The document pins each foot while it bears weight, so
; that it does not slide between keys.

(new-image 320 240)
(backdrop "#9fdcf5" "#f3fbe4")
(paint (fill "#c3e8a8") (oval 70 205 150 62))
(paint (fill "#a6da92") (oval 290 210 140 50))
(paint (fill "#e8c893") (polygon 0 196 320 196 320 240 0 240))
(paint (fill "#c9a36b") (oval 30 222 6 2.5) (oval 96 230 4 2) (oval 150 220 5 2) (oval 214 228 7 3)
       (oval 284 221 4 2))

(define dark "#6b3f1d")
(define ground 206)
(define stride 56)
(define shin 25)

; Thigh and shin are equally long, and a bird's leg bends backwards.
(define (leg x y hip-x foot)
  (let* ((hip-y (+ y 35)) (foot-x (car foot)) (foot-y (cadr foot)) (toe (radians (caddr foot)))
         (dx (- foot-x hip-x)) (dy (- foot-y hip-y))
         (bend (sqrt (max 0 (- (/ (* shin shin 1.0) (+ (* dx dx) (* dy dy))) 0.25)))))
    (list x y hip-x hip-y
          (- (+ hip-x (/ dx 2.0)) (* bend dy)) (+ hip-y (/ dy 2.0) (* bend dx))
          foot-x foot-y (+ foot-x (* 15 (cos toe))) (+ foot-y (* 15 (sin toe))))))

; A foot is (x y degrees).
(define (legs x y left right) (list (leg x y (- x 9) left) (leg x y (+ x 9) right)))

(define (bones x y nod left right)
  (apply part "bones" no-ink
         (line x y (+ x 12) (- y 28) (+ x 20 nod) (- y 68))
         (map (lambda (joints) (apply line joints)) (legs x y left right))))

; Step n starts with the body over (start n), and the feet half a stride behind and ahead of it.
(define (start n) (+ -64 (* n stride)))
(define (planted n) (list (- (start n) (/ stride 2)) ground 0))

; The chick is painted in the middle of the canvas, and its layer then moved to where it starts.
(new-key "step 0" 160)
(for-each (lambda (joints) (paint (pen "#f07f2e" 5.5) (apply line joints)))
          (legs 160 130 (list 132 ground 0) (list 188 ground 0)))
(define down (both (shade "#fff08a" "#ffc93c" 0 60 0 165) (pen dark 2.5)))
(paint down (blob 112 108 134 112 160 98 190 110 196 138 168 162 132 152))
(paint (both (fill "#ffb92e") (pen dark 2)) (blob 136 126 156 121 168 132 154 143))
(paint (pen dark 2.5) (curve 176 64 173 55 167 52) (curve 178 64 180 54 185 51))
(paint (both (fill "#f07f2e") (pen dark 2)) (polygon 198 79 217 88 198 95))
(paint down (circle 177 86 25))
(paint (fill "#ffa58a") (oval 181 95 6 4))
(paint (fill dark) (oval 188 81 3.5 4.5))
(paint (fill "#ffffff") (circle 189 79.5 1.3))
(gimp-layer-set-offsets layer (- (start 0) 160) 0)

(define steps 8)
(define pins '())

; Stroke 1 is the left leg and stroke 2 the right; anchors 3 and 4 are the heel and the toe.
(define (pin stroke)
  (for-each (lambda (anchor)
              (set! pins (cons (string-append (if (null? pins) "" ",") "{'path': '" layer-name
                                              ": bones', 'stroke': " stroke ", 'anchor': " anchor "}")
                               pins)))
            '("3" "4")))

(define (pose n x y nod swinging)
  (if (even? n)
      (bones x y nod swinging (planted (+ n 1)))
      (bones x y nod (planted (+ n 1)) swinging))
  (if (< n steps) (pin (if (even? n) "2" "1"))))

(do ((n 0 (+ n 1))) ((> n steps))
  (if (> n 0) (new-key (string-append "step " (number->string n)) 160))
  (pose n (start n) (if (even? n) 130 137) 0 (planted n))
  (when (< n steps)
    (new-key (string-append "pass " (number->string n)) 160)
    (pose n (start (+ n 0.5)) 125 8 (list (- (start (+ n 0.5)) 2) (- ground 20) 35))))

(set-document "{'version': 1, 'pins': [" (apply string-append (reverse pins)) "]}")

(save-keys)
(plug-in-inbetween-export #:image image #:file (output ".gif")
                          #:strict #t)
