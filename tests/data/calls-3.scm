; The export's scale, lossy, max-size and packed, by name and then by position.
; Each later release must run it, so NEVER EDIT IT: put new arguments in a new file.
; It reads sprite.gif, and leaves what it got beside it, for test_script_fu.py.

(script-fu-use-v3)

(define image (gimp-file-load RUN-NONINTERACTIVE "sprite.gif"))
(define layers (gimp-image-get-layers image))

(plug-in-inbetween-export #:image image #:file "named.gif" #:inbetweens 1
                          #:scale 2 #:lossy 30 #:max-size 500 #:packed #t)
(plug-in-inbetween-export
 RUN-NONINTERACTIVE image layers "placed.gif" #t 256 #f "white" #t 90 0 0
 1 25 "linear" "once" "arcs" #f 0 "auto" "auto" "auto" "black" 3 "white" "white"
 #f "linear" #f #t 2 30 500 #t)
