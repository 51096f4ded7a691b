-- Opens the file in arg[1] with the shipped set-up, and prints what a person would see, as JSON.
local function await(what, condition)
  assert(vim.wait(60000, condition, 10), 'timed out waiting for ' .. what)
end

local function messages()
  return vim.tbl_map(function(diagnostic)
    return { line = diagnostic.lnum + 1, code = diagnostic.code }
  end, vim.diagnostic.get(0))
end

local function hover(line, name)
  vim.api.nvim_win_set_cursor(0, { line, vim.fn.getline(line):find(name, 1, true) - 1 })
  vim.lsp.buf.hover()
  await('a hover', function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local window = vim.b.lsp_floating_preview
  local text = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
  vim.api.nvim_win_close(window, true)
  return table.concat(text, '\n')
end

vim.cmd.runtime('plugin/tensorls.lua')
vim.cmd.edit(vim.fn.fnameescape(arg[1]))
await('a diagnostic', function()
  return #messages() > 0
end)
await('inlay hints', function()
  return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0
end)
local seen = {
  diagnostics = messages(),
  hover = hover(2, 'rows'),
  hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label,
}

vim.cmd('silent 3substitute/5/4/')
await('the diagnostic to go', function()
  return #messages() == 0
end)
io.stdout:write(vim.json.encode(seen))
