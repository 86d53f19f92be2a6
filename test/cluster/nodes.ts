// A cluster of real servers on one MariaDB and one Redis, each node with a cable of its own to Redis.
import { Readable } from 'node:stream';
import { withDatabase } from '../../db/database.ts';
import { newestMatches, readMatches } from '../../db/stores/matches.ts';
import { needsMysql, sharedServer } from '../db/engines.ts';
import { Buzzline, eventually, freePort, oddPack } from '../server/buzzline.ts';
import { Cable, needsRedis, RedisServer } from './redis.ts';

export const FEUD = 'feud pack=odd rounds=1 seconds=600 pace=fast';

export const needsCluster = () => ({ ...needsMysql(), ...needsRedis() });

export class Cluster {
  nodes = [];

  /** With a `url` in `env.BUZZLINE_REDIS`, no Redis is started and there are no cables. */
  static async start(t, size, env = {}) {
    const cluster = Object.assign(new Cluster(), { t, env, database: await (await sharedServer()).newDatabase() });
    if (!env.BUZZLINE_REDIS) {
      cluster.redis = await RedisServer.start();
      t.teardown(() => cluster.redis.stop());
    }
    for (let count = 0; count < size; count++) cluster.nodes.push(await cluster.install());
    cluster.nodes[0].addPack(oddPack(30));
    await Promise.all(cluster.nodes.map((node) => node.serve()));
    await cluster.whole();
    return cluster;
  }

  async install() {
    const [webPort, cable] = [await freePort(), this.redis && (await Cable.to(this.t, this.redis))];
    const env = { BUZZLINE_DATABASE: this.database, BUZZLINE_REDIS: cable?.url, BUZZLINE_WEB_PORT: webPort };
    const node = await Buzzline.install(this.t, { ...env, BUZZLINE_METRICS_PORT: await freePort(), ...this.env });
    return Object.assign(node, { webPort, cable });
  }

  /** Until each of these nodes is in touch, and sees them all and no other. */
  whole(nodes = this.nodes) {
    return eventually('the nodes to find each other', async () => {
      const seen = await Promise.all(nodes.map((node) => node.status()));
      return seen.every(({ cluster }) => cluster.problem === null && cluster.nodes.length === nodes.length);
    });
  }

  /** Seats players, each given as `[node, name]`, in a room on the first one's node. */
  async room(game, [home, owner], ...guests) {
    const players = await home.room(game, owner);
    for (const [node, name] of guests) {
      const player = Object.assign(await node.player(name), { code: players[0].code });
      player.type(`/join ${player.code}`);
      [, player.key] = await player.see(/Rejoin key: (\S+)\s/);
      players.push(player);
    }
    return players;
  }

  async match(...players) {
    const seated = await this.room(FEUD, ...players);
    seated[0].type('/start');
    for (const player of seated) await player.see('Guess 1');
    return seated;
  }

  /** Until the room's copy in Redis has these words. */
  copied(code, words) {
    return eventually('a copy in Redis', async () =>
      (await this.redis.command('hvals', `buzzline:room:${code}`)).join().includes(words),
    );
  }

  /** Oldest first, once these nodes have written all that they hold. */
  async results(nodes = this.nodes) {
    for (const node of nodes)
      await eventually('the queue to empty', async () => (await node.status()).database.queued === 0);
    const place = { stateDir: this.nodes[0].stateDir, database: this.database };
    return withDatabase(place, async ({ connection }) =>
      Readable.from(readMatches(connection, (await newestMatches(connection, 100_000)).reverse())).toArray(),
    );
  }

  errors() {
    return this.nodes.flatMap((node) => node.output.match(/^\{"level":[56]0.*|^\w*Error.*/gm) ?? []);
  }
}

export const scoresIn = ({ players }) => players.map(({ name, score }) => `${name} ${score}`).join(', ');
