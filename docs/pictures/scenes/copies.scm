; A painted fish, and a copy that is moved, turned and scaled.

(plain-image 220 170 "#d8f1ff")
(new-layer "key 1")
(paint-fish 66 124)
(moved-copy "key 2" 66 124 0.6 -70 176 44)
