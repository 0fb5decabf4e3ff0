; A four-second scene in five layers. A chick walks in, a cloud drifts, a title pops in at two
; seconds, and the camera pushes in. Each is painted once, and has its own clock.

(new-image 320 240)
(backdrop "#9fdcf5" "#f3fbe4")
(paint (fill "#fff3b0") (circle 278 40 20))

(new-layer "cloud")
(paint (fill "#ffffff") (oval 70 56 38 12))
(paint (fill "#ffffff") (circle 58 46 15))
(paint (fill "#ffffff") (circle 80 42 18))

(new-layer "hills")
(paint (fill "#c3e8a8") (oval 70 205 150 62))
(paint (fill "#a6da92") (oval 290 210 140 50))
(paint (fill "#e8c893") (polygon 0 196 320 196 320 240 0 240))
(paint (fill "#c9a36b") (oval 30 222 6 2.5) (oval 96 230 4 2) (oval 150 220 5 2) (oval 214 228 7 3)
       (oval 284 221 4 2))

; Two steps are posed once. The last pose is the first again, two strides on.
(new-layer "chick")
(paint-chick)
(define (foot strides) (list (+ 132 (* strides stride)) ground 0))
(define (lifted x) (list (- x 2) (- ground 20) 35))
(new-path "bones 1 (200ms)" (chick-bones 160 130 0 (foot 0) (foot 1)))
(new-path "bones 2 (200ms)" (chick-bones 188 125 8 (lifted 188) (foot 1)))
(new-path "bones 3 (200ms)" (chick-bones 216 137 0 (foot 2) (foot 1)))
(new-path "bones 4 (200ms)" (chick-bones 244 125 8 (foot 2) (lifted 244)))
(new-path "bones 5" (chick-bones 272 130 0 (foot 2) (foot 3)))

(define (pin pose stroke)
  (string-append "{'path': 'bones " pose "', 'stroke': " stroke ", 'anchor': 3},"
                 "{'path': 'bones " pose "', 'stroke': " stroke ", 'anchor': 4}"))

(define title (gimp-text-layer-new image "Good morning!" (gimp-context-get-font) 28 UNIT-PIXEL))
(gimp-image-insert-layer image title 0 0)
(gimp-text-layer-set-color title "#c2452d")
(gimp-item-set-name title "title")
(gimp-layer-set-offsets title (- 176 (quotient (gimp-drawable-get-width title) 2)) 72)

(new-path "camera 1" (list (polygon 0 0 320 0 320 240 0 240)))
(new-path "camera 2" (list (polygon 56 42 304 42 304 228 56 228)))

(set-document
 "{'version': 1, 'duration': 4000, 'tracks': ["
 " {'name': 'cloud', 'layers': ['cloud'],"
 "  'transforms': [{'time': 0, 'x': 0}, {'time': 4000, 'x': 110, 'y': 14}]},"
 " {'name': 'chick', 'layers': ['chick'], 'loop': 'advance', 'pivot': [160, 206],"
 "  'paths': ['bones 1', 'bones 2', 'bones 3', 'bones 4', 'bones 5'],"
 "  'transforms': [{'time': 0, 'x': -190, 'scale': 0.5}]},"
 " {'name': 'title', 'layers': ['title'], 'start': 2000,"
 "  'transforms': [{'time': 2000, 'scale': 0, 'angle': -20, 'easing': 'overshoot'},"
 "                 {'time': 2400, 'scale': 1, 'angle': 0},"
 "                 {'time': 3500, 'opacity': 1}, {'time': 4000, 'opacity': 0}]},"
 " {'name': 'camera', 'paths': ['camera 1', 'camera 2'], 'start': 1000, 'easing': 'both-slow'}],"
 " 'pins': [" (pin "1" "2") "," (pin "2" "2") "," (pin "3" "1") "," (pin "4" "1") "]}")

(save-keys)
(plug-in-inbetween-export #:image image #:file (output ".gif") #:strict #t)
