/**
 * `npm test`, or `npm test -- FILE...`: compiles the test files once, then gives each a plain Node process.
 * Under `tap` or `tsx`, each process would spend a second on module loaders, which is more than most spend on tests.
 */
import { execFileSync, spawn } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { build, type Plugin, transform } from 'esbuild';
import { BIN, plainEnv } from './server/buzzline.ts';

const TIMEOUT_SECONDS = 180;
/** These run twice: sessions and rooms meet by direct calls, and then by JSON that is delayed. A transport that is named runs alone. */
const ACROSS_THE_BOUNDARY = /\/server\/(?:rooms|session)\/(?!names)/;
/** Node lists every assertion. Of those that pass, only the outermost tests are shown. */
const DETAIL = /^(?: +✔| *▶) /;

/** Compiled code finds the files beside its source, as it does under tsx. */
const keepLocations: Plugin = {
  name: 'keep-locations',
  setup(compiler) {
    compiler.onLoad({ filter: /\.ts$/ }, async ({ path: file }) => {
      const define = {
        'import.meta.url': JSON.stringify(pathToFileURL(file)),
        'import.meta.filename': JSON.stringify(file),
        'import.meta.dirname': JSON.stringify(path.dirname(file)),
      };
      const options = { loader: 'ts', sourcemap: 'inline', sourcefile: path.basename(file), define } as const;
      return { contents: (await transform(readFileSync(file), options)).code };
    });
  },
};

const named = process.argv.slice(2);
const all = readdirSync('test', { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.test.ts'));

const { metafile } = await build({
  entryPoints:
    named.length > 0 ? named.map((file) => path.resolve(file)) : all.map((file) => path.resolve('test', file)),
  outbase: '.',
  outdir: '.tap/compiled',
  bundle: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: `node${process.versions.node}`,
  sourcemap: true,
  sourcesContent: false,
  metafile: true,
  plugins: [keepLocations],
});

const files = Object.keys(metafile.outputs).filter((file) => file.endsWith('.js'));
for (const file of files.filter((each) => ACROSS_THE_BOUNDARY.test(each) && !process.env.BUZZLINE_TEST_TRANSPORT)) {
  const again = file.replace(/\.js$/, '.delayed.js');
  writeFileSync(again, `process.env.BUZZLINE_TEST_TRANSPORT = 'delayed';\nawait import('./${path.basename(file)}');\n`);
  files.push(again);
}

// Loading the bundled packs takes longer than most tests, so each installation starts with a copy of this database.
const seeded = path.resolve('.tap/seeded');
rmSync(seeded, { recursive: true, force: true });
execFileSync(process.execPath, [BIN, 'packs', '--state-dir', seeded], { env: plainEnv() });

const runner = spawn(
  process.execPath,
  [
    '--enable-source-maps',
    '--test',
    '--test-reporter=spec',
    `--test-timeout=${TIMEOUT_SECONDS * 1000}`,
    // Many tests wait on a server, so one more than the cores keeps them busy.
    `--test-concurrency=${availableParallelism() + 1}`,
    ...files,
  ],
  {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...process.env, TAP_TIMEOUT: String(TIMEOUT_SECONDS), BUZZLINE_TEST_SEEDED: seeded },
  },
);
runner.on('exit', (status) => {
  process.exitCode = status ?? 1;
});
for await (const line of createInterface(runner.stdout)) if (!DETAIL.test(line)) console.log(line);
