// Two nodes on a real Redis. The sessions are on the front one, which is draining, so every room is on the back one.
import { parseRedisAddress } from '../../server/cluster/address.ts';
import { Channel } from '../../server/cluster/channel.ts';
import { ClusterNode } from '../../server/cluster/node.ts';
import { RedisLink } from '../../server/cluster/redis.ts';
import { RedisServer } from '../cluster/redis.ts';

let shared;
let databases = 0;
const traffic = { commands: 0, unread: new Map(), gathering: new Set() };

function watch(prototype, method, around) {
  const real = prototype[method];
  prototype[method] = function (...given) {
    return around(this, () => real.apply(this, given), ...given);
  };
}

function counted(command) {
  traffic.commands++;
  return command().finally(() => setImmediate(() => traffic.commands--));
}

const countUnread = (node, more) => traffic.unread.set(node, (traffic.unread.get(node) ?? 0) + more);

/** Only to know when nothing is on its way. */
function watchTraffic() {
  watch(RedisLink.prototype, 'run', (_, run) => counted(run));
  watch(RedisLink.prototype, 'publish', (_, publish, node) => countUnread(node, 1) && counted(publish));
  watch(RedisLink.prototype, 'listen', (link, listen, node) => {
    const { onMessage, isWatched } = link;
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
    const address = parseRedisAddress(`${(await shared).url}/${databases++}`);
    const transport = new RedisTransport();
    for (const [name, core] of Object.entries({ back, front })) {
      core.join(await ClusterNode.connect(core, { address, name, commit: 'test', succeeding: false }));
      transport.#nodes.push(core.cluster);
    }
    return transport;
  }

  get inFlight() {
    const isUnread = (node) => traffic.unread.get(node.status().node) > 0;
    return traffic.commands > 0 || traffic.gathering.size > 0 || this.#nodes.some(isUnread);
  }

  async start() {
    for (const node of this.#nodes) await node.start();
    await this.#nodes[1].drain(true);
  }

  /** Until whatever a room has held back has been let go. */
  settled() {
    return this.#nodes[0]?.custody.settled();
  }

  async stop() {
    await Promise.all(this.#nodes.splice(0).map((node) => node.leave()));
    traffic.gathering.clear();
  }
}
