local previews = require('tensorls.previews')

---@type vim.lsp.Config
return {
  cmd = { 'tensorls', 'server' },
  filetypes = { 'python' },
  root_markers = { 'tensorls.toml', 'pyproject.toml', '.git' },
  init_options = { showsPreviews = true },
  handlers = { ['tensorls/pin'] = previews.on_pin },
  -- A code action or a lens would otherwise drop the result.
  commands = {
    ['tensorls.evaluate'] = function(command, context)
      previews.evaluate(assert(vim.lsp.get_client_by_id(context.client_id)), command.arguments[1])
    end,
  },
  on_attach = function(_, buffer)
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
  on_exit = vim.schedule_wrap(function(_, _, client_id)
    previews.forget_pins(client_id)
  end),
}
