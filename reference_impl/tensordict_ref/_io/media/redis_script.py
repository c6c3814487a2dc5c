"""The script through which a store reads and writes. Redis runs a script with nothing in between.

ARGV holds a count, that many pieces of data, and a JSON list of operations in pieces. The script
first runs the `check` of each, where all that can fail happens and no value changes, and then the
`apply` of each. It answers
`{"done", leaves before, leaves after, replies}`, or `{cause, operation, detail}` from a check.

An entry is given as the position `k` of its three keys: `m:PATH`, `d:PATH` and `d:PATH:idx`.
Data is a position in ARGV or, if negative, that of a draft in KEYS.
"""

import hashlib

SCRIPT = r"""
local KEYSET, OBJECTS, LAYOUTS, TRIAL = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local call, check, apply = redis.call, {}, {}

local function leaves() return call('SCARD', KEYSET) + call('SCARD', OBJECTS) end

local function data(at, start, length)
  if at > 0 then return ARGV[at]:sub(start + 1, start + length) end
  return call('GETRANGE', KEYS[-at], start, start + length - 1)
end

-- Entries. A stamp changes with all that decides where a value's bytes lie.

local function state(k, name)
  local fields = call('HMGET', KEYS[k], 'shape', 'dtype', 'shapes', 'unbatched', 'is_non_tensor',
    'encoding', 'stack')
  local listed = call('SISMEMBER', KEYSET, name) + call('SISMEMBER', OBJECTS, name)
  local layout, cells = call('HGET', LAYOUTS, name), 0
  -- A writer that knows nothing of the offsets leaves no line end after the JSON.
  if fields[5] and call('GETRANGE', KEYS[k + 1], -1, -1) == '\n' then
    cells = math.max(call('STRLEN', KEYS[k + 2]) / 8 - 1, 0)
  end
  return redis.sha1hex(cjson.encode({fields, listed, not layout, cells})), listed, layout, cells
end

function apply.describe(k, name)
  local stamp, listed, layout, cells = state(k, name)
  return {stamp, call('HGETALL', KEYS[k]), listed, layout or '', cells}
end

function apply.names() return {call('SUNION', KEYSET, OBJECTS), call('HKEYS', LAYOUTS)} end
function apply.get(key) return {call('GET', KEYS[key]) or nil} end
function apply.command(name, key, ...) call(name, KEYS[key], ...) end

function check.stamp(k, name, stamp) if state(k, name) ~= stamp then return 'changed' end end
function check.leaves(count) if leaves() ~= count then return 'changed' end end
function check.digest(key, digest)
  local value = call('GET', KEYS[key])
  if (value and redis.sha1hex(value) or '') ~= digest then return 'changed' end
end

-- A full server refuses only the first write of a script, and never a removal.
function check.memory()
  call('SET', TRIAL, '')
  call('DEL', TRIAL)
end

-- Drafts. One that has no expiry was lost, by eviction or a restart.

function check.draft(key, seconds)
  if call('TTL', KEYS[key]) < 0 then return 'lost' end
  call('EXPIRE', KEYS[key], seconds)
end

function apply.allocate(key, size, seconds)
  call('SETRANGE', KEYS[key], size - 1, '\0')
  call('EXPIRE', KEYS[key], seconds)
end

function apply.set(key, at)
  if at > 0 then return call('SET', KEYS[key], ARGV[at]) and nil end
  call('RENAME', KEYS[-at], KEYS[key])
  call('PERSIST', KEYS[key])
end

-- Tensors. Spans are starts and lengths in turn.

function check.read(key, size)
  -- A write would fill what is missing with zeros, and so hide the loss.
  local length = call('STRLEN', KEYS[key])
  if length ~= size then return 'length', length end
end
check.write = check.read

function apply.read(key, size, spans)
  local parts = {}
  for i = 1, #spans, 2 do
    parts[#parts + 1] = call('GETRANGE', KEYS[key], spans[i], spans[i] + spans[i + 1] - 1)
  end
  return #parts == 1 and parts[1] or table.concat(parts)
end

function apply.write(key, size, spans, at)
  local done, most = 0, 2 ^ 19
  for i = 1, #spans, 2 do
    for start = 0, spans[i + 1] - 1, most do
      local length = math.min(most, spans[i + 1] - start)
      call('SETRANGE', KEYS[key], spans[i] + start, data(at, done, length))
      done = done + length
    end
  end
end

-- Columns of objects. Each cell has a slot, which is filled up with tabs.

local function slot(k, cell)
  return struct.unpack('<i8i8', call('GETRANGE', KEYS[k + 2], cell * 8, cell * 8 + 15))
end

local function trimmed(text) return text:sub(1, (text:find('\t', 1, true) or 0) - 1) end

function apply.read_cells(k, cells)
  local texts = {}
  for i, cell in ipairs(cells) do
    local start, stop = slot(k, cell)
    texts[i] = trimmed(call('GETRANGE', KEYS[k + 1], start, stop - 1))
  end
  return texts
end

-- Lengthen a column to `room` bytes, or to as few as `least` if the server allows no more.
local function grown(k, least, room)
  while room > least and type(redis.pcall('SETRANGE', KEYS[k + 1], room, '\n')) == 'table' do
    room = math.floor((room + least) / 2)
  end
  call('SETRANGE', KEYS[k + 1], room, '\n')
  return room
end

-- Share out the free room of the fewest neighbours that have enough. Wider windows must be
-- emptier, as in a packed memory array, so that writes seldom reach them.
local function make_room(k, cell, wanted)
  local count, width = call('STRLEN', KEYS[k + 2]) / 8 - 1, 4
  while true do
    local first = cell - cell % width
    local slots = math.min(width, count - first)
    local offsets = call('GETRANGE', KEYS[k + 2], first * 8, (first + slots) * 8 + 7)
    local base = struct.unpack('<i8', offsets)
    local room = struct.unpack('<i8', offsets, slots * 8 + 1) - base
    local old, texts, sizes, need = call('GETRANGE', KEYS[k + 1], base, base + room - 1), {}, {}, 0
    for i = 1, slots do
      local start, stop = struct.unpack('<i8i8', offsets, i * 8 - 7)
      texts[i] = trimmed(old:sub(start - base + 1, stop - base))
      sizes[i] = math.max(#texts[i], wanted[first + i - 1] or 0)
      need = need + sizes[i]
    end
    if slots == count then
      -- The other cells are likely to get values as long as this one.
      local likely = math.min(2 * count * wanted[cell], 8 * need + 2 ^ 22)
      room = grown(k, math.max(room, need), math.max(room, 2 * need, likely))
    end
    if slots == count or need <= room * (1 - 0.4 * math.log(width) / math.log(count)) then
      local starts, at, spare = {}, base, room - need
      for i = 1, slots do
        local size = sizes[i] + math.floor(spare * i / slots) - math.floor(spare * (i - 1) / slots)
        starts[i], at = struct.pack('<i8', at), at + size
        texts[i] = texts[i] .. string.rep('\t', size - #texts[i])
      end
      call('SETRANGE', KEYS[k + 1], base, table.concat(texts))
      call('SETRANGE', KEYS[k + 2], first * 8, table.concat(starts) .. struct.pack('<i8', at))
      return
    end
    width = width * 4
  end
end

local reserved = {}

function check.write_cells(k, cells, lengths)
  local wanted = reserved[k] or {}
  reserved[k] = wanted
  for i, cell in ipairs(cells) do wanted[cell] = math.max(wanted[cell] or 0, lengths[i]) end
  for _, cell in ipairs(cells) do
    local start, stop = slot(k, cell)
    if stop - start < wanted[cell] then make_room(k, cell, wanted) end
  end
end

function apply.write_cells(k, cells, lengths, at)
  local done = 0
  for i, cell in ipairs(cells) do
    local start, stop = slot(k, cell)
    local text = data(at, done, lengths[i])
    call('SETRANGE', KEYS[k + 1], start, text .. string.rep('\t', stop - start - #text))
    done = done + lengths[i]
  end
end

local operations = cjson.decode(table.concat(ARGV, '', ARGV[1] + 2))
local before, replies = leaves(), {}
for i, operation in ipairs(operations) do
  if check[operation[1]] then
    local cause, detail = check[operation[1]](unpack(operation, 2))
    if cause then return {cause, i - 1, detail or 0} end
  end
end
for i, operation in ipairs(operations) do
  replies[i] = apply[operation[1]] and apply[operation[1]](unpack(operation, 2)) or 0
end
return {'done', before, leaves(), replies}
"""
DIGEST = hashlib.sha1(SCRIPT.encode(), usedforsecurity=False).hexdigest()
