#!lua
-- Puts a cold log and its side streams back, all at once, unless somebody else has.
local cold, changed = KEYS[1], KEYS[2]
local main, pointer = ARGV[1], ARGV[2]
-- From here on, each stream's key has its number of lines in ARGV, and then those lines. The main stream comes first.
local FIRST_STREAM, next_argument = 3, 3

if redis.call('EXISTS', KEYS[FIRST_STREAM]) == 1 or redis.call('HGET', cold, main) ~= pointer then
  return
end
for i = FIRST_STREAM, #KEYS do
  local count = tonumber(ARGV[next_argument])
  for seq = 1, count do
    redis.call('XADD', KEYS[i], seq .. '-0', 'e', ARGV[next_argument + seq])
  end
  next_argument = next_argument + count + 1
end
-- So that it is listed among the quiet logs again, even if no command follows.
redis.call('SADD', changed, main)
