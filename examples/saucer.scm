; A flying saucer: `motion` paths give its routes, and the document adds a whole turn to one gap.

(new-image 320 240)
(backdrop "#1b1648" "#8a4a8f")
(paint (fill "#fff3c4") (circle 282 36 17))
(paint (fill "#fff3c4") (circle 24 30 1.6) (circle 70 62 1.2) (circle 104 20 1.8)
       (circle 206 26 1.3) (circle 236 74 1.7) (circle 300 104 1.2) (circle 36 108 1.4))
(paint (fill "#4a2f73") (polygon 0 240 0 206 48 184 104 214 170 196 224 212 278 180 320 202 320 240))
(paint (fill "#2b2054") (oval 160 254 240 36))

(define dark "#1d1440")

(define (saucer name milliseconds x y tilt look)
  (let ((here (placing x y tilt 1 1)))
    (new-key name milliseconds)
    (part "dome" (both (fill "#c4f1ff") (pen dark 2.5)) (here (oval 0 -12 24 25)))
    (part "pilot" (fill "#6fd649") (here (oval look -13 15 15)))
    (part "eyes" (pen dark 4.5) (here (line (- look 5.5) -19 (- look 5.5) -16))
          (here (line (+ look 5.5) -19 (+ look 5.5) -16)))
    (part "hull" (both (fill "#ff7d6b") (pen dark 2.5)) (here (oval 0 6 44 13)))
    (part "lamps" (pen "#ffe66d" 6) (here (line -27 6 -23 7)) (here (line -2 9 2 9))
          (here (line 23 7 27 6)))))

(saucer "wind up" 1320 56 156 -16 4)
(part "motion" no-ink (curve 56 156 130 166 196 130 200 72 160 50 120 72 124 130 190 166 264 156))
(saucer "brake" 280 264 156 -20 4)
(saucer "look back" 880 260 148 8 -4)
(part "motion" no-ink (curve 260 148 212 112 160 140 110 172 64 148))
(saucer "arrive" 320 64 148 14 -4)

(set-document "{'version': 1, 'keys': [{'layer': 'wind up', 'turns': -1}]}")

(save-keys)
(plug-in-inbetween-export #:image image #:file (output ".gif")
                          #:loop "cycle" #:easing "both-slow" #:strict #t)
