; A background and a title, with no keys yet. The sky is the colour by which the editor's
; tests find the canvas.

(plain-image 480 240 "#fffcf0")
(paint (fill "#ffe9b0") (circle 350 178 74))
(paint (fill "#ffc95c") (circle 350 178 50))
(paint (fill "#9ccf9a") (oval 90 250 220 78))
(paint (fill "#63ad83") (oval 400 262 250 76))

; It is lettered with a pen, since screenshots are taken in a GIMP that has no fonts.
(new-layer "title")
(paint (both (pen "#7d2a1c" 17) (pen "#f0643f" 11))
       (line 124 48 124 108) (line 162 48 162 108) (line 124 78 162 78)
       (line 218 48 186 48 186 108 218 108) (line 186 78 212 78)
       (line 240 48 240 108 268 108) (line 288 48 288 108 316 108) (oval 352 78 22 31))
