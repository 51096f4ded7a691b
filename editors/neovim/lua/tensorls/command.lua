-- The :Tensorls command.
local previews = require('tensorls.previews')

local M = {}

---@alias tensorls.Call vim.api.keyset.create_user_command.command_args

---@param call tensorls.Call
---@return boolean
local function selects_characters(call)
  return call.range == 2
    and vim.fn.visualmode() == 'v'
    and call.line1 == vim.fn.line("'<")
    and call.line2 == vim.fn.line("'>")
end

---@param client vim.lsp.Client
---@param call tensorls.Call
---@return lsp.Range
local function range_of(client, call)
  local encoding = client.offset_encoding
  if selects_characters(call) then
    return vim.lsp.util.make_given_range_params(nil, nil, 0, encoding).range
  end
  return {
    start = { line = call.line1 - 1, character = 0 },
    ['end'] = { line = call.line2 - 1, character = vim.str_utfindex(vim.fn.getline(call.line2), encoding) },
  }
end

--- `B=4` sets a size, and `x=torch.ones(3)` an input.
---@param client vim.lsp.Client
---@param call tensorls.Call
---@return tensorls.Selection
local function selection_of(client, call)
  local sizes, inputs = vim.empty_dict(), vim.empty_dict()
  for argument in vim.iter(call.fargs):skip(1) do
    local name, value = argument:match('^([^=]+)=(.+)$')
    if not name then
      error(('expected NAME=SIZE or NAME=EXPRESSION, not %s'):format(argument), 0)
    elseif value:match('^%d+$') then
      sizes[name] = tonumber(value)
    else
      inputs[name] = value
    end
  end
  return { uri = vim.uri_from_bufnr(0), range = range_of(client, call), sizes = sizes, inputs = inputs }
end

---@type table<string, fun(client: vim.lsp.Client, call: tensorls.Call)>
local actions = {
  evaluate = function(client, call)
    previews.evaluate(client, selection_of(client, call))
  end,
  pin = function(client, call)
    previews.send(client, 'tensorls.pin', selection_of(client, call))
  end,
  unpin = function(client, call)
    local range = call.range > 0 and range_of(client, call) or nil
    previews.send(client, 'tensorls.unpin', { uri = vim.uri_from_bufnr(0), range = range })
  end,
  show = function()
    previews.show_at_cursor()
  end,
  cancel = function(client)
    previews.send(client, 'tensorls.cancel')
  end,
  restart = function(client)
    previews.send(client, 'tensorls.restartWorker')
  end,
}

---@param prefix string
---@return string[]
function M.complete(prefix)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, prefix)
  end, vim.tbl_keys(actions))
  table.sort(names)
  return names
end

---@param call tensorls.Call
function M.run(call)
  local action = actions[call.fargs[1]]
  if not action then
    return previews.complain('expected one of: ' .. table.concat(M.complete(''), ', '))
  end
  local client = vim.lsp.get_clients({ name = 'tensorls', bufnr = 0 })[1]
  if not client then
    return previews.complain('the server is not attached to this buffer')
  end
  local succeeded, problem = pcall(action, client, call)
  if not succeeded then
    previews.complain(tostring(problem))
  end
end

return M
