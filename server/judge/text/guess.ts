/** What a player typed, with and without the words that lead up to the answer. */
import { fold } from '../../../protocol/text.ts';
import { remembered } from './remembered.ts';
import { tokenise } from './tokens.ts';
import { valueIn } from './value.ts';

const HESITATION = 'u+[mh]+|e+r+m*|h+m+|o+h+|a+h+|ok|okay|well|so|,';
const QUESTION = "(?:who|what|where|when|which)(?:'?s|'?re| is| are| was| were| am| r)";
const SUPPOSITION =
  `i (?:think|guess|believe|say)|(?:i'?d|i'?ll|i would|i will) (?:say|guess|go with)|maybe|perhaps|probably
|(?:how|what) about|(?:is|was) it|(?:could|would) it be|(?:it|that) (?:is|was|must be|would be)|it'?s|that'?s
|(?:the|my) (?:final )?(?:answer|guess) is`.replaceAll('\n', '');

const OPENING = new RegExp(`^(?:(?:${HESITATION}|${SUPPOSITION}) )*(?:${QUESTION}(?: |$))?`, 'i');
const CLOSING = / (?:, )?(?:i think|i guess|i believe|maybe|perhaps|please|of course|final answer)$/i;
const AS_QUESTION = new RegExp(
  `^(?:(?:${HESITATION}|${SUPPOSITION}) )*(?:${QUESTION}|(?:is|was) it|(?:could|might) it be) \\S`,
);

/** "Um, what is the Nile, I think" is "the Nile". */
export function withoutPreamble(tokens: string[]): string[] {
  if (tokens.length < 2) return tokens;
  const line = tokens.join(' ');
  const answer = line.replace(OPENING, '').replace(CLOSING, '');
  if (answer.length === line.length) return tokens;
  return answer === '' ? [] : answer.split(' ');
}

/** The same for a line whose symbols and spelling matter. */
export function withoutOpening(line: string): string {
  const spaced = line
    .trim()
    .replaceAll('’', "'")
    .replace(/(?<=\p{L}),(?= )/gu, ' ,');
  const answer = spaced.replace(OPENING, '').replace(CLOSING, '');
  return answer === '' || answer === spaced ? line.trim() : answer.replace(/(?<=.)\?$/, '');
}

/** A line that is all preamble is kept whole. */
function answerIn(tokens: string[]): string[] {
  const answer = withoutPreamble(tokens);
  return answer.length > 0 ? answer : tokens;
}

export function isPhrasedAsQuestion(guess: string): boolean {
  return AS_QUESTION.test(tokenise(guess).join(' '));
}

/** The form by which a room knows the same guess again. It ignores case, accents, punctuation and "what is the", but no sign. */
export const plainForm = remembered((guess): string => {
  const value = valueIn(withoutOpening(guess));
  if (value?.kind === 'formula') return value.text;
  const words = answerIn(tokenise(guess))
    .join(' ')
    .replace(/ ?[,;]|(?<=\b[ai])\./g, '');
  return words.trim().replace(/^(?:a|an|the) /, '') || fold(guess).trim();
});

/** Without case or spacing, and with one kind of apostrophe, since a phone's keyboard chooses that. */
export function exactForm(guess: string): string {
  return guess
    .normalize()
    .toLowerCase()
    .replace(/(?<!\d) | (?!\d)/g, '')
    .replace(/[‘’]/g, "'");
}

/** "Nitrogen (N2)" in its two parts. Null if it has no brackets, or if they hedge or deny. */
export function glossIn(guess: string): { before: string; gloss: string } | null {
  const [, before, gloss = ''] = /^([^()]+) \(([^()]+)\)\.?$/.exec(guess) ?? [];
  return before === undefined || /\b(?:or|not?|maybe|perhaps)\b|\?/i.test(gloss) ? null : { before, gloss };
}

/** The items of "couch or sofa". A line with more than a few is no list of names for one thing. */
export function alternativesIn(guess: string): string[] {
  const items = guess.split(/ (?:or|and|&) |[,/]/i, 4).map((item) => item.trim());
  return items.length > 1 && items.length < 4 ? items : [];
}
