import { readFile } from 'node:fs/promises';
import t from 'tap';
import { hashPassword, passwordMatches } from '../../../server/session/passwords.ts';

t.test('a file is not read behind the passwords that are waiting to be checked', async (t) => {
  const hash = await hashPassword('open sesame');
  let checked = 0;
  const checks = Array.from({ length: 16 }, (_, index) =>
    passwordMatches(index % 2 ? 'open sesame' : 'shut', hash).finally(() => checked++),
  );
  await readFile(import.meta.filename);
  t.ok(checked < checks.length / 2);
  t.same(
    await Promise.all(checks),
    checks.map((_, index) => index % 2 === 1),
  );
});

t.test('a hash that cannot be checked gives up its turn', async (t) => {
  for (let tries = 0; tries < 5; tries++) await t.rejects(passwordMatches('any', 'scrypt$3$8$1$AA$AA'));
  t.ok(await passwordMatches('open sesame', await hashPassword('open sesame')));
});
