; A chick with a body and two legs, for the examples in which it walks.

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

; The strokes of a pose: the body, the left leg and the right. In a leg, anchors 3 and 4 are the
; heel and the toe.
(define (chick-bones x y nod left right)
  (cons (line x y (+ x 12) (- y 28) (+ x 20 nod) (- y 68))
        (map (lambda (joints) (apply line joints)) (legs x y left right))))

; Paints it with its body at 160, 130, and its feet a stride apart.
(define (paint-chick)
  (let* ((dark "#6b3f1d") (down (both (shade "#fff08a" "#ffc93c" 0 60 0 165) (pen dark 2.5))))
    (for-each (lambda (joints) (paint (pen "#f07f2e" 5.5) (apply line joints)))
              (legs 160 130 (list 132 ground 0) (list 188 ground 0)))
    (paint down (blob 112 108 134 112 160 98 190 110 196 138 168 162 132 152))
    (paint (both (fill "#ffb92e") (pen dark 2)) (blob 136 126 156 121 168 132 154 143))
    (paint (pen dark 2.5) (curve 176 64 173 55 167 52) (curve 178 64 180 54 185 51))
    (paint (both (fill "#f07f2e") (pen dark 2)) (polygon 198 79 217 88 198 95))
    (paint down (circle 177 86 25))
    (paint (fill "#ffa58a") (oval 181 95 6 4))
    (paint (fill dark) (oval 188 81 3.5 4.5))
    (paint (fill "#ffffff") (circle 189 79.5 1.3))))
