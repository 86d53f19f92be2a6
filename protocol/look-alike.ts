/** Whether one name could pass for another, by Unicode's table of confusable characters (UTS 39). */
// Only the library's table: its function compiles it into a pattern that takes megabytes.
import table from 'unhomoglyph/data.json' with { type: 'json' };
import { fold } from './text.ts';

const SHAPES: Record<string, string> = table;
const IGNORABLE = /\p{Default_Ignorable_Code_Point}/gu;
/** The table gives this for every upright stroke: I, l, 1 and their like in other scripts. */
const STROKE = 'l';

/**
 * `skeleton`, and a second key if the name's case matters to its looks. Two names look alike if they share any.
 *
 * One key cannot do it. "AIice" looks like "Alice" and is "Aiice" in another case, so i and l would be one letter, and
 * Elia would be Ella. The keys change with Unicode's table: work them out when needed, and do not store them.
 */
export function skeletons(name: string): string[] {
  return [...new Set([skeleton(name), asWritten(name)])];
}

/** The same for every case and accent. It is the capitals that look alike across alphabets: В and B, not в and b. */
export function skeleton(name: string): string {
  const capitals = visible(fold(name)).toUpperCase().normalize('NFD');
  return settled(
    capitals.replace(/\p{L}/gu, (letter) => {
      const shape = shapesOf(letter);
      return shape === STROKE ? 'I' : shape;
    }),
  );
}

/** A stroke passes for a capital I at the start of a word and for an l inside it, so "lan" is like Ian, and Lan is not. */
function asWritten(name: string): string {
  return settled(shapesOf(visible(name).normalize('NFD')).replace(/(?<![\p{L}\p{M}])l/gu, 'I'));
}

function shapesOf(text: string): string {
  let shapes = '';
  for (const character of text) shapes += SHAPES[character] ?? character;
  return shapes;
}

function visible(name: string): string {
  return name.replace(IGNORABLE, '').replace(/\s+/g, ' ').trim();
}

/** Folding makes new confusables: M becomes m, which is like rn. */
function settled(shapes: string): string {
  return fold(shapesOf(fold(shapes)));
}

/** Two names in plain ASCII never do, so Marnie and Mamie can play together. */
export function couldPassFor(name: string, other: string): boolean {
  return /[^ -~]/.test(name + other) && skeleton(name) === skeleton(other);
}
