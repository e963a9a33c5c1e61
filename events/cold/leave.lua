#!lua flags=allow-oom
-- Replaces a log and its side streams by a pointer to their copy, unless any has changed or has work waiting.
-- It runs on a full store too, since it is how that gets room again.
local cold, changed, due, snapshots = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local main, pointer = ARGV[1], ARGV[2]
-- From here on, each stream's key has its expected head in ARGV. The main stream comes first.
local FIRST_STREAM, FIRST_HEAD = 5, 3

if redis.call('SISMEMBER', changed, main) == 1 or redis.call('ZSCORE', due, main) then
  return 0
end
for i = 0, #KEYS - FIRST_STREAM do
  local last = redis.call('XREVRANGE', KEYS[FIRST_STREAM + i], '+', '-', 'COUNT', 1)[1]
  if (last and redis.sha1hex(last[2][2]) or '') ~= ARGV[FIRST_HEAD + i] then
    return 0
  end
end

redis.call('HSET', cold, main, pointer)
redis.call('DEL', snapshots, unpack(KEYS, FIRST_STREAM))
return 1
