;;; Uses the shipped set-up on the visited file, and prints what a person would see, as JSON. -*- lexical-binding: t -*-

(require 'tensorls)

(defun await (what condition)
  (let ((deadline (+ (float-time) 120)) (result nil))
    (while (not (setq result (funcall condition)))
      (when (> (float-time) deadline) (error "Timed out waiting for %s" what))
      (accept-process-output nil 0.02))
    result))

(defun move-to (text)
  (goto-char (point-min))
  (search-forward text)
  (goto-char (match-beginning 0)))

(defun diagnostic-line ()
  (flymake-start)
  (line-number-at-pos (flymake-diagnostic-beg (car (await "a diagnostic" #'flymake-diagnostics)))))

(defun hover (text)
  (move-to text)
  (let ((shown nil))
    (eglot-hover-eldoc-function (lambda (info &rest _) (setq shown info)))
    (await "a hover" (lambda () shown))))

(defun first-hint ()
  (eglot--update-hints-1 (point-min) (point-max))
  (await "a hint"
         (lambda ()
           (seq-some (lambda (overlay) (or (overlay-get overlay 'before-string) (overlay-get overlay 'after-string)))
                     (overlays-in (progn (move-to "label") (point)) (line-end-position))))))

(defun preview-of-unsaved-text ()
  (move-to "7")
  (delete-char 1)
  (insert "9")
  (call-interactively #'tensorls-evaluate)
  (with-current-buffer (await "a preview" (lambda () (get-buffer "*tensorls*")))
    (buffer-string)))

(switch-to-buffer (current-buffer))
(call-interactively #'eglot)
(await "the server" #'eglot-current-server)
(princ (json-encode `(("diagnostic line" . ,(diagnostic-line))
                      ("hover" . ,(hover "rows"))
                      ("hint" . ,(first-hint))
                      ("preview" . ,(preview-of-unsaved-text)))))
