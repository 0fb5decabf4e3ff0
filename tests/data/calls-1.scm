; Every procedure of the first release with every argument, by name and then by position.
; Each later release must run it, so NEVER EDIT IT: put new arguments in a calls-2.scm.
; It leaves what it got in the working folder, as named-* and placed-*, for test_script_fu.py.

(script-fu-use-v3)

(define (save name text)
  (call-with-output-file name (lambda (port) (display text port))))

; An image with one key, "a", which is a level line.
(define (one-key)
  (let* ((image (gimp-image-new 200 200 RGB))
         (layer (gimp-layer-new image "a" 200 200 RGBA-IMAGE 100 LAYER-MODE-NORMAL))
         (path (gimp-path-new image "a")))
    (gimp-image-insert-layer image layer 0 0)
    (gimp-path-bezier-stroke-lineto path (gimp-path-bezier-stroke-new-moveto path 40 40) 160 40)
    (gimp-image-insert-path image path 0 0)
    image))

(define (first-stroke path) (vector-ref (gimp-path-get-strokes path) 0))

; Moves the path of a new key down, and returns it.
(define (lower image key)
  (let ((path (gimp-image-get-path-by-name image (gimp-item-get-name key))))
    (gimp-path-stroke-translate path (first-stroke path) 0 120)
    path))

(define (save-anchors name image path)
  (save name (quotient (vector-length (cadr (gimp-path-stroke-get-points path (first-stroke path))))
                       6))
  (gimp-image-remove-path image path))

(define (save-frames stem results)
  (file-gif-export #:run-mode RUN-NONINTERACTIVE #:image (car results)
                   #:file (string-append stem "-frames.gif") #:as-animation #t)
  (save (string-append stem "-paths") (vector-length (gimp-image-get-paths (car results))))
  (save (string-append stem "-warnings") (cadr results)))

(define document "{\"version\": 1, \"wait\": 100}")

(let* ((image (one-key))
       (layers (gimp-image-get-layers image))
       (path (lower image (plug-in-inbetween-add-key #:run-mode RUN-NONINTERACTIVE #:image image
                                                     #:drawables layers))))
  (save-anchors "named-anchors" image
    (plug-in-inbetween-resample #:run-mode RUN-NONINTERACTIVE #:image image #:drawables layers
                                #:path path #:spacing 30))
  (plug-in-inbetween-set-document #:run-mode RUN-NONINTERACTIVE #:image image #:drawables layers
                                  #:document document)
  (save "named-document.json"
    (plug-in-inbetween-get-document #:run-mode RUN-NONINTERACTIVE #:image image #:drawables layers))
  (save "named-inspect.json"
    (plug-in-inbetween-inspect
     #:run-mode RUN-NONINTERACTIVE #:image image #:drawables layers #:position 0.25
     #:inbetweens 3 #:frame-rate 20 #:easing "start-slow" #:loop "ping-pong" #:motion "straight"
     #:spline #f #:turns 0 #:pairing "order" #:keys "all" #:draw "strokes" #:stroke-color "red"
     #:stroke-width 4 #:fill-color "blue" #:background-color "white" #:pixel-art #t
     #:skinning "linear" #:strict #t))
  (save-frames "named"
    (plug-in-inbetween
     #:run-mode RUN-NONINTERACTIVE #:image image #:drawables layers
     #:destination "new-image" #:keep-paths #t
     #:inbetweens 3 #:frame-rate 20 #:easing "linear" #:loop "ping-pong" #:motion "straight"
     #:spline #f #:turns 0 #:pairing "order" #:keys "all" #:draw "strokes" #:stroke-color "red"
     #:stroke-width 4 #:fill-color "blue" #:background-color "white" #:pixel-art #f
     #:skinning "linear" #:strict #t))
  (save "named-export-warnings"
    (plug-in-inbetween-export
     #:run-mode RUN-NONINTERACTIVE #:image image #:drawables layers #:file "named-sheet.png"
     #:repeat #f #:colors 16 #:dither #t #:matte-color "gray" #:lossless #f #:quality 70
     #:columns 4 #:padding 2
     #:inbetweens 3 #:frame-rate 20 #:easing "linear" #:loop "ping-pong" #:motion "straight"
     #:spline #f #:turns 0 #:pairing "order" #:keys "all" #:draw "strokes" #:stroke-color "red"
     #:stroke-width 4 #:fill-color "blue" #:background-color "white" #:pixel-art #f
     #:skinning "linear" #:strict #t))
  ; The editor needs a display, so all that a batch run can see is that it refuses.
  (save "named-editor"
    (catch "refused"
      (plug-in-inbetween-editor #:run-mode RUN-NONINTERACTIVE #:image image #:drawables layers))))

(let* ((image (one-key))
       (layers (gimp-image-get-layers image))
       (path (lower image (plug-in-inbetween-add-key RUN-NONINTERACTIVE image layers))))
  (save-anchors "placed-anchors" image
    (plug-in-inbetween-resample RUN-NONINTERACTIVE image layers path 30))
  (plug-in-inbetween-set-document RUN-NONINTERACTIVE image layers document)
  (save "placed-document.json" (plug-in-inbetween-get-document RUN-NONINTERACTIVE image layers))
  (save "placed-inspect.json"
    (plug-in-inbetween-inspect
     RUN-NONINTERACTIVE image layers 0.25
     3 20 "start-slow" "ping-pong" "straight" #f 0 "order" "all" "strokes" "red" 4 "blue" "white"
     #t "linear" #t))
  (save-frames "placed"
    (plug-in-inbetween
     RUN-NONINTERACTIVE image layers "new-image" #t
     3 20 "linear" "ping-pong" "straight" #f 0 "order" "all" "strokes" "red" 4 "blue" "white"
     #f "linear" #t))
  (save "placed-export-warnings"
    (plug-in-inbetween-export
     RUN-NONINTERACTIVE image layers "placed-sheet.png" #f 16 #t "gray" #f 70 4 2
     3 20 "linear" "ping-pong" "straight" #f 0 "order" "all" "strokes" "red" 4 "blue" "white"
     #f "linear" #t))
  (save "placed-editor"
    (catch "refused" (plug-in-inbetween-editor RUN-NONINTERACTIVE image layers))))
