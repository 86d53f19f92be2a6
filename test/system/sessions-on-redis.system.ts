// The tests of sessions and rooms once more, with every room on another node of a real cluster.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import t from 'tap';
import { needsRedis } from '../cluster/redis.ts';
import { plainEnv } from '../server/buzzline.ts';

t.test('sessions and rooms pass their tests on Redis', needsRedis(), async (t) => {
  const files = ['test/server/rooms', 'test/server/session']
    .flatMap((folder) => readdirSync(folder).map((file) => `${folder}/${file}`))
    .filter((file) => file.endsWith('.test.ts') && readFileSync(file, 'utf8').includes('house.ts'));
  const env = { ...plainEnv(), BUZZLINE_TEST_TRANSPORT: 'redis', BUZZLINE_TEST_REDIS: process.env.BUZZLINE_TEST_REDIS };
  const { status, stdout } = spawnSync(process.execPath, ['--import=tsx', 'test/run.ts', ...files], {
    env,
    encoding: 'utf8',
  });
  t.equal(status, 0, `${files.length} files, ${/pass \d+/.exec(stdout)}`, { output: stdout.split('failing tests')[1] });
});
