-- Writes a class from an empty file. Its package line, imports and stubs come only from completion and fixes.
local function await(what, holds)
  local done = vim.wait(120000, holds, 5)
  assert(done, ('timed out waiting for %s in\n%s'):format(what, table.concat(vim.fn.getline(1, '$'), '\n')))
end

vim.fn.mkdir('shop/report')
vim.cmd.edit('shop/report/Receipt.java')
vim.o.virtualedit, vim.bo.expandtab, vim.bo.shiftwidth = 'onemore', true, 4
await('the server', function() return #vim.lsp.get_clients({ bufnr = 0, name = 'ambit' }) == 1 end)
local client, buffer = vim.lsp.get_clients({ name = 'ambit' })[1], vim.api.nvim_get_current_buf()

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, 'c') > 0, 'the file lacks ' .. pattern)
end

-- Types text at the cursor, and leaves the cursor after it.
local function type(text)
  local lines, row, column = vim.split(text, '\n'), unpack(vim.api.nvim_win_get_cursor(0))
  vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, column, lines)
  vim.api.nvim_win_set_cursor(0, { row + #lines - 1, (#lines == 1 and column or 0) + #lines[#lines] })
end

-- Types text, and takes the first proposal as Neovim's completion does.
local function complete(text)
  type(text)
  local answer = client:request_sync('textDocument/completion', vim.lsp.util.make_position_params(0, client.offset_encoding), 120000, buffer)
  local item = assert(answer.result.items[1], 'no proposal after ' .. text)
  local range = item.textEdit.range
  vim.api.nvim_buf_set_text(0, range.start.line, range.start.character, range['end'].line, range['end'].character, {})
  vim.api.nvim_win_set_cursor(0, { range.start.line + 1, range.start.character })
  if item.insertTextFormat == vim.lsp.protocol.InsertTextFormat.Snippet then
    vim.snippet.expand(item.textEdit.newText)
    vim.snippet.stop()
  else
    type(item.textEdit.newText)
  end
  vim.lsp.util.apply_text_edits(item.additionalTextEdits or {}, buffer, client.offset_encoding)
end

local function fix(pattern, title)
  go_to(pattern)
  local before = vim.b.changedtick
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == title end })
  await(title, function() return vim.b.changedtick ~= before end)
end

local function after(pattern) go_to(pattern .. [[\zs]]) end

complete('package ')
complete('\n\npublic class ')
type(' implements Iterable<Item> {\n    private final Cart cart;\n    private final List<Item> items = ;\n}')
fix('Cart', 'Add all missing imports')
after('items = ')
complete('new Arr')
fix('Receipt', 'Generate a constructor')
fix('Receipt', 'Implement the missing methods')

after('ArrayList<>();')
type('\n\n    void save(Path path) {\n        \n    }')
fix('Path path', 'Import java.nio.file.Path')
after([[Path path) {\n        ]])
complete('Files.writeStr')
vim.fn.setline(vim.fn.search('Files.writeString(', 'w'), '        Files.writeString(path, render(cart.total()));')
fix([[render]], "Create method 'render'")
fix([[writeString]], "Add 'throws IOException'")

after('ArrayList<>();')
complete('\n\n    toS')
await('the errors to go', function()
  -- Neovim cancels this request if it pulls again itself, and then passes no answer on.
  local report = client:request_sync('textDocument/diagnostic', { textDocument = vim.lsp.util.make_text_document_params() }, 2000, buffer)
  return report and report.result and not vim.iter(report.result.items):any(function(d) return d.severity == 1 end)
end)
assert(vim.fn.search([[^    public String toString() {\n        return super.toString();\n    }]], 'w') > 0, table.concat(vim.fn.getline(1, '$'), '\n'))
vim.cmd.write()
io.write('all done')
