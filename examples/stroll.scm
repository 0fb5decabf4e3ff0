; A cut-out fox strolls across, blinks, turns round and strolls back. It is drawn once, in a rest pose
; that is on no frame. A blink is a copy of that with another eye, and a turn is a mirrored pose.

(new-image 320 240)
(backdrop "#ffe9c9" "#fff8ec")
(paint (fill "#a9d18e") (polygon 0 206 320 206 320 240 0 240))

(define dark "#4a2c20")
(define ground 208)

; The x y of each joint of a chain, from its start and then each bone's length and its angle. An angle
; is in degrees forwards from straight down.
(define (chain x y . bones)
  (if (null? bones)
      (list x y)
      (let ((size (car bones)) (angle (radians (cadr bones))))
        (append (list x y)
                (apply chain (+ x (* size (sin angle))) (+ y (* size (cos angle))) (cddr bones))))))

; A leg is (thigh shin foot) and an arm is (upper fore), as angles. The hips are at 0 0.
(define (leg angles) (chain 0 0 30 (car angles) 28 (cadr angles) 14 (caddr angles)))
(define (arm angles) (chain 3 -44 22 (car angles) 21 (cadr angles)))
(define spine '(0 0 3 -48 5 -88))

(define (ankle-x angles) (list-ref (leg angles) 4))
(define (sole-y angles) (+ 6 (max (list-ref (leg angles) 5) (list-ref (leg angles) 7))))

(define (bones place far-arm near-arm far-leg near-leg)
  (new-path (string-append layer-name ": bones")
            (map (lambda (joints) (place (apply line joints)))
                 (list spine (arm far-arm) (arm near-arm) (leg far-leg) (leg near-leg)))))

(define at-rest (placing 160 144 0 1 1))
(define rest-limbs '((62 70) (-58 -50) (-28 -30 62) (26 22 112)))

; Adds a key that is a group, with a layer for each piece.
(define (fox name blinks?)
  (let ((group (gimp-group-layer-new image name)))
    (define (piece name)
      (new-layer name)
      (gimp-image-reorder-item image layer group 0))
    (define (shape color outline) (paint (both (fill color) (pen dark 2)) (at-rest outline)))
    (define (limb name color joints)
      (piece name)
      (paint (both (pen dark 14) (pen color 10)) (at-rest (apply line joints))))
    (gimp-image-insert-layer image group 0 0)
    (limb "far arm" "#c9682a" (arm (car rest-limbs)))
    (limb "far leg" "#c9682a" (leg (caddr rest-limbs)))
    (limb "near leg" "#f08a3c" (leg (cadddr rest-limbs)))
    (piece "body")
    (shape "#f08a3c" (blob -10 -4 -30 -2 -50 -16 -54 -40 -34 -32 -22 -16))
    (shape "#4f9dd9" (blob -15 2 0 8 16 2 16 -28 12 -50 -7 -50 -14 -28))
    (piece "head")
    (shape "#f08a3c" (polygon -14 -80 -12 -106 4 -88))
    (shape "#f08a3c" (blob -17 -68 -8 -88 14 -88 26 -74 42 -66 26 -53 0 -50))
    (paint (fill dark) (at-rest (circle 41 -67 3.5)))
    (paint (pen dark 1.5) (at-rest (curve 16 -61 22 -58 30 -59)))
    (piece "eye")
    (if blinks?
        (paint (pen dark 2) (at-rest (curve 9 -74 14 -71 19 -74)))
        (begin (shape "#ffffff" (oval 14 -75 5 6))
               (paint (fill dark) (at-rest (circle 16 -75 2.5)))))
    (limb "near arm" "#f08a3c" (arm (cadr rest-limbs)))
    (set! layer group)
    (set! layer-name name)))

(fox "fox" #f)
(gimp-item-set-name layer "fox (rest)")
(apply bones at-rest rest-limbs)

(define count 0)

; Adds a pose with the first leg's ankle at `x`, facing right if `way` is 1 and left if it is -1. `art`
; is `open` or `shut` for a key with those eyes, or #f for an empty one.
(define (pose milliseconds art way x planted . limbs)
  (set! count (+ count 1))
  (let ((name (string-append "fox " (number->string count))))
    (if art (fox name (eq? art 'shut)) (new-layer name))
    (gimp-item-set-name layer (string-append name " (" (number->string milliseconds) "ms)"))
    (apply bones
           (placing (- x (* way (ankle-x planted))) (- ground (sole-y planted)) 0 way 1)
           limbs)))

; One step, from the heel's strike on: the planted leg, the other leg, and the swing of the arms.
(define step
  '(((24 20 104) (-20 -30 62) 26) ((16 -4 90) (-14 -62 24) 18)
    ((0 -2 90) (18 -44 44) 0) ((-12 -14 90) (34 4 90) -18)))
(define stride (- (ankle-x '(24 20 104)) (ankle-x '(-20 -30 62))))

(define (take-step way x on-near?)
  (for-each (lambda (phase)
              (let ((planted (car phase)) (other (cadr phase))
                    (swing (* (if on-near? 1 -1) (caddr phase))))
                (pose 120 #f way x planted (list swing (+ swing 24)) (list (- swing) (- 24 swing))
                      (if on-near? other planted) (if on-near? planted other))))
            step))

(define (stand milliseconds art way x)
  (pose milliseconds art way x '(-2 -4 90) '(6 22) '(-4 14) '(-2 -4 90) '(5 0 90)))

(define (cross way from)
  (let ((after (lambda (steps) (+ from (* way steps stride)))))
    (stand 240 #f way from)
    (take-step way (after 1) #t)
    (take-step way (after 2) #f)
    (take-step way (after 3) #t)
    (pose 160 #f way (after 4) '(24 20 104) '(-26 -2) '(26 50) '(24 20 104) '(-20 -30 62))
    (stand 240 #f way (after 4))
    (stand 120 'shut way (after 4))
    (stand 240 'open way (after 4))
    (stand 80 #f way (after 4))))

(cross 1 (- 160 (* 2 stride)))
(cross -1 (+ 160 (* 2 stride)))

(save-keys)
(plug-in-inbetween-export #:image image #:file (output ".gif") #:loop "cycle" #:strict #t)
