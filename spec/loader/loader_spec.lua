-- .ci/steps/love-package covers the same ground under LÖVE.
local binary = require "ellipsa.loader.binary"
local files = require "spec.support.files"
local load_core = require "ellipsa.loader"

local function find_library()
  for template in package.cpath:gmatch("[^;]+") do
    local path = template:gsub("%?", "ellipsa/core")
    if files.exists(path) then
      return path
    end
  end
end

local LIBRARY = find_library()
local BYTES = files.read(LIBRARY)

local function labelled(version)
  return (BYTES:gsub("(ellipsa core for Lua )%d%.%d", "%1" .. version))
end

describe("the loader", function()
  local cpath, scratch = package.cpath, nil

  --- Loads as if `bytes` were the only library on package.cpath.
  local function load_bytes(bytes)
    local file = assert(io.open(scratch, "wb"))
    file:write(bytes)
    file:close()
    package.cpath = scratch
    return pcall(load_core, "libs.geometry")
  end

  before_each(function()
    scratch = os.tmpname()
  end)

  after_each(function()
    os.remove(scratch)
    package.cpath = cpath
    package.loaded["libs.geometry.core"], package.preload["libs.geometry.core"] = nil, nil
  end)

  it("returns one module for each prefix", function()
    local core = load_core("libs.geometry")
    assert.equal("circle", core.circle(0, 0, 1):kind())
    assert.equal(core, load_core("libs.geometry"))
    assert.equal(core, require "libs.geometry.core")
  end)

  it("prefers what the host has preloaded", function()
    local preloaded = {}
    package.preload["libs.geometry.core"] = function()
      return preloaded
    end
    assert.equal(preloaded, load_core("libs.geometry"))
  end)

  it("says how to get a library that is missing", function()
    package.cpath = "nowhere/?.so"
    local _, message = pcall(load_core, "libs.geometry")
    assert.matches("luarocks --lua-version " .. binary.lua_version .. " make", message, 1, true)
    assert.matches("nowhere/?.so", message, 1, true)
  end)

  it("names the file and what is wrong with it", function()
    local other = binary.lua_version == "5.4" and "5.5" or "5.4"
    for bytes, cause in pairs {
      [labelled(other)] = "is built for Lua " .. other,
      ["text"] = "is not a build of ellipsa",
      [""] = "is not a build of ellipsa",
      ["ellipsa core for Lua " .. binary.lua_version] = "does not load",
    } do
      local loaded, message = load_bytes(bytes)
      assert.is_false(loaded)
      assert.matches(scratch .. " " .. cause, message, 1, true)
    end
  end)

  it("refuses a library that is cut short anywhere", function()
    for _, length in ipairs { 5, 63, 64, 4096, math.floor(#BYTES / 2), #BYTES - 1 } do
      assert.is_false((load_bytes(BYTES:sub(1, length))))
    end
  end)

  it("passes over a wrong build to a right one", function()
    load_bytes(labelled("9.9"))
    package.cpath = scratch .. ";" .. LIBRARY
    assert.is_function(load_core("libs.geometry").ellipse)
  end)

  it("reads the platform from a library's header", function()
    local function zeros(count)
      return ("\0"):rep(count)
    end
    local windows = "MZ" .. zeros(58) .. "\64\0\0\0PE\0\0"
    assert.equal("windows-x64", binary.platform_of(windows .. "\100\134"))
    assert.equal("windows-x86", binary.platform_of(windows .. "\76\1"))
    assert.equal("macos-arm64", binary.platform_of("\207\250\237\254\12\0\0\1"))
    assert.matches("%-arm64$", binary.platform_of("\127ELF" .. zeros(14) .. "\183\0"))
    assert.is_nil(binary.platform_of("\202\254\186\190")) -- a universal macOS binary
    assert.is_nil(binary.platform_of("MZ" .. ("\255"):rep(99)))
  end)

  it("lets any module be the first one required, under a prefix", function()
    local names = {}
    for _, file in ipairs(files.list("lua/ellipsa", "*.lua")) do
      local name = file:gsub("^lua/ellipsa(.*)%.lua$", "libs.geometry%1"):gsub("/", ".")
      if not name:find("%.types%.") and (jit or not name:find("%.ffi_route")) then
        names[#names + 1] = name:gsub("%.init$", "")
        package.preload[names[#names]] = assert(loadfile(file))
      end
    end
    finally(function()
      for _, name in ipairs(names) do
        package.preload[name] = nil
      end
    end)

    assert.is_true(#names > 3)
    for _, first in ipairs(names) do
      for name in pairs(package.loaded) do
        if name:find("^ellipsa") or name:find("^libs%.geometry") then
          package.loaded[name] = nil
        end
      end
      require(first)
      for name in pairs(package.loaded) do
        assert(not name:find("^ellipsa"), first .. " requires " .. name .. " without the prefix")
      end
    end
  end)
end)
