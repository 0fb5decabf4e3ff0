; A ball that goes round four keys.

(plain-image 260 160 "#f3f5f9")
(ball-key "key 1" 480 26 80)
(ball-key "key 2" 480 130 22)
(ball-key "key 3" 480 234 80)
(ball-key "key 4" 480 130 138)
