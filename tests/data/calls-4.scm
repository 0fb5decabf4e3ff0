; Slice Sprite Sheet, by name and then by position.
; Each later release must run it, so NEVER EDIT IT: put new arguments in a new calls-N.scm.
; It reads sheet.png, and leaves the number of cells beside it, for test_script_fu.py.

(script-fu-use-v3)

(define (save-count name image)
  (call-with-output-file name
    (lambda (port) (display (vector-length (gimp-image-get-layers image)) port))))

(define image (gimp-file-load RUN-NONINTERACTIVE "sheet.png"))
(define layers (gimp-image-get-layers image))

(save-count "named-cells"
  (plug-in-inbetween-slice #:run-mode RUN-NONINTERACTIVE #:image image #:drawables layers
                           #:width 10 #:height 20))
(save-count "placed-cells" (plug-in-inbetween-slice RUN-NONINTERACTIVE image layers 10 20))
