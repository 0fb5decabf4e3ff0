; Shapes as plain lists, before they become strokes of a path.
; A point is (x y), a node is (handle-in anchor handle-out), and a shape is (closed? node ...).

(define (radians degrees) (* degrees (atan 1) (/ 1.0 45)))

(define (points numbers)
  (if (null? numbers)
      '()
      (cons (list (car numbers) (cadr numbers)) (points (cddr numbers)))))

(define (all-but-last items) (reverse (cdr (reverse items))))

(define (corners numbers) (map (lambda (p) (list p p p)) (points numbers)))

; Straight from each x y to the next.
(define (line . numbers) (cons #f (corners numbers)))
(define (polygon . numbers) (cons #t (corners numbers)))

; Catmull-Rom: the handles lie along the line from the point before to the point after.
(define (smooth-node before p after)
  (let ((reach (map (lambda (a b) (/ (- b a) 6.0)) before after)))
    (list (map - p reach) p (map + p reach))))

(define (smooth-nodes before through after)
  (map smooth-node (cons before (all-but-last through)) through (append (cdr through) (list after))))

; Smoothly through each x y: a curve is open, and a blob is closed.
(define (curve . numbers)
  (let ((through (points numbers)))
    (cons #f (smooth-nodes (car through) through (car (reverse through))))))

(define (blob . numbers)
  (let ((through (points numbers)))
    (cons #t (smooth-nodes (car (reverse through)) through (car through)))))

(define (map-points move shape)
  (cons (car shape)
        (map (lambda (node) (map (lambda (p) (apply move p)) node)) (cdr shape))))

; A function that scales a shape about the origin, turns it clockwise, and moves it to x y.
(define (placing x y degrees across down)
  (let ((c (cos (radians degrees))) (s (sin (radians degrees))))
    (lambda (shape)
      (map-points (lambda (u v)
                    (list (+ x (* c across u) (- (* s down v))) (+ y (* s across u) (* c down v))))
                  shape))))

(define (oval x y across down)
  (let* ((k 0.5523) (j (- k)))
    ((placing x y 0 across down)
     `(#t ((,j -1) (0 -1) (,k -1)) ((1 ,j) (1 0) (1 ,k))
          ((,k 1) (0 1) (,j 1)) ((-1 ,k) (-1 0) (-1 ,j))))))

(define (circle x y radius) (oval x y radius radius))

; The same shape, drawn from its other end.
(define (backwards shape) (cons (car shape) (reverse (map reverse (cdr shape)))))
