import { readFileSync } from 'node:fs';
import t from 'tap';

const read = (file) => readFileSync(new URL(import.meta.resolve(`#root/${file}`)), 'utf8');
const flagsIn = (command) => command.match(/--[\w=-]+/g);

t.test('npm start, the systemd unit and the image give Node the same heap', async (t) => {
  const flags = flagsIn(JSON.parse(read('package.json')).scripts.start);
  t.match(flags.join(' '), /--max-semi-space-size=\d+/);
  t.strictSame(flagsIn(/^ExecStart=.*/m.exec(read('systemd/buzzline.service'))[0]), flags);
  t.strictSame(flagsIn(/^ENTRYPOINT .*/m.exec(read('Dockerfile'))[0]), flags);
});
