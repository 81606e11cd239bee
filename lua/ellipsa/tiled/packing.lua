--- Undoes the base64 and the compression of tile layer data.
local here = (...):match("^.*%.")
local failure = require(here .. "failure")
local limits = require(here .. "limits")

local packing = {}

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
local SIXES = {}
for i = 1, #ALPHABET do
  SIXES[ALPHABET:byte(i)] = i - 1
end

local function three_bytes(digits)
  local a, b, c, d = digits:byte(1, 4)
  a, b, c, d = SIXES[a], SIXES[b], SIXES[c], SIXES[d]
  return string.char(a * 4 + (b - b % 16) / 16, b % 16 * 16 + (c - c % 4) / 4, c % 4 * 64 + d)
end

local function from_base64(text, where)
  local digits = text:gsub("[ \t\r\n]+", ""):match("^([A-Za-z0-9+/]*)=?=?$")
  if not digits or #digits % 4 == 1 then
    failure.raise(where, "the tile data is not valid base64")
  end
  local padding = -#digits % 4
  return (digits .. ("A"):rep(padding)):gsub("....", three_bytes):sub(1, -1 - padding)
end

-- An inflater returns the bytes, cut soon after `size` if there are more. It raises on bad data.

local function inflate_with_love(packed, size, compression)
  local data = love.data.decompress("data", compression, packed)
  local bytes = love.data.newDataView(data, 0, math.min(data:getSize(), size + 1)):getString()
  data:release()
  return bytes
end

local SLICE = 4096 -- inflates to 4 MiB at most

local function inflate_with_zlib(packed, size, zlib)
  local stream, pieces, total = zlib.inflate(), {}, 0
  for start = 1, #packed, SLICE do
    local piece, has_ended = stream(packed:sub(start, start + SLICE - 1))
    pieces[#pieces + 1], total = piece, total + #piece
    if has_ended or total > size then
      return table.concat(pieces)
    end
  end
  error("the stream does not end")
end

local function inflate(packed, size, compression, where)
  local has_love, most = love and love.data, limits.love_compressed_bytes
  local ok, bytes
  if has_love and #packed <= most then
    ok, bytes = pcall(inflate_with_love, packed, size, compression)
  else
    local purpose = compression .. " data" .. (has_love and (" over %d bytes"):format(most) or "")
    ok, bytes = pcall(inflate_with_zlib, packed, size, failure.need_library("zlib", purpose, where))
  end
  if not ok then
    failure.raise(where, "the %s tile data is broken or cut short", compression)
  end
  return bytes
end

---@param compression? string
---@param where string
function packing.check_compression(compression, where)
  if compression and compression ~= "zlib" and compression ~= "gzip" then
    local advice = "compression %s is not supported; set the tile layer format to CSV or zlib"
    failure.raise(where, advice, failure.show(compression))
  end
end

---@param text string
---@param compression? string
---@param size integer the number of bytes expected; inflating stops soon after
---@param where string
---@return string
function packing.unpack(text, compression, size, where)
  local bytes = from_base64(text, where)
  return compression and inflate(bytes, size, compression, where) or bytes
end

return packing
