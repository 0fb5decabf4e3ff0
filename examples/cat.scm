; A cat whose face is one path of 14 strokes, redrawn at each key in another order and direction.
; Nothing says which stroke becomes which.

(new-image 320 240)
(backdrop "#e9fbf2" "#bfeee0")
(paint (fill "#6cc5c0") (circle 160 122 108))
(define dark "#4b2a2a")
(paint (both (fill "#f2994a") (pen dark 3.5)) (oval 160 250 62 78))
(paint (fill "#fff0d9") (oval 160 252 32 54))

; `turn` is -1 for a look to the left, and 1 to the right. Each feature is (ink shape).
(define (features turn eye-height mouth)
  (let ((x (* 20 turn)))
    (define (side s)
      (let ((near (- 1 (* 0.25 s turn))))
        (define (out distance) (+ x (* s near distance)))
        `((,(pen dark 9) ,(line (out 27) (- -4 eye-height) (out 27) (+ -4 eye-height)))
          (,(pen dark 3) ,(curve x 19 (out 4) (+ 22 mouth) (out 11) (+ 23 mouth) (out 17) 20))
          (,(pen "#fffaf0" 2.5) ,(curve (out 32) 15 (out 52) 10 (out 78) 10))
          (,(pen "#fffaf0" 2.5) ,(curve (out 32) 24 (out 52) 25 (out 74) 33))
          (,(pen "#c9662b" 5) ,(line (- (out 14) (* 4 turn)) -43 (out 11) -33))
          (,(pen "#ff9e9e" 7) ,(line (+ (* 4 turn) (* s 51)) -65 (+ (* 3 turn) (* s 47)) -56)))))
    (append (side -1) (side 1)
            `((,(pen "#c9662b" 5) ,(line (* 16 turn) -46 x -30))
              (,(pen "#e8566c" 8) ,(line (- x 3) 12 (+ x 3) 12))))))

; Takes every `step`th stroke, round and round, and every other one from its far end.
(define (redrawn shapes step)
  (let next ((i (length shapes)))
    (if (= i 0)
        '()
        (cons ((if (even? i) backwards (lambda (shape) shape))
               (list-ref shapes (modulo (* i step) (length shapes))))
              (next (- i 1))))))

(define (cat name milliseconds step turn tilt y eye-height mouth)
  (let ((here (placing (+ 160 (* 8 turn)) y tilt 1 1))
        (face (features turn eye-height mouth))
        (ink (both (fill "#f7ab5e") (pen dark 3.5))))
    (define (ear s)
      (here (polygon (* s 66) -14 (+ (* 4 turn) (* s 58)) -82 (* s 14) -46)))
    (new-key name milliseconds)
    (part "ears" ink (ear -1) (ear 1))
    (part "head" ink (here (blob 0 -54 50 -42 74 4 54 44 0 57 -54 44 -74 4 -50 -42)))
    (for-each (lambda (feature) (paint (car feature) (here (cadr feature)))) face)
    (apply part "face" no-ink (redrawn (map (lambda (feature) (here (cadr feature))) face) step))))

;    name       ms  step turn tilt y   eyes mouth
(cat "left"     640  1   -1   -7  130  3.5  3)
(cat "right"    440  5    1    7  130  3.5  3)
(cat "curious"  560  3    0.3 19  124  6    1)
(cat "content"  560 11   -0.2 -4  138  0.6  6)

(save-keys)
(plug-in-inbetween-export #:image image #:file (output ".gif")
                          #:loop "cycle" #:easing "both-slow" #:strict #t)
