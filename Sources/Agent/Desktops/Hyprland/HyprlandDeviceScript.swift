/// The Lua script that copies a device's block in Hyprland's config to a second device.
///
/// Hyprland's IPC cannot read a block, but it can run Lua. So the script runs the user's config once more,
/// with an `hl` that changes nothing and only collects the blocks. The script also wraps the real
/// `hl.device`, so that a later call from a key binding or from `hyprctl eval` reaches both devices.
///
/// Hyprland tells nobody that a device is switched off, so the script posts a custom event for each pair.
enum HyprlandDeviceScript {
  /// If a line from Hyprland's event socket is the script's, returns the first name of the pair and its switch.
  static func deviceSwitch(in line: String) -> (name: String, isOn: Bool)? {
    let words = line.split(separator: ",")
    guard words.count == 3, words[0] == "custom>>gestured-device" else { return nil }
    return (String(words[1]), words[2] == "true")
  }

  /// Returns the request that gives each device in the values of `names` the settings of its key.
  static func request(for names: [String: String]) -> String {
    // Each byte is escaped, so that a device's name stays text.
    let literal = { (name: String) in "\"" + name.utf8.map { "\\\($0)" }.joined() + "\"" }
    let entries = names.map { "[\(literal($0.key))] = \(literal($0.value))" }.sorted()
    return "eval local names = { \(entries.joined(separator: ", ")) }\n" + script
  }

  /// Hyprland may stop a script at any instruction after 250 ms, so the second run of the config has globals of
  /// its own, and nothing has to be restored. A reload of the config discards `__gestured`.
  private static let script = #"""
    local function merge(blocks, name, fields)
      blocks[name] = blocks[name] or {}
      for key, value in pairs(fields or {}) do blocks[name][key] = value end
      blocks[name].name = name
      return blocks[name]
    end

    local function name_of(block)
      return type(block) == "table" and type(block.name) == "string" and (block.name:gsub(" ", "-"))
    end

    local function main_config()
      local file <close> = assert(io.open("/proc/self/cmdline"))
      local words = file:read("a")
      local path = words:match("\0%-c\0([^\0]+)") or words:match("\0%-%-config\0([^\0]+)")
        or os.getenv("HYPRLAND_CONFIG") or "hyprland.lua"
      return path:match("^/.*") or "./" .. path:match("[^/]*$")
    end

    local function read_blocks()
      local blocks, errors, env = {}, {}, {}
      local standard = "_VERSION assert collectgarbage coroutine debug error getmetatable io ipairs math next "
        .. "os pairs pcall rawequal rawget rawlen rawset select setmetatable string table tonumber tostring "
        .. "type utf8 xpcall"
      for name in standard:gmatch("%S+") do env[name] = _G[name] end
      local inert = {}
      setmetatable(inert, {
        __call = function() return inert end,
        __index = function(_, key) return type(key) == "string" and inert or nil end,
      })
      env._G, env.print, env.warn = env, inert, inert
      -- The second run may read, but it must start nothing and change no file.
      local function succeed() return true end
      env.os = setmetatable(
        { execute = succeed, exit = succeed, remove = succeed, rename = succeed }, { __index = os })
      env.io = setmetatable({}, { __index = io })
      function env.io.open(path, mode) return io.open((mode or "r"):find("[wa+]") and "/dev/null" or path, mode) end
      env.hl = setmetatable({}, { __index = function(_, key)
        return (key == "version" or key:find("^get_") or key:find("^is_")) and hl[key] or inert
      end })
      function env.hl.device(block)
        if name_of(block) then merge(blocks, name_of(block), block) end
      end
      function env.load(chunk, name, mode, own) return load(chunk, name, mode, own or env) end
      function env.loadfile(path, mode, own) return loadfile(path, mode, own or env) end
      function env.dofile(path) return assert(env.loadfile(path))() end
      env.package = setmetatable({ loaded = {} }, { __index = package })

      local function run(name)
        if name:find("[*?[]") then
          -- Hyprland has expanded this wildcard already, and has loaded each file under its path.
          local pattern = name:gsub("^[.~/]*/", "/"):gsub("[-.+()%%^$]", "%%%0")
            :gsub("[*?]", { ["*"] = "[^/]*", ["?"] = "[^/]" })
          local paths = {}
          for path in pairs(package.loaded) do
            if path ~= name and path:find("^/") and path:find(pattern .. "$") then paths[#paths + 1] = path end
          end
          table.sort(paths)
          for index, path in ipairs(paths) do paths[index] = env.require(path) end
          return paths
        end
        local _, path = package.searchers[2](name)
        if not path then return package.loaded[name] or error("module " .. name .. " not found") end
        -- As in Hyprland, an error ends only the module that has it.
        local succeeded, result = pcall(assert(env.loadfile(path)), name, path)
        if not succeeded then errors[#errors + 1] = tostring(result) end
        return not succeeded and {} or result == nil or result
      end
      function env.require(name)
        if env.package.loaded[name] == nil then env.package.loaded[name] = run(name) end
        return env.package.loaded[name]
      end
      env.__require = env.require
      env.require(main_config())
      return blocks, errors[1]
    end

    local state, failure = rawget(_G, "__gestured"), nil

    local function post_switches()
      for first, second in pairs(state.names) do
        local is_on = (state.blocks[second] or {}).enabled ~= false
        hl.dispatch(hl.dsp.event("gestured-device," .. first .. "," .. tostring(is_on)))
      end
    end

    if not state then
      state = { names = {}, device = hl.device }
      state.blocks, failure = read_blocks()
      rawset(_G, "__gestured", state)
      function hl.device(block)
        state.device(block)
        local name = name_of(block)
        if not name then return end
        merge(state.blocks, name, block)
        if state.names[name] then state.device(merge(state.blocks, state.names[name], block)) end
        if block.enabled ~= nil then post_switches() end
      end
    end
    for first, second in pairs(names) do
      state.names[first] = second
      if state.blocks[first] then
        -- A block that names the clone itself wins.
        local own = state.blocks[second]
        state.blocks[second] = nil
        merge(state.blocks, second, state.blocks[first])
        state.device(merge(state.blocks, second, own))
      end
    end
    post_switches()
    if failure then error(failure, 0) end
    """#
}
