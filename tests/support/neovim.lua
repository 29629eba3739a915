-- Edits t.sql as a user would, and writes what the editor showed to seen.json.
vim.cmd("filetype on | edit t.sql")
local seen = {}

local function diagnostics(first_code)
  assert(vim.wait(20000, function() return (vim.diagnostic.get(0)[1] or {}).code == first_code end), first_code)
  return vim.tbl_map(function(d)
    return { d.code, vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1] }
  end, vim.diagnostic.get(0))
end

local function text() return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n") end

local function act(word, title)
  local before = text()
  vim.fn.search(word)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(title, 1, true) end })
  assert(vim.wait(20000, function() return text() ~= before end), title)
end

local function ask(method)
  return vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 20000)[1].result
end

seen.broken = diagnostics("R001")
vim.api.nvim_buf_set_lines(0, 1, 2, false, {})
act("STORD", "Replace with STORED")
seen.fixed = diagnostics("T001")
vim.fn.search("TINYINT")
seen.hover = ask("textDocument/hover").contents.value
local symbol = ask("textDocument/documentSymbol")[1]
seen.symbols = { symbol.name, symbol.children[1].name, symbol.children[2].name }
local source = text()
act("TINYINT", "Convert table t")
seen.table = text()
vim.api.nvim_buf_set_lines(0, 0, -1, false, { source })
act("TINYINT", "Convert the file")
seen.file = text()
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
