; The arguments that the second release added, by name and then by position.
; Each later release must run it, so NEVER EDIT IT: put new arguments in a calls-3.scm.
; It reads sprite.gif, which is pixel art, and leaves what it got beside it, for test_script_fu.py.

(script-fu-use-v3)

(define (save name text)
  (call-with-output-file name (lambda (port) (display text port))))

(define (save-frames name results)
  (file-gif-export #:run-mode RUN-NONINTERACTIVE #:image (car results) #:file name
                   #:as-animation #t))

(define image (gimp-file-load RUN-NONINTERACTIVE "sprite.gif"))
(define layers (gimp-image-get-layers image))

(save "named-inspect.json" (plug-in-inbetween-inspect #:image image #:detect-pixel-art #f
                                                       #:time 0.05))
(save-frames "named-frames.gif"
  (plug-in-inbetween #:image image #:inbetweens 1 #:detect-pixel-art #f))
(plug-in-inbetween-export #:image image #:file "named.gif" #:inbetweens 1 #:detect-pixel-art #f)

(save "placed-inspect.json"
  (plug-in-inbetween-inspect
   RUN-NONINTERACTIVE image layers 0
   1 25 "linear" "once" "arcs" #f 0 "auto" "auto" "auto" "black" 3 "white" "white"
   #f "linear" #f #f 0.05))
(save-frames "placed-frames.gif"
  (plug-in-inbetween
   RUN-NONINTERACTIVE image layers "new-image" #f
   1 25 "linear" "once" "arcs" #f 0 "auto" "auto" "auto" "black" 3 "white" "white"
   #f "linear" #f #f))
(plug-in-inbetween-export
 RUN-NONINTERACTIVE image layers "placed.gif" #t 256 #f "white" #t 90 0 0
 1 25 "linear" "once" "arcs" #f 0 "auto" "auto" "auto" "black" 3 "white" "white"
 #f "linear" #f #f)

; A call by position that ends where the first release's did.
(save "short-inspect.json"
  (plug-in-inbetween-inspect
   RUN-NONINTERACTIVE image layers 0
   1 25 "linear" "once" "arcs" #f 0 "auto" "auto" "auto" "black" 3 "white" "white"
   #f "linear" #f))
