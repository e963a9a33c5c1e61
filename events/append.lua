#!lua
-- Appends lines to a stream, once, if neither it nor any stream that the decision read has moved.
-- Lua has no rollback, so every check comes before the first write.
local changed, due, once, cold, main_log, log = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5], KEYS[6]
local main, is_main, due_at, remember_for, channel = ARGV[1], ARGV[2] == '1', ARGV[3], ARGV[4], ARGV[5]
-- From here on, each stream's key has its expected head in ARGV; the lines follow the heads.
local FIRST_STREAM, FIRST_HEAD = 6, 6

local done = remember_for ~= '' and redis.call('GET', once)
if done then
  return {'repeat', tonumber(done)}
end

local pointer = redis.call('EXISTS', main_log) == 0 and redis.call('HGET', cold, main)
if pointer then
  return {'cold', pointer}
end

-- A head is known by its line, not its number: after a failover, another line may have the same number.
local function head_of(stream)
  local last = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
  return last and redis.sha1hex(last[2][2]) or ''
end

local streams = #KEYS - FIRST_STREAM + 1
for i = 0, streams - 1 do
  if head_of(KEYS[FIRST_STREAM + i]) ~= ARGV[FIRST_HEAD + i] then
    return {'conflict', 0}
  end
end

local seq = redis.call('XLEN', log)
for i = FIRST_HEAD + streams, #ARGV do
  seq = seq + 1
  redis.call('XADD', log, seq .. '-0', 'e', ARGV[i])
end
if remember_for ~= '' then
  redis.call('SET', once, seq, 'EX', remember_for)
end
if due_at ~= '' then
  redis.call('ZADD', due, due_at, main)
elseif is_main then
  redis.call('ZREM', due, main)
end
-- A side stream is private: nobody is told that it has grown.
if is_main then
  redis.call('SADD', changed, main)
  redis.call('PUBLISH', channel, main .. ' ' .. redis.sha1hex(ARGV[#ARGV]))
end
return {'appended', seq}
