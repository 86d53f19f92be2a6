/** How long a player in another room waits while one room or command is at its heaviest. */
import { chat } from './chat.ts';
import { chess } from './chess.ts';
import { hangman } from './hangman.ts';
import { passwords } from './passwords.ts';
import { results } from './results.ts';
import { top } from './top.ts';
import { type Finding, trial } from './trial.ts';

const LOADS = { top, chat, hangman, results, passwords, chess };
type LoadName = keyof typeof LOADS;
export const LOAD_NAMES = Object.keys(LOADS) as LoadName[];
const TARGET_MS = 100;

/** Each load has a server of its own. */
export async function bystander(names: LoadName[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const name of names) {
    console.error(`bystander: ${name}`);
    findings.push(await trial(LOADS[name]));
  }
  return findings;
}

function isMet({ worstMs, served }: Finding): boolean {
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
