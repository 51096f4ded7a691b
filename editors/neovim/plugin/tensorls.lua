vim.lsp.enable('tensorls')
