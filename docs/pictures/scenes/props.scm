; What several of the manual's scenes share. They also use examples/lib.

(define outline "#2f2a45")

(define (inked color) (both (fill color) (pen outline 3)))

; A new image with a backdrop of one colour, which keeps a GIF small.
(define (plain-image width height color)
  (new-image width height)
  (new-layer "backdrop")
  (paint (fill color) (polygon 0 0 width 0 width height 0 height)))

(define (paint-fish x y)
  (let ((here (placing x y 0 1 1)))
    (paint (inked "#ffb03b") (here (polygon -24 0 -54 -20 -47 0 -54 20))
           (here (blob -14 -16 -10 -33 14 -19)))
    (paint (inked "#ff7a45") (here (oval 0 0 36 23)))
    (paint (pen "#ffe2b8" 4) (here (curve -15 -12 -19 0 -15 12)) (here (curve -2 -15 -6 0 -2 15)))
    (paint (fill "#ffffff") (here (circle 17 -6 7)))
    (paint (fill outline) (here (circle 19 -6 3.5)))
    (paint (pen outline 2.5) (here (curve 19 8 25 10 31 7)))))

; Copies the current layer, and moves what is at (x, y) as the transform tools would.
(define (moved-copy name x y scale degrees to-x to-y)
  (let ((copy (gimp-layer-copy layer)))
    (gimp-image-insert-layer image copy 0 0)
    (gimp-item-set-name copy name)
    (gimp-item-transform-2d copy x y scale scale (radians degrees) to-x to-y)))

(define (ball-key name milliseconds x y)
  (new-key name milliseconds)
  (part "ball" (both (fill "#ff6b5e") (pen outline 2)) (circle x y 10)))
