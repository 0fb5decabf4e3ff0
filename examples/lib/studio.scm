; What an artist does in GIMP, on one image: add layers and paths, fill and stroke, and save.
; `output-stem` is the path, less its extension, of the files to write.

(define image #f)
(define layer #f)
(define layer-name #f)

(define (new-image width height)
  (set! image (gimp-image-new width height RGB))
  (gimp-image-undo-disable image)
  (gimp-context-set-defaults)
  (gimp-context-set-stroke-method STROKE-LINE)
  (gimp-context-set-line-cap-style CAP-ROUND)
  (gimp-context-set-line-join-style JOIN-ROUND))

; Adds a layer on top, on which all that follows is drawn.
(define (new-layer name)
  (set! layer-name name)
  (set! layer (gimp-layer-new image name (gimp-image-get-width image) (gimp-image-get-height image)
                              RGBA-IMAGE 100 LAYER-MODE-NORMAL))
  (gimp-image-insert-layer image layer 0 0))

; A layer whose name says how long it takes to reach the next key.
(define (new-key name milliseconds)
  (new-layer name)
  (gimp-item-set-name layer (string-append name " (" (number->string milliseconds) "ms)")))

(define (new-path name shapes)
  (let ((path (gimp-path-new image name)))
    (for-each (lambda (shape)
                (gimp-path-stroke-new-from-points
                 path PATH-STROKE-TYPE-BEZIER
                 (list->vector (apply append (apply append (cdr shape)))) (car shape)))
              shapes)
    (gimp-image-insert-path image path 0 0)
    path))

; Inks are functions of a path.

(define (within-path path action)
  (gimp-image-select-item image CHANNEL-OP-REPLACE path)
  (action)
  (gimp-selection-none image))

(define (fill color)
  (lambda (path)
    (gimp-context-set-foreground color)
    (within-path path (lambda () (gimp-drawable-edit-fill layer FILL-FOREGROUND)))))

(define (shade from to x1 y1 x2 y2)
  (lambda (path)
    (gimp-context-set-foreground from)
    (gimp-context-set-background to)
    (gimp-context-set-gradient-fg-bg-rgb)
    (within-path path (lambda ()
                        (gimp-drawable-edit-gradient-fill layer GRADIENT-LINEAR 0 #f 1 0 #f
                                                          x1 y1 x2 y2)))))

(define (pen color width)
  (lambda (path)
    (gimp-context-set-foreground color)
    (gimp-context-set-line-width width)
    (gimp-drawable-edit-stroke-item layer path)))

(define (both first second) (lambda (path) (first path) (second path)))

(define (no-ink path) #f)

; Leaves pixels and no path.
(define (paint ink . shapes)
  (let ((path (new-path "painting" shapes)))
    (ink path)
    (gimp-image-remove-path image path)))

; Leaves a path named "LAYER: NAME", and its ink on the layer.
(define (part name ink . shapes)
  (ink (new-path (string-append layer-name ": " name) shapes)))

(define (backdrop top bottom)
  (let ((width (gimp-image-get-width image)) (height (gimp-image-get-height image)))
    (new-layer "backdrop")
    (paint (shade top bottom 0 0 0 height) (polygon 0 0 width 0 width height 0 height))))

; Takes JSON with ' for ", which saves the backslashes.
(define (set-document . lines)
  (plug-in-inbetween-set-document
   #:image image
   #:document (list->string (map (lambda (c) (if (char=? c #\') #\" c))
                                 (string->list (apply string-append lines))))))

(define (output extension) (string-append output-stem extension))

(define (save-keys) (gimp-xcf-save RUN-NONINTERACTIVE image (output ".xcf")))
