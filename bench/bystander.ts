/** `npm run bench:bystander`: how long a player in another room waits while one room or command is at its heaviest. */
import { realpathSync } from 'node:fs';
import { Command, Option } from 'commander';
import { chat } from './bystander/chat.ts';
import { chess } from './bystander/chess.ts';
import { hangman } from './bystander/hangman.ts';
import { passwords } from './bystander/passwords.ts';
import { results } from './bystander/results.ts';
import { top } from './bystander/top.ts';
import { type Finding, trial } from './bystander/trial.ts';

const LOADS = { top, chat, hangman, results, passwords, chess };
type LoadName = keyof typeof LOADS;
const NAMES = Object.keys(LOADS) as LoadName[];
const TARGET_MS = 100;

/** Each load has a server of its own. */
export async function bystander(names: LoadName[] = NAMES): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const name of names) {
    console.error(`bystander: ${name}`);
    findings.push(await trial(LOADS[name]));
  }
  return findings;
}

export function isMet({ worstMs, served }: Finding): boolean {
  return served && worstMs < TARGET_MS;
}

export function describeBystander(findings: Finding[]): string {
  const rows = findings.map((finding) => {
    const { load, medianMs, worstMs, outcome } = finding;
    const cells = [
      load,
      `${medianMs.toFixed(1)} ms`,
      `${worstMs.toFixed(0)} ms`,
      outcome,
      isMet(finding) ? 'yes' : 'no',
    ];
    return `| ${cells.join(' | ')} |`;
  });
  const header = `| Load | Median wait | Worst wait | The load itself | Served, and under ${TARGET_MS} ms |`;
  return [header, '| --- | --- | --- | --- | --- |', ...rows].join('\n');
}

if (realpathSync(process.argv[1] ?? '.') === import.meta.filename) {
  const { loads, json } = new Command('npm run bench:bystander --')
    .addOption(new Option('--loads <load...>', 'only these').choices(NAMES).default(NAMES))
    .option('--json', 'print JSON')
    .parse()
    .opts();
  process.on('SIGINT', () => process.exit(130));
  const findings = await bystander(loads);
  console.log(json ? JSON.stringify(findings, null, 2) : describeBystander(findings));
  process.exit(findings.every(isMet) ? 0 : 1);
}
