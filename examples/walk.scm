; A chick that walks by. It is painted once. The document pins each foot while it bears weight, so
; that it does not slide between keys.

(new-image 320 240)
(backdrop "#9fdcf5" "#f3fbe4")
(paint (fill "#c3e8a8") (oval 70 205 150 62))
(paint (fill "#a6da92") (oval 290 210 140 50))
(paint (fill "#e8c893") (polygon 0 196 320 196 320 240 0 240))
(paint (fill "#c9a36b") (oval 30 222 6 2.5) (oval 96 230 4 2) (oval 150 220 5 2) (oval 214 228 7 3)
       (oval 284 221 4 2))

; Step n starts with the body over (start n), and the feet half a stride behind and ahead of it.
(define (start n) (+ -64 (* n stride)))
(define (planted n) (list (- (start n) (/ stride 2)) ground 0))

; The chick is painted in the middle of the canvas, and its layer then moved to where it starts.
(new-key "step 0" 160)
(paint-chick)
(gimp-layer-set-offsets layer (- (start 0) 160) 0)

(define steps 8)
(define pins '())

; Pins the heel and the toe of one leg.
(define (pin stroke)
  (for-each (lambda (anchor)
              (set! pins (cons (string-append (if (null? pins) "" ",") "{'path': '" layer-name
                                              ": bones', 'stroke': " stroke ", 'anchor': " anchor "}")
                               pins)))
            '("3" "4")))

(define (pose n x y nod swinging)
  (apply part "bones" no-ink
         (if (even? n)
             (chick-bones x y nod swinging (planted (+ n 1)))
             (chick-bones x y nod (planted (+ n 1)) swinging)))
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
