-- A shell with job control in a real pseudo-terminal, kept by a private tmux server:
--
--   local terminal <close> = Terminal.new({ rows = 24, columns = 80, env = { A = "b" } })
--   terminal:enter("life -i"):expect("life> $"):press("C-d")
--
-- Its home and working folder is `terminal.folder`, and `life` is the program under test.
local Folder = require("support.folder")
local host = require("support.host")

local Terminal = {}
Terminal.__index = Terminal

local PATIENCE <const> = 20

function Terminal:tmux(...)
  local command = host.quote("tmux", "-u", "-f", "/dev/null", "-S", self.socket, ...)
  local pipe = assert(io.popen(command .. " 2>&1"))
  local output = pipe:read("a")
  assert(pipe:close(), output)
  return output
end

function Terminal.new(options)
  options = options or {}
  local folder = Folder.new(options.files)
  local self = setmetatable({ folder = folder, socket = folder:file(".socket") }, Terminal)
  local env = {
    HOME = folder.path,
    PATH = host.build .. ":" .. os.getenv("PATH"),
    PS1 = "$ ",
    LUA_CPATH_5_4 = host.build .. "/?.so;;",
  }
  for name, value in pairs(options.env or {}) do
    env[name] = value
  end
  local words = { "env", "-u", "XDG_STATE_HOME", "-u", "XDG_CONFIG_HOME", "-u", "NO_COLOR" }
  for name, value in pairs(env) do
    words[#words + 1] = name .. "=" .. value
  end
  local shell = host.quote(table.unpack(words)) .. " HISTFILE= bash --norc --noediting"
  local rows, columns = options.rows or 24, options.columns or 80
  self:tmux("new-session", "-d", "-x", columns, "-y", rows, "-c", folder.path, shell)
  return self:expect("%$$")
end

---Keys by their names in tmux, such as "Up" and "C-c".
function Terminal:press(...)
  self:tmux("send-keys", ...)
  return self
end

---With `bracketed`, the text is marked as a paste if the program has asked for that.
function Terminal:type(text, bracketed)
  local flags = bracketed and "-dp" or "-d"
  self:tmux("load-buffer", self.folder:write(".typed", text), ";", "paste-buffer", flags)
  return self
end

function Terminal:enter(line)
  return self:type(line .. "\n")
end

---What is on the screen, without the blanks at its end; with `styled`, with its escape sequences.
function Terminal:screen(styled)
  return self:tmux("capture-pane", styled and "-pe" or "-p"):match("^.*%S") or ""
end

---Waits until a function gives a true value, and returns that.
function Terminal:await(what, test)
  local deadline = life.clock() + PATIENCE
  repeat
    local found = test()
    if found then return found end
  until life.clock() > deadline or not os.execute("sleep 0.01")
  error(("waited in vain for %s; the screen shows:\n%s"):format(what, self:screen()), 2)
end

---Waits until the screen matches a Lua pattern, and returns the first capture.
function Terminal:match(pattern)
  return self:await(pattern, function()
    return self:screen():match(pattern)
  end)
end

function Terminal:expect(pattern)
  self:match(pattern)
  return self
end

---One of tmux's facts about the pane, such as "alternate_on".
function Terminal:fact(name)
  return self:tmux("display-message", "-p", "#{" .. name .. "}"):match("%S*")
end

function Terminal:__close()
  pcall(self.tmux, self, "kill-server")
  self.folder:remove()
end

return Terminal
