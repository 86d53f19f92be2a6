import { readFileSync } from 'node:fs';
import t from 'tap';

const read = (file) => readFileSync(new URL(import.meta.resolve(`#root/${file}`)), 'utf8');
const flagsIn = (command) => command.match(/--[\w=-]+/g);

t.test('npm start, the systemd units and the image give Node the same heap', async (t) => {
  const flags = flagsIn(JSON.parse(read('package.json')).scripts.start);
  t.match(flags.join(' '), /--max-semi-space-size=\d+/);
  for (const unit of ['buzzline', 'buzzline@'])
    t.strictSame(flagsIn(/^ExecStart=.*/m.exec(read(`systemd/${unit}.service`))[0]), flags);
  t.strictSame(flagsIn(/^ENTRYPOINT .*/m.exec(read('Dockerfile'))[0]), flags);
});
