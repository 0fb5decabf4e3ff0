; Two seals throw a ball to and fro. Each has its own poses and times. The ball rides on the bone of
; one's head, is let go to follow a route, and is then picked up by the other's.

(new-image 320 240)
(backdrop "#bfe6f7" "#f2fbff")
(paint (fill "#7cc4e6") (polygon 0 186 320 186 320 240 0 240))
(paint (fill "#ffffff") (oval 58 212 56 13) (oval 262 212 56 13))

; A function that puts a shape at x, facing right if `way` is 1 and left if it is -1.
(define (seal-at x way) (placing x 0 0 way 1))

(define (paint-seal place color)
  (let ((dark "#2f3b4c"))
    (paint (both (fill color) (pen dark 2)) (place (blob -44 196 -30 200 -24 210 -42 210)))
    (paint (both (fill color) (pen dark 2))
           (place (blob -30 204 -12 182 -8 152 -6 130 10 120 26 124 40 130 26 141 20 156 26 190 12 210
                        -16 211)))
    (paint (both (fill color) (pen dark 2)) (place (blob 2 184 12 192 16 208 2 202)))
    (paint (fill dark) (place (circle 16 129 2.4)) (place (circle 38 130 3)))))

; A pose: the body from the ground up, the neck, and the head, each at an angle from upright.
(define (seal-pose name place neck head)
  (let* ((neck-x (+ 6 (* 36 (sin (radians neck))))) (neck-y (- 170 (* 36 (cos (radians neck))))))
    (new-path name (list (place (line 2 208 6 170 neck-x neck-y
                                      (+ neck-x (* 33 (sin (radians head))))
                                      (- neck-y (* 33 (cos (radians head))))))))))

; Each pose is (milliseconds neck head). Returns the names of their paths, for the document.
(define (seal name place color poses)
  (new-layer name)
  (paint-seal place color)
  (let loop ((poses poses) (n 1) (names ""))
    (if (null? poses)
        names
        (let ((pose (car poses)) (path (string-append name ": bones " (number->string n))))
          (seal-pose (string-append path " (" (number->string (car pose)) "ms)") place
                     (cadr pose) (caddr pose))
          (loop (cdr poses) (+ n 1) (string-append names (if (> n 1) ", '" "'") path "'"))))))

; Each dips, flicks its head to throw, watches, reaches for the catch, and gives with it.
(define gray
  (seal "gray" (seal-at 62 1) "#aab7c8"
        '((400 0 83) (160 16 104) (320 -14 48) (1320 0 83) (320 0 80) (200 -8 62) (280 12 98)
          (40 0 83))))
(define brown
  (seal "brown" (seal-at 258 -1) "#d2ab84"
        '((920 0 83) (320 0 80) (200 -8 62) (240 12 98) (160 16 104) (320 -14 48) (880 0 83))))

(new-layer "ball")
(paint (fill "#ff6b5e") (circle 94 112 13))
(paint (fill "#ffffff") (oval 94 112 5 13))
(paint (pen "#2f3b4c" 2) (circle 94 112 13))

(new-path "there" (list (curve 72 100 110 44 156 26 202 46 235 103)))
(new-path "back" (list (curve 248 100 210 44 164 26 118 46 86 104)))

(define head "'bone': {'stroke': 0, 'anchor': 2}}")
(set-document
 "{'version': 1, 'tracks': ["
 " {'name': 'gray', 'layers': ['gray'], 'paths': [" gray "], 'easing': 'both-slow'},"
 " {'name': 'brown', 'layers': ['brown'], 'paths': [" brown "], 'easing': 'both-slow'},"
 " {'name': 'ball', 'layers': ['ball'],"
 "  'parents': [{'time': 0, 'track': 'gray', " head ", {'time': 520, 'track': null},"
 "              {'time': 1240, 'track': 'brown', " head ", {'time': 1800, 'track': null},"
 "              {'time': 2520, 'track': 'gray', " head "],"
 "  'transforms': [{'time': 520, 'angle': 0, 'route': 'there', 'curve': [0.3, 0.45, 0.7, 0.55]},"
 "                 {'time': 1240, 'angle': 360},"
 "                 {'time': 1800, 'angle': 360, 'route': 'back', 'curve': [0.3, 0.45, 0.7, 0.55]},"
 "                 {'time': 2520, 'angle': 0}]}]}")

(save-keys)
(plug-in-inbetween-export #:image image #:file (output ".gif") #:strict #t)
