-- Edits examples/java as a user would. The test runs the manual's own set-up first.
local function check(what, got, want)
  assert(vim.deep_equal(got, want), ('%s: got %s, want %s'):format(what, vim.inspect(got), vim.inspect(want)))
end

local function await(what, holds)
  assert(vim.wait(60000, holds, 5), 'timed out waiting for ' .. what)
end

local function file() return vim.fs.basename(vim.api.nvim_buf_get_name(0)) end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, file() .. ' lacks ' .. pattern)
end

local function open(name)
  vim.cmd.edit(name)
  await('the server', function() return #vim.lsp.get_clients({ bufnr = 0, name = 'ambit' }) == 1 end)
end

local function errors(name)
  return vim.tbl_map(function(d) return d.code end, vim.diagnostic.get(vim.fn.bufnr(name)))
end

open('shop/Main.java')
go_to([[cart.\zstotal]])
vim.lsp.buf.definition()
await('the definition', function() return file() == 'Cart.java' end)
check('definition', vim.trim(vim.api.nvim_get_current_line()), 'public long total() {')

open('shop/Cart.java')
go_to([[void \zsadd(Item item)]])
local uses
vim.lsp.buf.references({ includeDeclaration = false }, { on_list = function(list) uses = list.items end })
await('the references', function() return uses ~= nil end)
check('references', vim.tbl_map(function(use) return vim.fs.basename(use.filename) .. ':' .. use.lnum end, uses), { 'Cart.java:16', 'Main.java:7' })

-- A character outside the BMP makes the encodings of a column differ.
open('shop/Main.java')
local typed = '        /* 😀 */ cart.to'
vim.api.nvim_buf_set_lines(0, 8, 8, true, { typed })
await('a syntax error', function() return #errors('Main.java') > 0 end)
local client = vim.lsp.get_clients({ name = 'ambit' })[1]
local at = { line = 8, character = vim.str_utfindex(typed, client.offset_encoding) }
local answer = client:request_sync('textDocument/completion', { textDocument = vim.lsp.util.make_text_document_params(), position = at }, 60000, 0)
vim.lsp.util.apply_text_edits({ answer.result.items[1].textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
vim.cmd('9normal! A;')
check('completion', vim.fn.getline(9), '        /* 😀 */ cart.total();')
await('the error to go', function() return #errors('Main.java') == 0 end)

go_to([[new \zsCart]])
vim.lsp.buf.rename('Basket')
await('the rename', function() return vim.uv.fs_stat('shop/Basket.java') ~= nil end)
vim.cmd.wall()
check('rename', vim.trim(vim.fn.getline(5)), 'var cart = new Basket();')
check('the old file', vim.uv.fs_stat('shop/Cart.java'), nil)

open('shop/Basket.java')
vim.cmd([[%s/long total()/long sum()/]])
await('errors in the dependent file', function()
  return vim.deep_equal(errors('Main.java'), { 'cant.resolve.location.args', 'cant.resolve.location.args' })
end)

vim.fn.writefile({ 'let var a := 1 in a + b end' }, 'sum.tig')
open('sum.tig')
await('an error in Tiger', function() return vim.deep_equal(errors('sum.tig'), { 'undefined.variable' }) end)

io.write('all done')
