/** Prepares a clue, and rules on a guess by trying it against each form of the answer. */
import type { Clue } from '../../protocol/questions/questions.ts';
import type { ClueRuling, Verdict } from '../../protocol/questions/verdict.ts';
import { areAkin, isKindOf } from './lexicon/meaning.ts';
import { align, type Leeway } from './rules/alignment.ts';
import { type Form, prepareForm } from './rules/clue-form.ts';
import { anotherPerson, CLUE_RULES, swappedWord } from './rules/clue-rules.ts';
import { basesIn, compare, EXTRA_WORDS, reasonFor } from './rules/comparison.ts';
import { asksForForm, asksForNotation, holds, isSpeltAs, spelt } from './rules/forms.ts';
import { isAcronymOf, whereaboutsIn } from './rules/names.ts';
import { asksForPercent, ruleOnValue } from './rules/values.ts';
import { plainForm, withoutOpening, withoutPreamble } from './text/guess.ts';
import { datesInFigures, readKey, withoutLeadingZeros } from './text/key.ts';
import { standardise } from './text/notation.ts';
import { type Phrase, readPhrase } from './text/phrase.ts';
import { symbolCalled } from './text/symbols.ts';
import { tokenise } from './text/tokens.ts';
import { compact, readValue, type Value } from './text/value.ts';

export type JudgedClue = Pick<Clue, 'clue' | 'answer' | 'accept' | 'category' | 'choices' | 'marking'>;

export interface PreparedClue {
  exact: Set<string>;
  refused: string[];
  forms: Form[];
  given: Set<string>;
  /** The clue, as `spelt` and as `compact`, in which to look for a guess. */
  words: string;
  figures: string;
  asksForForm: boolean;
  asksForNotation: boolean;
}

/** A key's letter is its word only where the clue shows it: T is thymine too. */
const REPLIES = ['true t yes y yeah yep', 'false f no n nope'].map((words) => words.split(' '));

function repliesFor(answer: string, clue: string): string[] {
  const word = answer.toLowerCase().replace(/\.$/, '');
  const isReply =
    /^(?:true|false|yes|no)$/.test(word) || /\b(?:true|t|yes|y)(?: or | ?\/ ?)(?:false|f|no|n)\b/i.test(clue);
  return (isReply && REPLIES.find((words) => words.includes(word))) || [];
}

export function prepareClue({ clue, answer, accept = [], category = '' }: JudgedClue): PreparedClue {
  const given = basesIn(`${clue} ${category}`);
  const keys = [answer, ...accept].map(readKey);
  const texts = keys.flatMap(({ forms }) => forms);
  const forms = texts.map((text) => prepareForm(text, clue, given));
  const parts = texts.filter((_, at) => !forms[at]?.value).flatMap(mainPartOf);
  forms.push(...parts.map((text) => prepareForm(text, clue, given)));
  const otherNames = keys.flatMap(({ aside }) => (aside ? [prepareForm(aside, '', given)] : []));
  const [first] = forms;
  if (first?.isPerson) forms.push(...otherNames.filter(({ isPerson }) => isPerson));
  const isForm = !!first && asksForForm(clue, category, first.key);
  const symbols = isForm ? [] : texts.flatMap((text) => symbolCalled(text.toLowerCase()) ?? []);
  const others = [
    ...forms.flatMap(({ key }) => datesInFigures(key)),
    // A comma before three figures is read as parting thousands, unless it stands just where the key has its point.
    ...texts.flatMap((text) => (/^-?\d+\.\d{3}$/.test(text) ? text.replace('.', ',') : text === '×' ? ['*', 'x'] : [])),
    ...symbols.filter((symbol) => !clue.includes(symbol)),
    ...(isForm ? [] : repliesFor(texts[0] ?? '', clue)),
  ];
  return {
    exact: new Set([answer, ...accept, ...texts, ...others].map((text) => text.toLowerCase())),
    refused: keys.flatMap(({ refused }) => refused.map(plainForm)),
    forms,
    given,
    words: spelt(clue),
    figures: compact(standardise(clue)),
    asksForForm: isForm,
    asksForNotation: asksForNotation(clue),
  };
}

/** The part that names the answer by itself: "Beijing" of "Beijing, China", a name without its honours, or a subtitle. */
function mainPartOf(text: string): string[] {
  const [, subtitle] = /^\D*\S: (\S+ .+)$/.exec(text) ?? [];
  if (subtitle) return [subtitle];
  const [, head, tail = ''] = /^([^,;]+)[,;] (.+)$/.exec(text) ?? [];
  if (head === undefined) return [];
  const isAside = /^(?:or, |[A-Z]{2,4}$|\d+(?:st|nd|rd|th) (?:Baron|Duke|Earl|Marquess|Viscount)\b)/.test(tail);
  return isAside || whereaboutsIn(readPhrase(tokenise(text))) !== 0 ? [head] : [];
}

/** Is it too near the answer to be a second guess? */
export function restatesClue({ forms }: PreparedClue, words: string): boolean {
  const said = readPhrase(tokenise(words)).whole.meaning;
  return forms.some(
    ({ key, isProper }) =>
      !isProper &&
      !!said &&
      !!key.whole.meaning &&
      key.whole.meaning.named.length === 0 &&
      areAkin(said, key.whole.meaning),
  );
}

export function ruleOnClue(clue: PreparedClue, line: string): ClueRuling {
  const { exact, refused, forms, given } = clue;
  if (exact.has(line.toLowerCase())) return { verdict: 'right', reason: 'exact' };
  if (refused.length > 0 && refused.includes(plainForm(line)))
    return { verdict: 'wrong', reason: 'refused by the key' };
  const answer = withoutOpening(line);
  if (exact.has(withoutLeadingZeros(answer.toLowerCase().replace(/(?<=\p{L})[.!]$/u, ''))))
    return { verdict: 'right', reason: 'same words' };

  const tokens = tokenise(line);
  const bare = readPhrase(withoutPreamble(tokens));
  const said = spelt(answer);
  const rulings = forms.map((form) => {
    const byValue = form.value && ruleOnFigures(clue, answer, form.value);
    // A guess that the clue holds is right only as the key has it: "Nile", to "the Nile or the Thames?".
    const isHeld = holds(clue.words, said) && !holds(form.spelling, said.replace(/^ (?:an?|the) /, ''));
    if (byValue || !(clue.asksForForm || isHeld))
      return byValue ?? ruleOnForm(form.hasPreamble ? readPhrase(tokens) : bare, form, given);
    return [said, spelt(line)].some((words) => isSpeltAs(words, form.spelling, clue.words)) ? SAME_WORDS : ANOTHER_FORM;
  });
  return bestOf(rulings.filter((ruling) => ruling !== undefined));
}

const SAME_WORDS: ClueRuling = { verdict: 'right', reason: 'same words' };
const ANOTHER_FORM: ClueRuling = { verdict: 'wrong', reason: 'not the form asked for' };

function ruleOnFigures(clue: PreparedClue, answer: string, key: Value): ClueRuling | undefined {
  // "Write 40 in words".
  if (clue.asksForForm && key.kind === 'number' && !/\d/.test(key.text)) return undefined;
  const rule = (text: string): ClueRuling | undefined => {
    // A number may be exclaimed, unless the key is a factorial.
    const guess = readValue(key.text.includes('!') ? text : text.replace(/(?<=\w)!+$/, ''));
    const asWritten = clue.asksForNotation || clue.figures.includes(guess.text);
    return ruleOnValue(guess, key, { asWritten, inPercent: asksForPercent(clue.given) });
  };
  const ruling = rule(answer);
  if (key.kind !== 'formula' || ruling?.verdict === 'right') return ruling;
  // "Type O-", where the clue asked for a type.
  return rule(answer.replace(/^(?:\p{L}{3,} )+/u, (words) => (holds(clue.words, words.toLowerCase()) ? '' : words)));
}

function bestOf(rulings: ClueRuling[]): ClueRuling {
  // "Paloma Picasso" only adds a word to "Picasso", but the fuller "Pablo Picasso" shows that it is the wrong word.
  const objection = rulings.find(({ reason }) => reason === swappedWord.reason || reason === anotherPerson.reason);
  const isOverruled = ({ reason }: ClueRuling): boolean =>
    objection !== undefined && (reason === EXTRA_WORDS || reason === 'synonym');
  const standing = rulings.filter((ruling) => !isOverruled(ruling));
  const first = (wanted: Verdict): ClueRuling | undefined => standing.find(({ verdict }) => verdict === wanted);
  return first('right') ?? first('more') ?? first('wrong') ?? { verdict: 'wrong', reason: 'no match' };
}

function ruleOnForm(guess: Phrase, form: Form, given: ReadonlySet<string>): ClueRuling | undefined {
  const { key } = form;
  const alignment = align(guess, key, leewayFor(form));
  if (!alignment) return given.has(guess.whole.base) ? undefined : ruleOnUnlikeWords(guess, form);
  const comparison = { form, ...compare(guess, key, alignment, given) };
  const rule = CLUE_RULES.find((each) => each.applies(comparison));
  return rule && { verdict: rule.verdict, reason: reasonFor(rule, comparison) };
}

/** "Big Expectations" is not the novel, but "Bill Clinton" is William. */
function leewayFor({ isProper, isPerson }: Form): Leeway {
  return {
    parts: isProper && !isPerson ? 'word form' : 'synonym',
    whole: 'synonym',
    names: isPerson ? 'person' : isProper ? 'title' : 'none',
  };
}

function ruleOnUnlikeWords(guess: Phrase, { key, isProper }: Form): ClueRuling | undefined {
  const [said, meant] = [guess.whole.meaning, key.whole.meaning];
  const isAcronym = (isProper && isAcronymOf(guess.whole, key)) || isAcronymOf(key.whole, guess);
  if (isAcronym && !(said && meant)) return { verdict: 'right', reason: 'acronym' };
  return said && meant && !isProper && isKindOf(meant, said) ? { verdict: 'more', reason: 'too broad' } : undefined;
}
