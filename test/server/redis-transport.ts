// Two nodes on a real Redis. The sessions are on the front one, which is draining, so every room is on the back one.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { parseRedisAddress } from '../../server/cluster/address.ts';
import { Channel } from '../../server/cluster/channel.ts';
import { ClusterNode } from '../../server/cluster/node.ts';
import { RedisLink } from '../../server/cluster/redis.ts';
import { RedisServer } from '../cluster/redis.ts';

let shared;
let databases = 0;
const traffic = { commands: new Set(), hasSpent: false, unread: new Map(), gathering: new Set() };

function watch(prototype, method, around) {
  const real = prototype[method];
  prototype[method] = function (...given) {
    return around(this, () => real.apply(this, given), ...given);
  };
}

function counted(command) {
  const reply = command();
  const over = reply.catch(() => {}).then(() => traffic.commands.delete(over));
  traffic.commands.add(over);
  return reply;
}

const countUnread = (node, more) => traffic.unread.set(node, (traffic.unread.get(node) ?? 0) + more);

/** Only to know when nothing is on its way. */
function watchTraffic() {
  watch(RedisLink.prototype, 'run', (_, run, script) => {
    traffic.hasSpent ||= script === 'spend';
    return counted(run);
  });
  watch(RedisLink.prototype, 'publish', (_, publish, node) => countUnread(node, 1) && counted(publish));
  watch(RedisLink.prototype, 'listen', (link, listen, node) => {
    const { onMessage, isWatched } = link;
    if (!isWatched) traffic.unread.set(node, 0);
    if (!isWatched)
      Object.assign(link, { isWatched: true, onMessage: (message) => countUnread(node, -1) && onMessage(message) });
    return listen();
  });
  for (const method of ['post', 'deliver'])
    watch(Channel.prototype, method, (channel, post) => traffic.gathering.add(channel) && post());
  watch(Channel.prototype, 'flush', (channel, flush) => {
    traffic.gathering.delete(channel);
    flush();
  });
}

export class RedisTransport {
  #nodes = [];

  /** Each pair has a database of its own, on the one server that a test file starts. */
  static async between(front, back) {
    if (!shared) watchTraffic();
    shared ??= RedisServer.start(['databases 1000']);
    const transport = Object.assign(new RedisTransport(), { database: databases++ });
    const address = parseRedisAddress(`${(await shared).url}/${transport.database}`);
    for (const [name, core] of Object.entries({ back, front })) {
      core.join(await ClusterNode.connect(core, { address, name, commit: 'test', succeeding: false }));
      transport.#nodes.push(core.cluster);
    }
    return transport;
  }

  get inFlight() {
    const isUnread = (node) => traffic.unread.get(node.status().node) > 0;
    return traffic.commands.size > 0 || traffic.gathering.size > 0 || this.#nodes.some(isUnread);
  }

  async start() {
    for (const node of this.#nodes) await node.start();
    await this.#nodes[1].drain(true);
  }

  /** Batches are not left to gather, which would only make the tests slow. */
  async settled() {
    while (this.inFlight) {
      for (const channel of traffic.gathering) channel.flush();
      await Promise.race([...traffic.commands, sleep(1)]);
      await nextTurn();
    }
    await this.#nodes[0]?.custody.settled();
  }

  /** Redis's own clock drains the shared buckets, so they are aged along with the fake one. */
  async advance(ms) {
    if (!traffic.hasSpent) return;
    const client = await (await shared).connect();
    await client.select(this.database);
    for (const key of await client.keys('buzzline:bucket:*')) await client.pexpire(key, (await client.pttl(key)) - ms);
    client.disconnect();
  }

  async stop() {
    await Promise.all(this.#nodes.splice(0).map((node) => node.leave()));
    traffic.gathering.clear();
  }
}
