vim.lsp.enable('tensorls')

vim.api.nvim_create_user_command('Tensorls', function(call)
  require('tensorls.command').run(call)
end, {
  desc = 'Evaluate or pin code, and show its values',
  nargs = '+',
  range = true,
  complete = function(prefix)
    return require('tensorls.command').complete(prefix)
  end,
})
