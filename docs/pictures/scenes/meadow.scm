; The README's scene, which loops. The title writes itself and the sun, the bird and the flowers morph,
; as strokes. The chicks walk on bones. All else is painted once, and moved by transforms.

(define duration 7200)
(define tracks '())

(define (join separator items)
  (let ((texts (map (lambda (item) (if (number? item) (number->string item) item)) items)))
    (apply string-append (car texts)
           (map (lambda (text) (string-append separator text)) (cdr texts)))))
(define (text . items) (join "" items))
(define (names items) (text "['" (join "', '" items) "']"))

(define (track name layers . members)
  (set! tracks (cons (text "{'name': '" name "', 'layers': " (names layers) ", "
                           (apply text members) "}")
                     tracks)))

; Adds a key for each (milliseconds argument ...), on which `draw` gets those arguments. Returns their
; names.
(define (series name draw . keys)
  (let loop ((keys keys) (made '()))
    (if (null? keys)
        (reverse made)
        (let ((key (text name " " (+ 1 (length made)))))
          (new-key key (caar keys))
          (apply draw (cdar keys))
          (loop (cdr keys) (cons key made))))))

(define (turning name x y degrees)
  (track name (list name) "'pivot': [" x ", " y "], 'transforms': [{'time': 0, 'angle': 0},"
         "{'time': " duration ", 'angle': " degrees "}]"))

(define (around count x y shape)
  (let loop ((n 0))
    (if (= n count) '() (cons ((placing x y (* n (/ 360.0 count)) 1 1) shape) (loop (+ n 1))))))

; The sky

(plain-image 720 300 "#bde6f7")
(paint (fill "#d3effa") (oval 360 300 620 190))
(paint (fill "#e8f7f6") (oval 360 300 540 140))

(new-layer "rays")
(apply paint (pen "#ffd45e" 6) (around 12 646 60 (line 40 0 48 0)))
(turning "rays" 646 60 90)

(define (sun eye smile)
  (let ((ink (pen "#a8601f" 2.5)))
    (part "disc" (fill "#ffd45e") (circle 646 60 31))
    (part "cheeks" (fill "#ffac6b") (oval 628 66 5 3.5) (oval 664 66 5 3.5))
    (part "eyes" ink (curve 630 55 635 (+ 55 eye) 640 55) (curve 652 55 657 (+ 55 eye) 662 55))
    (part "mouth" ink (curve (- 643 smile) 68 646 (+ 69 smile) (+ 649 smile) 68))))
(track "sun" (series "sun" sun '(1600 3 1) '(400 3 1) '(4800 -4 7) '(400 -4 7)) "'loop': 'cycle'")

(new-layer "clouds")
(for-each (lambda (here)
            (for-each (lambda (shape) (paint (fill "#ffffff") (here shape)))
                      (list (oval 0 0 42 11) (circle -13 -10 15) (circle 10 -14 19))))
          (list (placing 70 52 0 1 1) (placing 548 126 0 -0.7 0.7)))
(track "clouds" '("clouds") "'transforms': [{'time': 0, 'x': 0, 'easing': 'both-slow'},"
       "{'time': 3600, 'x': 22, 'easing': 'both-slow'}, {'time': " duration ", 'x': 0}]")

; The title: each key has one more letter than the last.

(define letter-n (list (line 0 -26 0 0) (curve 0 -14 6 -24 15 -26 21 -18 22 0)))
(define letter-e (list (curve 1 -13 12 -13 22 -15 19 -24 10 -26 2 -20 0 -10 5 -1 13 0 21 -3)))
(define letters
  `((0 ,(line 0 -42 0 0)) (16 ,@letter-n)
    (54 ,(line 0 -44 0 0) ,(curve 0 -17 7 -25 17 -25 24 -14 18 -2 8 0 0 -6)) (91 ,@letter-e)
    (125 ,(curve 6 -38 6 -20 7 -5 12 0 18 -1) ,(line -1 -26 16 -26))
    (153 ,(line 0 -26 8 0 17 -22 26 0 34 -26)) (198 ,@letter-e) (233 ,@letter-e) (269 ,@letter-n)))

(define (title count)
  (let loop ((rest letters) (count count) (shapes '()))
    (if (= count 0)
        (apply part "letters" (pen "#d9482f" 7) shapes)
        (loop (cdr rest) (- count 1)
              (append shapes (map (placing (+ 214 (caar rest)) 92 0 1 1) (cdar rest)))))))
(track "title"
       (apply series "title" title (map (lambda (count) (list 160 count)) '(1 2 3 4 5 6 7 8 9)))
       "'transforms': [{'time': 0, 'opacity': 0}, {'time': 120, 'opacity': 1},"
       "{'time': 6800, 'opacity': 1}, {'time': " duration ", 'opacity': 0}]")

; The land

(new-layer "hills")
(paint (fill "#b4dfc0") (oval 420 236 260 74))
(paint (fill "#a5d98f") (oval 110 250 230 82))
(paint (fill "#b9e39b") (oval 660 256 230 72))
(paint (fill "#fff6e3") (polygon 104 122 124 122 132 176 96 176))
(paint (fill "#d9694a") (polygon 99 124 114 104 129 124) (polygon 109 162 119 162 119 176 109 176))
(for-each (lambda (here)
            (paint (pen "#8a6242" 5) (here (line 0 0 0 -20)))
            (paint (fill "#5fae6e") (here (blob -18 -24 -12 -44 0 -54 12 -44 18 -24 0 -15))))
          (list (placing 190 182 0 0.7 0.7) (placing 216 190 0 0.9 0.9) (placing 660 196 0 1 1)
                (placing 690 198 0 0.7 0.7)))
(paint (fill "#efd39f") (polygon 0 222 720 222 720 250 0 250))
(paint (fill "#7cc576") (polygon 0 250 720 250 720 300 0 300))
(paint (fill "#6dc0ec") (oval 540 300 170 40))

(new-layer "sails")
(apply paint (both (fill "#ffffff") (pen "#8a6242" 2))
       (around 4 114 122 (polygon 0 0 14 -5 42 -7 42 7 14 5)))
(turning "sails" 114 122 360)

; The chicks. Two steps are posed once, and a chick of half the size takes them twice as fast.

(define pins '())

(define (chick name milliseconds x scale)
  (define (foot strides) (list (+ 132 (* strides stride)) ground 0))
  (define (lifted x) (list (- x 2) (- ground 20) 35))
  (define (pose number) (text name ": bones " number))
  (define (step number planted . bones)
    (new-path (text (pose number) " (" milliseconds "ms)") (apply chick-bones bones))
    (for-each (lambda (anchor)
                (set! pins (cons (text "{'path': '" (pose number) "', 'stroke': " planted
                                       ", 'anchor': " anchor "}")
                                 pins)))
              '(3 4)))
  (new-layer name)
  (paint-chick)
  (step 1 2 160 130 0 (foot 0) (foot 1))
  (step 2 2 188 125 8 (lifted 188) (foot 1))
  (step 3 1 216 137 0 (foot 2) (foot 1))
  (step 4 1 244 125 8 (foot 2) (lifted 244))
  (new-path (pose 5) (chick-bones 272 130 0 (foot 2) (foot 3)))
  (track name (list name) "'loop': 'advance', 'pivot': [160, 206], 'paths': "
         (names (map pose '(1 2 3 4 5)))
         ", 'transforms': [{'time': 0, 'x': " x ", 'y': 32, 'scale': " scale "}]"))

(chick "mother" 160 -204 0.76)
(chick "first chick" 80 -290 0.38)
(chick "second chick" 80 -350 0.38)

; A bird and a fish, each on a route

(define (bird y wing)
  (let ((here (placing 360 y 0 -0.75 0.75)) (ink (pen outline 1.5)))
    (part "beak" (both (fill "#ffb03b") ink) (here (polygon 19 -6 32 -1 19 4)))
    (part "body" (both (fill "#58a0e8") ink) (here (blob 8 -15 22 -4 12 13 -10 12 -30 -6 -10 -7)))
    (part "eye" (pen outline 3) (here (line 12 -6 12 -5)))
    (part "wing" (both (fill "#ffffff") ink)
          (here ((placing -2 0 wing 1 1) (blob 2 0 -10 -7 -28 0 -10 7))))))
(new-path "flight" (list (curve 760 150 620 142 470 120 330 128 190 112 90 66 -40 60)))
(track "bird" (series "bird" bird '(160 153 65) '(160 147 -60))
       "'loop': 'cycle', 'easing': 'both-slow', 'transforms':"
       "[{'time': 1400, 'route': 'flight', 'orient': true}, {'time': 6000}]")

(new-layer "fish")
(paint-fish 360 150)
(new-path "leap" (list (curve 630 330 602 250 550 206 498 250 470 330)))
(track "fish" '("fish") "'start': 1600, 'end': 2800, 'transforms': [{'time': 1600,"
       "'scale': [-0.45, 0.45], 'route': 'leap', 'orient': true, 'curve': [0.3, 0.5, 0.7, 0.5]},"
       "{'time': 2800}]")

(new-layer "water")
(paint (fill "#6dc0ec") (oval 540 306 160 24))
(paint (pen "#c9ecfb" 2) (line 450 280 476 280) (line 530 272 566 272) (line 596 286 626 286))

; The flowers

(define (flowers lean)
  (for-each (lambda (x height color)
              (let ((top-x (+ x (* lean height))) (top-y (- 296 height)))
                (part (text "stem " x) (pen "#3f9358" 3)
                      (curve x 304 (+ x (* 0.3 lean height)) (- 296 (/ height 2)) top-x top-y))
                (apply part (text "petals " x) (fill color) (around 5 top-x top-y (circle 0 -7 4)))
                (part (text "middle " x) (fill "#ffd45e") (circle top-x top-y 4))))
            '(36 72 112 270 304) '(29 22 40 20 30)
            '("#ffffff" "#ff8fb0" "#ffffff" "#ff8fb0" "#ffffff")))
(track "flowers" (series "flowers" flowers '(1200 -0.15) '(1200 0.25))
       "'loop': 'cycle', 'easing': 'both-slow'")

(set-document (text "{'version': 1, 'duration': " duration ", 'tracks': [" (join ", " tracks)
                    "], 'pins': [" (join ", " pins) "]}"))
