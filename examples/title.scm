; A moving title, with no paths: one text layer, and copies that are moved, turned and squashed.

(new-image 320 240)
(backdrop "#231942" "#e07a8b")
(paint (fill "#ffe9b8") (circle 262 52 18))
(paint (fill "#5e3a6e") (oval 60 230 140 62))
(paint (fill "#432a5c") (oval 280 236 140 60))
(paint (fill "#2b1d45") (oval 160 262 320 82))

(define text (gimp-text-layer-new image "Inbetween" (gimp-context-get-font) 46 UNIT-PIXEL))
(gimp-image-insert-layer image text 0 0)
(gimp-text-layer-set-color text "#fff6dd")

; Duplicates the text, and puts the copy's middle at (x, y) as the Unified Transform tool would.
(define (title name x y degrees across down opacity)
  (let ((copy (gimp-layer-copy text))
        (offsets (gimp-drawable-get-offsets text)))
    (gimp-image-insert-layer image copy 0 0)
    (gimp-item-set-name copy name)
    (gimp-layer-set-opacity copy opacity)
    (gimp-item-transform-2d copy
                            (+ (car offsets) (/ (gimp-drawable-get-width text) 2))
                            (+ (cadr offsets) (/ (gimp-drawable-get-height text) 2))
                            across down (radians degrees) x y)))

;      name               x    y degrees across down opacity
(title "title 1 (560ms)"  40 -30 -70     0.3    0.3  100)
(title "title 2 (80ms)"  160 158   0     0.9    1.2  100)
(title "title 3 (280ms)" 160 170   0     1.2    0.55 100)
(title "title 4 (320ms)" 160  96   4     0.95   1.1  100)
(title "title 5 (720ms)" 160 120   0     1      1    100)
(title "title 6 (400ms)" 160 120   0     1      1    100)
(title "title 7 (200ms)" 160 120   0     2.2    2.2    0)
(gimp-image-remove-layer image text)

(set-document "{'version': 1, 'keys': ["
              "{'layer': 'title 1', 'easing': 'start-slow'},"
              "{'layer': 'title 3', 'easing': 'end-slow'},"
              "{'layer': 'title 4', 'easing': 'both-slow'},"
              "{'layer': 'title 6', 'easing': 'start-slow'}]}")

(save-keys)
(plug-in-inbetween-export #:image image #:file (output ".gif") #:strict #t)
