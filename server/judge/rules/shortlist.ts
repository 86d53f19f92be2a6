/**
 * Finds the few forms on a board that a guess might match, so that a plain miss aligns with none.
 * It only saves time: it must list every form that `align` would link to the guess, and may list others.
 */
import type { Meaning } from '../lexicon/meaning.ts';
import type { Phrase } from '../text/phrase.ts';
import type { Term } from '../text/term.ts';
import { couldBeMisspelling, mayBeMisspelt } from './spelling.ts';

/** Flat arrays, so that a miss is settled without visiting any form: with many boards in play, each visit is a cache miss. */
export interface Index {
  /** Sorted. Each is a mark above the number of the form that has it. */
  postings: Int32Array;
  /** The same, for what each whole form is a kind of. */
  kinds: Int32Array;
  /** For each run of words, its letters; and its length above the number of its form. */
  letters: Int32Array;
  lengths: Int32Array;
  /** The first letter of each form. */
  initials: string;
}

/** Forms past the 256th share their numbers with earlier ones, which only makes the list longer. */
const FORM_BITS = 8;
const FORM_MASK = 2 ** FORM_BITS - 1;
const MARK_MASK = 2 ** (32 - FORM_BITS) - 1;

const above = (mark: number, form: number): number => (mark << FORM_BITS) | (form & FORM_MASK);

export function indexForms(forms: readonly { key: Phrase }[]): Index {
  const postings: number[] = [];
  const kinds: number[] = [];
  const letters: number[] = [];
  const lengths: number[] = [];
  let initials = '';
  for (const [form, { key }] of forms.entries()) {
    const post = (mark: number): number => postings.push(above(mark, form));
    for (const { term } of key.spans) {
      eachMark(term, post);
      if (term.entry !== undefined) post(~term.entry);
      term.meaning?.named.forEach(post);
      letters.push(term.letters);
      lengths.push(above(term.text.length, form));
    }
    for (const sense of key.whole.meaning?.broader ?? []) kinds.push(above(sense, form));
    initials += key.whole.text[0] ?? ' ';
  }
  return {
    postings: new Int32Array(postings).sort(),
    kinds: new Int32Array(kinds).sort(),
    letters: new Int32Array(letters),
    lengths: new Int32Array(lengths),
    initials,
  };
}

/** The marks by which either side may find the other. */
function eachMark({ base, text, meaning, sound }: Term, visit: (mark: number) => unknown): void {
  visit(hash(base));
  if (text !== base) visit(hash(text));
  if (sound !== undefined) visit(sound);
  if (!meaning) return;
  for (const sense of meaning.usual) visit(sense);
  for (const sense of meaning.kindred) visit(sense);
}

/** What a guess looks for in any board's index. */
export function marksOf(guess: Phrase): readonly number[] {
  const marks: number[] = [];
  const look = (mark: number): number => marks.push(mark & MARK_MASK);
  for (const { term } of guess.spans) {
    eachMark(term, look);
    if (!term.meaning) continue;
    if (term.meaning.isName) for (const sense of term.meaning.named) look(sense);
    for (const sense of term.meaning.broader) look(sense);
    for (const entry of term.meaning.relatives) look(~entry);
  }
  // They are kept, and a copy has no spare room.
  return marks.slice();
}

/** One for all calls, since making it costs as much as a miss. */
const isListed = new Uint8Array(2 ** FORM_BITS);

export function shortlist<Form>(forms: readonly Form[], index: Index, guess: Phrase, marks = marksOf(guess)): Form[] {
  const { postings, letters, lengths } = index;
  isListed.fill(0);
  for (const mark of marks) {
    for (let at = firstWith(postings, mark); isMarked(postings, at, mark); at++)
      isListed[(postings[at] ?? 0) & FORM_MASK] = 1;
  }
  for (const word of guess.words) {
    if (!couldBeMisspelling(word)) continue;
    for (let run = 0; run < lengths.length; run++) {
      const length = lengths[run] ?? 0;
      if (mayBeMisspelt(word, length >> FORM_BITS, letters[run] ?? 0)) isListed[length & FORM_MASK] = 1;
    }
  }
  return forms.filter((_, form) => isListed[form & FORM_MASK]);
}

export function startingLike<Form>(forms: readonly Form[], { initials }: Index, { text }: Term): Form[] {
  return forms.filter((_, form) => initials[form] === text[0]);
}

export function hasKindOf({ kinds }: Index, broad: Meaning): boolean {
  return broad.usual.some((sense) => isMarked(kinds, firstWith(kinds, sense), sense));
}

function isMarked(postings: Int32Array, at: number, mark: number): boolean {
  return at < postings.length && ((postings[at] ?? 0) & ~FORM_MASK) === mark << FORM_BITS;
}

function firstWith(postings: Int32Array, mark: number): number {
  const first = mark << FORM_BITS;
  let low = 0;
  for (let high = postings.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((postings[middle] ?? 0) < first) low = middle + 1;
    else high = middle;
  }
  return low;
}

function hash(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return sum;
}
