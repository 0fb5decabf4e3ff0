; A ball that crosses a lane.

(plain-image 520 32 "#f3f5f9")
(ball-key "key 1" 1000 160 16)
(ball-key "key 2" 40 460 16)
