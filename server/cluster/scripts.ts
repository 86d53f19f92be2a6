/**
 * All the agreeing, as scripts that Redis runs one at a time. docs/cluster.md lists the keys. Each script is given the
 * node's number and its term first, and all but the first two refuse a node whose lease has lapsed or is of another term.
 */
import { z } from 'zod';

const DAY = 86_400;

const COMMON = `
local node, term = ARGV[1], ARGV[2]
local function key(...) return 'buzzline:' .. table.concat({...}, ':') end
local function isAlive(other) return other and redis.call('EXISTS', key('node', other)) == 1 end
local function roster()
  local cards, all = redis.call('HGETALL', key('cards')), {}
  for at = 1, #cards, 2 do all[#all + 1] = { tonumber(cards[at]), isAlive(cards[at]) and cards[at + 1] } end
  return all
end
local function letGoOfAll(owner)
  for _, held in ipairs(redis.call('SMEMBERS', key('held', owner))) do
    if redis.call('GET', key(held)) == owner then redis.call('DEL', key(held)) end
  end
  redis.call('DEL', key('held', owner))
end
-- An earlier owner may still have a copy of a room that has moved, so its epoch is remembered for a week.
local function close(code, epoch)
  redis.call('DEL', key('room', code))
  redis.call('SREM', key('rooms', node), code)
  if epoch < 2 then return end
  redis.call('HSET', key('room', code), 'epoch', epoch, 'closed', 1)
  redis.call('EXPIRE', key('room', code), ${7 * DAY})
end
local function own(code, epoch, earlierOwner)
  if earlierOwner then redis.call('SREM', key('rooms', earlierOwner), code) end
  redis.call('SADD', key('rooms', node), code)
  redis.call('HSET', key('room', code), 'node', node, 'epoch', epoch)
  redis.call('HDEL', key('room', code), 'free')
end
`;

const script = <Reply>(reply: z.ZodType<Reply>, lua: string) => ({
  reply,
  lua: `${COMMON}if redis.call('GET', key('node', node)) ~= term then return redis.error_reply('LAPSED The lease has lapsed') end${lua}`,
});

/** Each node that Redis knows of, with its card if it is alive. */
const Roster = z.array(z.tuple([z.number(), z.string().nullable()]));
const Texts = z.array(z.string());

export const SCRIPTS = {
  /** Keeps a number for a node that is starting. 0 if another has it, or has died and left something under it. */
  reserve: {
    reply: z.number(),
    lua: `${COMMON}
      if redis.call('HEXISTS', key('cards'), node) == 1 then return 0 end
      return redis.call('SET', key('node', node), term, 'NX', 'EX', 60) and 1 or 0`,
  },

  /** Milliseconds, a card, and what this node's terms begin with. If it may not join, the reason. */
  join: {
    reply: Roster.or(z.string()),
    lua: `${COMMON}
      local holder = redis.call('GET', key('node', node))
      if holder and holder:sub(1, #ARGV[5]) ~= ARGV[5] then return 'Another node has the same number: restart this one' end
      for _, other in ipairs(roster()) do
        local card = other[2] and tostring(other[1]) ~= node and cjson.decode(other[2])
        if card and card.format ~= cjson.decode(ARGV[4]).format then
          return 'The node ' .. card.name .. ' is of a release that this one cannot work with'
        end
      end
      redis.call('SET', key('node', node), term, 'PX', ARGV[3])
      redis.call('HSET', key('cards'), node, ARGV[4])
      letGoOfAll(node)
      return roster()`,
  },

  /** Milliseconds, and a card. */
  renew: script(
    Roster,
    `
    redis.call('PEXPIRE', key('node', node), ARGV[3])
    redis.call('HSET', key('cards'), node, ARGV[4])
    return roster()`,
  ),

  /** A node that is known to have stopped, and what its terms began with. Its rooms can be claimed at once. */
  retire: script(
    z.null(),
    `
    local holder = redis.call('GET', key('node', ARGV[3]))
    if holder and holder:sub(1, #ARGV[4]) ~= ARGV[4] then return end
    redis.call('DEL', key('node', ARGV[3]))
    for _, code in ipairs(redis.call('SMEMBERS', key('rooms', ARGV[3]))) do
      redis.call('HSETNX', key('room', code), 'free', 'behind')
    end`,
  ),

  /** A node with no lease. Its unwritten results become this node's. Gives the codes of the rooms that it has left. */
  bury: script(
    Texts,
    `
    local dead = ARGV[3]
    if isAlive(dead) then return {} end
    letGoOfAll(dead)
    local results, codes = redis.call('HGETALL', key('results', dead)), redis.call('SMEMBERS', key('rooms', dead))
    for at = 1, #results, 2 do redis.call('HSET', key('results', node), results[at], results[at + 1]) end
    redis.call('DEL', key('results', dead))
    if #codes == 0 then
      redis.call('HDEL', key('cards'), dead)
      redis.call('HDEL', key('clocks'), dead)
    end
    return codes`,
  ),

  /** Results that the database now has. Gives the rest, if the first argument is `list`. */
  landed: script(
    Texts,
    `
    for at = 4, #ARGV do redis.call('HDEL', key('results', node), ARGV[at]) end
    return ARGV[3] == 'list' and redis.call('HVALS', key('results', node)) or {}`,
  ),

  /** A code; for a quick match also its setup, and the code that was gathering players for that. */
  open: script(
    z.enum(['opened', 'taken', 'overtaken']),
    `
    local code, setup = ARGV[3], ARGV[4]
    if redis.call('EXISTS', key('room', code)) == 1 then return 'taken' end
    if setup then
      if (redis.call('GET', key('quick', setup)) or '') ~= ARGV[5] then return 'overtaken' end
      redis.call('SET', key('quick', setup), code, 'EX', ${DAY})
    end
    own(code, 1)
    return 'opened'`,
  ),

  /** A setup, and a code to note for it if none is. Gives the code that is gathering players. */
  gathering: script(
    z.string().nullable(),
    `
    if ARGV[4] then redis.call('SET', key('quick', ARGV[3]), ARGV[4], 'NX', 'EX', ${DAY}) end
    return redis.call('GET', key('quick', ARGV[3]))`,
  ),

  /**
   * How, and the server time. Then for each room: its code, its epoch, a count, and that many names and values. A `copy`
   * or a `release` is taken only from the owner, at its epoch. An `offer` is whole, and is taken unless Redis knows of a
   * later epoch, or of a living owner at the same one. Gives the codes that were refused.
   */
  store: script(
    Texts,
    `
    local how, refused, at = ARGV[3], {}, 5
    redis.call('HSET', key('clocks'), node, ARGV[4])
    while at <= #ARGV do
      local code, epoch, last = ARGV[at], tonumber(ARGV[at + 1]), at + 2 + 2 * tonumber(ARGV[at + 2])
      local room = key('room', code)
      local owner, known, free, closed = unpack(redis.call('HMGET', room, 'node', 'epoch', 'free', 'closed'))
      known = tonumber(known or -1)
      local isTaken = owner == node and epoch == known and not free
      if how == 'offer' then
        isTaken = epoch > known or (epoch == known and not closed and (owner == node or not isAlive(owner)))
        if isTaken then
          redis.call('DEL', room)
          own(code, epoch, owner)
        end
      end
      if isTaken then
        local isClosed = false
        for name = at + 3, last, 2 do
          local entry, value = ARGV[name], ARGV[name + 1]
          if entry:sub(1, 7) == 'result:' then redis.call('HSET', key('results', node), entry, value)
          elseif value ~= '' then redis.call('HSET', room, entry, value)
          elseif entry == 'room:' .. code then isClosed = true
          else redis.call('HDEL', room, entry) end
        end
        if isClosed then close(code, epoch)
        elseif how == 'release' then redis.call('HSET', room, 'free', 'exact', 'time', ARGV[4]) end
      else
        refused[#refused + 1] = code
      end
      at = last + 1
    end
    return refused`,
  ),

  /** The codes that this node has, or may be claiming. Any other that Redis takes for its own has closed. */
  prune: script(
    z.null(),
    `
    local kept = {}
    for at = 3, #ARGV do kept[ARGV[at]] = true end
    for _, code in ipairs(redis.call('SMEMBERS', key('rooms', node))) do
      local epoch, free = unpack(redis.call('HMGET', key('room', code), 'epoch', 'free'))
      if not kept[code] and not free then close(code, tonumber(epoch or 0)) end
    end`,
  ),

  /**
   * A code, and which rooms this node may claim: `none`, those that were set `free`, or `any` with no living owner.
   * A claim raises the epoch, and gives the room's fields, with the `time` that its entries go by.
   */
  locate: script(
    z.union([z.null(), z.number(), z.literal('ownerless'), Texts]),
    `
    local code, may = ARGV[3], ARGV[4]
    local room = key('room', code)
    local owner, epoch, free = unpack(redis.call('HMGET', room, 'node', 'epoch', 'free'))
    if not owner then return end
    if owner ~= node and not free and isAlive(owner) then return tonumber(owner) end
    if may == 'none' or (may == 'free' and not free and owner ~= node) then return 'ownerless' end
    redis.call('HSETNX', room, 'time', redis.call('HGET', key('clocks'), owner) or 0)
    own(code, math.max(tonumber(epoch), 1) + 1, owner)
    local fields = redis.call('HGETALL', room)
    fields[#fields + 1] = 'free'
    fields[#fields + 1] = free or 'behind'
    return fields`,
  ),

  /** `good` or `void`, a code, and then hashes of rejoin keys and of their names. What is left behind expires. */
  index: script(
    z.null(),
    `
    for at = 5, #ARGV, 2 do
      local rejoin, places = key('key', ARGV[at]), key('places', ARGV[at + 1])
      if ARGV[3] == 'good' then
        redis.call('SET', rejoin, ARGV[4], 'EX', ${30 * DAY})
        redis.call('SADD', places, ARGV[4])
        redis.call('EXPIRE', places, ${30 * DAY})
      else
        redis.call('DEL', rejoin)
        redis.call('SREM', places, ARGV[4])
      end
    end`,
  ),

  /** The code that a rejoin key is for. */
  keyed: script(
    z.string().nullable(),
    `
    return redis.call('GET', key('key', ARGV[3]))`,
  ),

  /** The codes in which a name has a key. */
  places: script(
    Texts,
    `
    return redis.call('SMEMBERS', key('places', ARGV[3]))`,
  ),

  /** `take`, `if free` or `look`, and then names or tokens. Gives, for each, the other living node that had it, or 0. */
  hold: script(
    z.array(z.number()),
    `
    local others = {}
    for at = 4, #ARGV do
      local holder = redis.call('GET', key(ARGV[at]))
      local other = holder ~= node and isAlive(holder) and tonumber(holder) or 0
      if ARGV[3] == 'take' or (ARGV[3] == 'if free' and other == 0) then
        redis.call('SET', key(ARGV[at]), node)
        redis.call('SADD', key('held', node), ARGV[at])
      end
      others[#others + 1] = other
    end
    return others`,
  ),

  letGo: script(
    z.null(),
    `
    if redis.call('GET', key(ARGV[3])) == node then redis.call('DEL', key(ARGV[3])) end
    redis.call('SREM', key('held', node), ARGV[3])`,
  ),

  /** A bucket, the milliseconds to add to the time until it is full, and the most that may be. */
  spend: script(
    z.number(),
    `
    local bucket = key('bucket', ARGV[3])
    local fullIn = math.max(0, redis.call('PTTL', bucket)) + tonumber(ARGV[4])
    if fullIn > tonumber(ARGV[5]) then return 0 end
    if fullIn > 0 then redis.call('SET', bucket, 1, 'PX', fullIn) else redis.call('DEL', bucket) end
    return 1`,
  ),
};

export type Script = keyof typeof SCRIPTS;
export type Reply<Name extends Script> = z.infer<(typeof SCRIPTS)[Name]['reply']>;
