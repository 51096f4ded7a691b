;;; tensorls.el --- Tensor shapes and previews through Eglot -*- lexical-binding: t -*-

;;; Commentary:

;; Makes tensorls Eglot's server for Python, and adds `tensorls-evaluate'.

;;; Code:

(require 'eglot)

(add-to-list 'eglot-server-programs '((python-mode python-ts-mode) "tensorls" "server"))

(defun tensorls--show (preview)
  "Show the report of PREVIEW in a window."
  (with-output-to-temp-buffer "*tensorls*"
    (princ (plist-get preview :report))))

(defun tensorls-evaluate (start end)
  "Run the code from START to END and show its values.
Interactively that is the region, or else the statement at point."
  (interactive (if (use-region-p) (list (region-beginning) (region-end)) (list (point) (point))))
  (eglot--signal-textDocument/didChange) ; Eglot holds edits back for a moment.
  (jsonrpc-async-request
   (eglot--current-server-or-lose) :workspace/executeCommand
   `(:command "tensorls.evaluate"
     :arguments [( ,@(eglot--TextDocumentIdentifier)
                   :range ( :start ,(eglot--pos-to-lsp-position start)
                            :end ,(eglot--pos-to-lsp-position end)))])
   :timeout nil
   :success-fn #'tensorls--show
   :error-fn (lambda (failure) (message "tensorls: %s" (plist-get failure :message)))))

(provide 'tensorls)

;;; tensorls.el ends here
