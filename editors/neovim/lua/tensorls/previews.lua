-- Shows previews: a summary at the end of the line, and the report in a floating window.
local M = {}

---@class tensorls.Selection
---@field uri string
---@field range? lsp.Range
---@field sizes? table<string, integer>
---@field inputs? table<string, string>

---@class tensorls.Preview
---@field status string
---@field range lsp.Range
---@field version? integer
---@field summary string
---@field report string

---@class tensorls.PinNotification
---@field pin integer
---@field uri string
---@field range lsp.Range
---@field state 'running'|'done'|'failed'|'moved'|'removed'
---@field preview? tensorls.Preview
---@field message? string

---@class tensorls.Result A text at the end of a line.
---@field buffer integer
---@field range lsp.Range
---@field text string
---@field highlight string
---@field report? string
---@field mark? integer

local namespace = vim.api.nvim_create_namespace('tensorls.previews')
local request_cancelled = vim.lsp.protocol.ErrorCodes.RequestCancelled

vim.api.nvim_set_hl(0, 'TensorlsValue', { default = true, link = 'DiagnosticVirtualTextInfo' })
vim.api.nvim_set_hl(0, 'TensorlsFailure', { default = true, link = 'DiagnosticVirtualTextError' })
vim.api.nvim_set_hl(0, 'TensorlsRunning', { default = true, link = 'Comment' })

---@type tensorls.Result?
local latest
---@type table<integer, table<integer, tensorls.Result>> By client, then by pin.
local pins = vim.defaulttable(function()
  return {}
end)

---@param result? tensorls.Result
local function erase(result)
  if result and result.mark and vim.api.nvim_buf_is_loaded(result.buffer) then
    vim.api.nvim_buf_del_extmark(result.buffer, namespace, result.mark)
  end
end

---@param result tensorls.Result
---@param label string
local function draw(result, label)
  erase(result)
  if vim.api.nvim_buf_is_loaded(result.buffer) then
    result.mark = vim.api.nvim_buf_set_extmark(result.buffer, namespace, result.range['end'].line, 0, {
      virt_text = { { label .. result.text, result.highlight } },
      strict = false,
    })
  end
end

---@param buffer integer
---@param preview tensorls.Preview
---@return tensorls.Result
local function result_of(buffer, preview)
  local highlight = preview.status == 'ok' and 'TensorlsValue' or 'TensorlsFailure'
  return { buffer = buffer, range = preview.range, text = preview.summary, highlight = highlight, report = preview.report }
end

---@param report string
local function open_report(report)
  local lines = vim.split(report, '\n', { trimempty = true })
  vim.lsp.util.open_floating_preview(lines, '', { focus_id = 'tensorls', focus = false, border = 'rounded' })
end

local function erase_latest()
  erase(latest)
  latest = nil
end

---@param buffer integer
---@param preview tensorls.Preview
local function show(buffer, preview)
  erase_latest()
  if preview.version == vim.lsp.util.buf_versions[buffer] then
    latest = result_of(buffer, preview)
    draw(latest, '= ')
    vim.api.nvim_create_autocmd({ 'TextChanged', 'TextChangedI' }, {
      group = vim.api.nvim_create_augroup('tensorls.previews', {}),
      buffer = buffer,
      once = true,
      callback = erase_latest,
    })
  end
  if buffer == vim.api.nvim_get_current_buf() then
    open_report(preview.report)
  end
end

---@param message string
function M.complain(message)
  vim.notify('tensorls: ' .. message, vim.log.levels.WARN)
end

---@param client vim.lsp.Client
---@param command string
---@param argument? tensorls.Selection
---@param on_result? fun(result: any)
function M.send(client, command, argument, on_result)
  client:request('workspace/executeCommand', { command = command, arguments = { argument } }, function(failure, result)
    if failure and failure.code ~= request_cancelled then
      M.complain(failure.message)
    elseif not failure and on_result then
      on_result(result)
    end
  end, argument and vim.uri_to_bufnr(argument.uri))
end

---@param client vim.lsp.Client
---@param selection tensorls.Selection
function M.evaluate(client, selection)
  M.send(client, 'tensorls.evaluate', selection, function(preview)
    show(vim.uri_to_bufnr(selection.uri), preview)
  end)
end

---@param change tensorls.PinNotification
---@param context lsp.HandlerContext
function M.on_pin(_, change, context)
  local known = pins[context.client_id]
  local buffer = vim.uri_to_bufnr(change.uri)
  if not known[change.pin] then
    erase_latest()
  end
  local result = known[change.pin] or { buffer = buffer, text = '…' }
  erase(result)
  if change.state == 'removed' then
    known[change.pin] = nil
    return
  elseif change.state == 'running' then
    result.highlight = 'TensorlsRunning'
  elseif change.state == 'done' then
    result = result_of(buffer, change.preview)
  elseif change.state == 'failed' then
    result = { buffer = buffer, text = change.message, highlight = 'TensorlsFailure' }
  end
  result.range = change.range
  known[change.pin] = result
  draw(result, 'pinned: ')
end

---@param client_id integer
function M.forget_pins(client_id)
  vim.tbl_map(erase, pins[client_id])
  pins[client_id] = nil
end

function M.show_at_cursor()
  local results = { latest }
  for _, of_client in pairs(pins) do
    vim.list_extend(results, vim.tbl_values(of_client))
  end
  local buffer, line = vim.api.nvim_get_current_buf(), vim.fn.line('.') - 1
  for _, result in ipairs(results) do
    local here = result.buffer == buffer and result.range.start.line <= line and line <= result.range['end'].line
    if here and result.report then
      return open_report(result.report)
    end
  end
  M.complain('there is no preview on this line')
end

return M
