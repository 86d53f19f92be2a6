// Builds dist/. Types are stripped here and checked by `npm run typecheck`, so a build takes seconds.
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { buildLexicon } from './lexicon.js';
import { buildPage } from './page.js';

/**
 * Each of these keeps its path in dist/. The rest is merged into dist/parts/, since loading hundreds of files would be
 * a fifth of a start. Nothing is minified, and a comment there names each source file, for following a stack trace.
 */
const ENTRY_POINTS = [
  'server/cli/main.ts',
  // Run in processes and threads of their own.
  ...['worker-process', 'watchdog', 'file-jobs', 'pack-jobs'].map((name) => `server/authoring/${name}.ts`),
  'server/net/edge/process/main.ts',
  'server/match/thinker-thread.ts',
  'server/games/chess/thinker.ts',
  'db/engines/sqlite-thread.ts',
  // Loaded by the build, the benchmarks and the system tests.
  'server/judge/rules/borrowing.ts',
  'server/judge/judge.ts',
  'server/session/session.ts',
  'server/rooms/room.ts',
  'db/database.ts',
  'protocol/questions/pack.ts',
];
const FOR_NODE = { bundle: true, format: 'esm', platform: 'node', target: 'node20.19' };

/** These come as hundreds of modules. Made into one each, they load in a fraction of the time and memory. */
const MERGED_PACKAGES = ['kysely', 'zod'];

const useMergedPackages = {
  name: 'use-merged-packages',
  setup(compiler) {
    const filter = new RegExp(`^(?:${MERGED_PACKAGES.join('|')})$`);
    compiler.onResolve({ filter }, ({ path: name }) => ({ external: true, path: `#dist/packages/${name}.js` }));
  },
};

process.chdir(path.join(import.meta.dirname, '..'));
rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: ENTRY_POINTS,
  outbase: '.',
  outdir: 'dist',
  splitting: true,
  chunkNames: 'parts/[name]-[hash]',
  packages: 'external',
  plugins: [useMergedPackages],
  ...FOR_NODE,
});
for (const name of MERGED_PACKAGES) {
  const banner = { js: `/*\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}*/` };
  await build({
    entryPoints: [name],
    outfile: `dist/packages/${name}.js`,
    banner,
    minifyWhitespace: true,
    ...FOR_NODE,
  });
}
chmodSync('dist/server/cli/main.js', 0o755);

await buildPage();
await buildLexicon();

// Written last: scripts/ready.js takes its absence for a build that did not finish.
writeFileSync('dist/built', '');
