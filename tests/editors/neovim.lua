-- Opens the file in arg[1] with the shipped set-up, plays the scene in arg[2], and prints what a person
-- would see, as JSON.
local function await(what, condition)
  assert(vim.wait(120000, condition, 10), 'timed out waiting for ' .. what)
end

local function messages()
  return vim.tbl_map(function(diagnostic)
    return { line = diagnostic.lnum + 1, code = diagnostic.code }
  end, vim.diagnostic.get(0))
end

local function floating_text()
  await('a floating window', function()
    return vim.b.lsp_floating_preview ~= nil and vim.api.nvim_win_is_valid(vim.b.lsp_floating_preview)
  end)
  local window = vim.b.lsp_floating_preview
  local text = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false)
  vim.api.nvim_win_close(window, true)
  return table.concat(text, '\n')
end

local function move_to(line, text)
  vim.api.nvim_win_set_cursor(0, { line, vim.fn.getline(line):find(text, 1, true) - 1 })
end

local function hover(line, name)
  move_to(line, name)
  vim.lsp.buf.hover()
  return floating_text()
end

local function virtual_text(line)
  local namespace = vim.api.nvim_get_namespaces()['tensorls.previews']
  local marks = vim.api.nvim_buf_get_extmarks(0, namespace, { line - 1, 0 }, { line - 1, -1 }, { details = true })
  return marks[1] and marks[1][4].virt_text[1][1] or ''
end

local function await_virtual_text(line, pattern)
  await(pattern .. ' on line ' .. line, function()
    return virtual_text(line):find(pattern) ~= nil
  end)
  return virtual_text(line)
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'x', false)
end

local scenes = {}

function scenes.analysis()
  await('a diagnostic', function()
    return #messages() > 0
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
  return seen
end

function scenes.previews()
  local seen = {}
  vim.cmd('4Tensorls evaluate')
  seen.report, seen.line = floating_text(), virtual_text(4)

  move_to(2, 'np.ones')
  press('v$h:Tensorls evaluate<CR>')
  floating_text()
  seen.expression = virtual_text(2)

  move_to(4, 'total')
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.command.command == 'tensorls.evaluate'
    end,
  })
  seen.action = floating_text()

  vim.cmd('Tensorls pin')
  await_virtual_text(4, '^pinned: total')
  vim.cmd('silent 2substitute/3, 4/5, 6/')
  vim.fn.append(0, '# a title')
  seen.pin = await_virtual_text(5, '%[6%]')
  move_to(5, 'total')
  vim.cmd('Tensorls show')
  seen.pinned_report = floating_text()
  vim.cmd('Tensorls unpin')
  await_virtual_text(5, '^$')
  return seen
end

function scenes.model()
  vim.cmd('7,8Tensorls evaluate B=5')
  floating_text()
  return { line = virtual_text(8), hover = hover(8, 'kept') }
end

vim.cmd.runtime('plugin/tensorls.lua')
vim.cmd.edit(vim.fn.fnameescape(arg[1]))
await('inlay hints', function()
  return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0
end)
io.stdout:write(vim.json.encode(scenes[arg[2]]()))
