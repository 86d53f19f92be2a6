#!/usr/bin/env node
/** The `buzzline` command. Each subcommand's code is loaded only when it is run. */
import { Command, type Option } from 'commander';
import { Refusal } from '../../protocol/refusal.ts';
import { cleanText } from '../../protocol/text.ts';
import {
  banFlags,
  databaseFlags,
  exportFlags,
  flag,
  importFlags,
  linkFlags,
  serveFlags,
  stateFlags,
  surveyFlags,
} from './flags.ts';

const program = new Command('buzzline')
  .description('A game-show server for telnet and the browser.')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (problem, write) => write(`${inOneSentence(problem)}\n`) });

function command(usage: string, description: string, flags: Option[] = []): Command {
  const added = program.command(usage).description(description);
  for (const each of flags) added.addOption(each);
  return added;
}

command('serve', 'run the server', serveFlags()).action(async (flags) => {
  await (await import('../app/serve.ts')).serve(flags);
});
command('import <file...>', 'add questions from files', importFlags()).action(async (files, flags) =>
  (await import('./commands/import.ts')).importFiles(files, flags),
);
command('export <pack>', 'print a pack', exportFlags()).action(async (pack, flags) =>
  (await import('./commands/export.ts')).exportPack(pack, flags),
);
command('surveys', "make a Feud pack from what this server's players answered", surveyFlags()).action(async (flags) => {
  await (await import('./commands/surveys.ts')).surveys(flags);
});
command('judge', 'judge guesses: JSON Lines in, JSON Lines out').action(async () =>
  (await import('./commands/judge.ts')).judge(),
);

const json = flag('--json', 'print JSON');
const packs = command('packs', 'list the packs', [...databaseFlags(), json]).action(async (flags) =>
  (await import('./commands/packs.ts')).listPacks(flags),
);
packs
  .command('remove <pack>')
  .description('remove an imported pack')
  .action(async (pack) => (await import('./commands/packs.ts')).removePack(pack, packs.opts()));
packs
  .command('undo <pack>')
  .description('bring back the pack that an import replaced')
  .action(async (pack) => (await import('./commands/packs.ts')).undoImport(pack, packs.opts()));
command('results [code]', "list recent matches, or one room's answers", [
  ...databaseFlags(),
  flag('--format <format>', 'for a program or a spreadsheet').choices(['json', 'csv']),
  flag('--by <view>', 'a row for each answer, or a summary').choices(['answer', 'player', 'question']),
  flag('--all', 'also earlier rooms that had the same code'),
]).action(async (code, flags) => (await import('./commands/results.ts')).results(code, flags));
const disputes = command('disputes', 'list appealed and often rejected guesses', [
  ...databaseFlags(),
  flag('--all', 'every guess, also those that were accepted'),
  json,
]).action(async (flags) => (await import('./commands/disputes.ts')).listDisputes(flags));
disputes
  .command('accept <code> [answer]')
  .description("accept a guess from now on; for a survey, give its answer's number")
  .action(async (code, answer) => (await import('./commands/disputes.ts')).accept(code, answer, disputes.opts()));
disputes
  .command('undo <code>')
  .description('stop accepting a guess')
  .action(async (code) => (await import('./commands/disputes.ts')).undo(code, disputes.opts()));
const authors = command('authors', 'list who may write packs in the browser', [
  ...databaseFlags(),
  ...linkFlags(),
  json,
]).action(async (flags) => (await import('./commands/authors.ts')).listAuthors(flags));
authors
  .command('invite <name...>')
  .description("print an author's secret link, in place of any earlier one")
  .action(async (words) => (await import('./commands/authors.ts')).inviteAuthor(words, authors.opts()));
authors
  .command('packs <name...>')
  .description("list an author's packs")
  .action(async (words) => (await import('./commands/authors.ts')).listAuthorsPacks(words, authors.opts()));
authors
  .command('remove <name...>')
  .description("withdraw an author's link")
  .addOption(flag('--with-packs', 'also delete their packs and pictures'))
  .action(async (words, _flags, remove) =>
    (await import('./commands/authors.ts')).removeAuthor(words, remove.optsWithGlobals()),
  );
command('backup <file>', 'copy the database to a file, also while it is in use', databaseFlags()).action(
  async (file, flags) => (await import('./commands/backup.ts')).backup(file, flags),
);
command('restore <file>', 'replace all that the database holds with a backup', databaseFlags()).action(
  async (file, flags) => (await import('./commands/restore.ts')).restore(file, flags),
);

command('status', 'show how the running server is doing', [...stateFlags(), json]).action(async (flags) =>
  (await import('./commands/status.ts')).status(flags),
);
command('reload', 'hand over to a new process, with no player dropped', stateFlags()).action(async (flags) =>
  (await import('./commands/reload.ts')).reload(flags),
);
command('drain', "move this node's rooms to the others", [
  ...stateFlags(),
  flag('--undo', 'take rooms and players again'),
]).action(async (flags) => (await import('./commands/drain.ts')).drain(flags));
command('rehearse', 'try this build: play every game on a scratch server').action(async () =>
  (await import('./commands/rehearse.ts')).rehearse(),
);
command('announce <words...>', 'tell everyone who is connected', stateFlags()).action(async (words, flags) =>
  (await import('./commands/announce.ts')).announce(words, flags),
);
command('ban [name-or-address...]', 'disconnect someone, and keep them out', banFlags()).action(async (words, flags) =>
  (await import('./commands/ban.ts')).ban(words, flags),
);
command('unban <name-or-address...>', 'lift a ban', databaseFlags()).action(async (words, flags) =>
  (await import('./commands/ban.ts')).unban(words, flags),
);
command('reports', 'list what players have reported', [...databaseFlags(), json]).action(async (flags) =>
  (await import('./commands/reports.ts')).listReports(flags),
);
command('forget <name...>', 'remove a person from all that is stored', databaseFlags()).action(async (words, flags) =>
  (await import('./commands/forget.ts')).forget(words, flags),
);
command('password <name...>', 'reset a forgotten password', [
  ...databaseFlags(),
  flag('--reset', 'take the password off'),
]).action(async (words, flags) => (await import('./commands/password.ts')).resetPassword(words, flags));

/** Commander's complaints, with the fix named, and without the password of any address that they quote. */
function inOneSentence(problem: string): string {
  const sentence = cleanText(problem)
    .replace(/(\w+:\/\/[^:/]*:).*@/, '$1***@')
    .replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
    .replace(/ is invalid\. (.)/, (_, first: string) => ` is invalid: ${first.toLowerCase()}`)
    .replace(/\.$/, '');
  return sentence.includes(' is invalid: ') ? `${sentence}.` : `${sentence}: add --help to see what is allowed.`;
}

// `buzzline export big | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(error.message);
  process.exit(1);
}
