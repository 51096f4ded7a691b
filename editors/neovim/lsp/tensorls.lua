---@type vim.lsp.Config
return {
  cmd = { 'tensorls', 'server' },
  filetypes = { 'python' },
  root_markers = { 'tensorls.toml', 'pyproject.toml', '.git' },
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
}
