/** Prepares a survey's board, and rules on a guess by trying it against each slot and taking the best. */
import type { Survey } from '../../protocol/questions/questions.ts';
import type { BoardRuling } from '../../protocol/questions/verdict.ts';
import { hasTrait } from './lexicon/lexicon.ts';
import { isExampleOf, isKindOf } from './lexicon/meaning.ts';
import { ARTICLES } from './lexicon/vocabulary.ts';
import { align, type Leeway, looseness } from './rules/alignment.ts';
import { BOARD_RULES, headWord, saysSomething } from './rules/board-rules.ts';
import { borrowedSlot, gistOf } from './rules/borrowing.ts';
import { basesIn, type Comparison, compare, type Rule, reasonFor, SEVERAL_GUESSES } from './rules/comparison.ts';
import { isAcronymOf } from './rules/names.ts';
import { hasKindOf, type Index, indexForms, marksOf, shortlist, startingLike } from './rules/shortlist.ts';
import { asksForPercent, ruleOnValue } from './rules/values.ts';
import { firstIndexIn } from './text/bits.ts';
import { withoutOpening, withoutPreamble } from './text/guess.ts';
import { datesInFigures, readKey } from './text/key.ts';
import { type Phrase, readKeyPhrase, readPhrase, wordsAt } from './text/phrase.ts';
import { remembered } from './text/remembered.ts';
import { tokenise } from './text/tokens.ts';
import { readValue, type Value, valueIn } from './text/value.ts';

export type JudgedSurvey = Pick<Survey, 'question' | 'answers'>;

interface Form {
  slot: number;
  key: Phrase;
  isNumber: boolean;
  /** It is an accepted form, and not the answer's own text. */
  isAlternate: boolean;
}

export interface PreparedBoard {
  exact: Map<string, number>;
  forms: Form[];
  /** The forms that are numbers, formulae or symbols. */
  values: { slot: number; value: Value }[];
  /** The slots without accepted forms, by the gists of their texts. */
  borrowers: Map<string, number>;
  index: Index;
  given: Set<string>;
}

interface Candidate {
  slot: number;
  rule: Rule;
  comparison: Comparison;
}

const FOR_ANSWER: Leeway = { parts: 'same idea', whole: 'same idea', names: 'none' };
/** An accepted form is already a step from its answer. A loose step more leads from "Library" by "study" to "view". */
const FOR_ALTERNATE: Leeway = { parts: 'an example', whole: 'an example', names: 'none' };

export function prepareBoard({ question, answers }: JudgedSurvey): PreparedBoard {
  const written = answers.map(({ text }, slot) => ({ slot, text, isAlternate: false }));
  for (const [slot, { accept = [] }] of answers.entries())
    for (const text of accept) written.push({ slot, text, isAlternate: true });

  // Where two slots share a form, the one that has it as its own text comes first, and then the better one.
  const exact = new Map<string, number>();
  const addExact = (text: string, slot: number): unknown => text === '' || exact.has(text) || exact.set(text, slot);
  for (const { slot, text } of written) addExact(text.toLowerCase(), slot);

  const forms: Form[] = [];
  const values: PreparedBoard['values'] = [];
  const borrowers = new Map<string, number>();
  for (const { slot, text: whole, isAlternate } of written) {
    const { forms: texts, aside } = readKey(whole);
    for (const example of aside?.split(',') ?? []) texts.push(...readKey(example).forms);
    for (const text of texts) {
      addExact(text.toLowerCase(), slot);
      const value = valueIn(text);
      if (value) values.push({ slot, value });
      if (value?.kind === 'formula') continue;
      const tokens = tokenise(text);
      const key = readKeyPhrase(text, tokens);
      if (withoutPreamble(tokens) !== tokens) addExact(tokens.join(' '), slot);
      for (const date of datesInFigures(key)) addExact(date, slot);
      forms.push({ slot, key, isNumber: !!value, isAlternate });
      const gist = answers[slot]?.accept?.length ? '' : gistOf(key);
      if (gist && !borrowers.has(gist)) borrowers.set(gist, slot);
    }
  }
  return { exact, forms, values, borrowers, index: indexForms(forms), given: basesIn(question) };
}

/** All that can be known of a guess without a board. */
const readGuess = remembered((line) => {
  const tokens = tokenise(line);
  const answer = withoutPreamble(tokens);
  const guess = readPhrase(answer);
  const bareWords = answer.slice(ARTICLES.has(answer[0] ?? '') ? 1 : 0).join(' ');
  return { words: tokens.join(' '), bareWords, guess, marks: marksOf(guess) };
});

export function ruleOnBoard(board: PreparedBoard, line: string): BoardRuling {
  const { exact, forms, values, index, given } = board;
  const exactSlot = exact.get(line.toLowerCase());
  if (exactSlot !== undefined) return { verdict: 'right', slot: exactSlot, reason: 'exact' };

  // Plain words can be a formula ("pi", "plus"), but never a number.
  const read = values.some(({ value }) => value.kind === 'formula') ? readValue : valueIn;
  const value = values.length > 0 ? read(withoutOpening(line).replace(/(?<=\w)!+$/, '')) : undefined;
  const asking = { asWritten: false, inPercent: asksForPercent(given) };
  const equal = value && values.find((each) => ruleOnValue(value, each.value, asking)?.verdict === 'right');
  if (equal) return { verdict: 'right', slot: equal.slot, reason: 'the same value' };
  const isValue = !!value && value.kind !== 'words';

  const { words, bareWords, guess, marks } = readGuess(line);
  // An answer may itself look like a preamble ("Uh oh"), so the whole line is tried first.
  const plainSlot = exact.get(words) ?? exact.get(bareWords);
  if (plainSlot !== undefined && !isValue) return { verdict: 'right', slot: plainSlot, reason: 'same words' };

  const candidates: Candidate[] = [];
  for (const { slot, key, isNumber, isAlternate } of shortlist(forms, index, guess, marks)) {
    const alignment = isNumber && isValue ? undefined : align(guess, key, isAlternate ? FOR_ALTERNATE : FOR_ANSWER);
    if (!alignment) continue;
    const comparison = compare(guess, key, alignment, given);
    const rule = BOARD_RULES.find((each) => each.applies(comparison));
    if (rule && !(isAlternate && rule === headWord)) candidates.push({ slot, rule, comparison });
  }
  const ruling = chooseSlot(candidates);
  if (ruling?.verdict === 'right') return ruling;
  const slot = given.has(guess.whole.base) ? undefined : borrowedSlot(guess, board.borrowers);
  if (slot !== undefined) return { verdict: 'right', slot, reason: 'a borrowed form' };
  return ruling ?? ruleOnUnlikeWords(guess, board) ?? miss(candidates[0]?.rule.reason ?? 'no match');
}

const miss = (reason: string): BoardRuling => ({ verdict: 'wrong', slot: null, reason });
const askForMore = (reason: string): BoardRuling => ({ verdict: 'more', slot: null, reason });

/** What each kind of difference counts, in choosing between slots. An added word outweighs two steps of looseness. */
const COST = { headWordOnly: 28, addedWord: 18, stepOfLooseness: 8, missingWord: 2, anyOther: 1 };

function remoteness({ rule, comparison: { guess, key, link, missing, added, extra } }: Candidate): number {
  return (
    COST.headWordOnly * Number(rule === headWord) +
    COST.addedWord * added.length +
    COST.stepOfLooseness * looseness(link) +
    COST.missingWord * missing.length +
    COST.anyOther * (extra.length + Number(guess.whole.text !== key.whole.text))
  );
}

function chooseSlot(candidates: Candidate[]): BoardRuling | undefined {
  const hits = candidates.filter(({ rule }) => rule.verdict === 'right').sort((a, b) => remoteness(a) - remoteness(b));
  const [best] = hits;
  if (!best) {
    const partial = candidates.find(({ rule }) => rule.verdict === 'more');
    return partial && askForMore(partial.rule.reason);
  }
  const { slot, rule, comparison } = best;
  const others = candidates.filter((each) => each.slot !== slot);
  if (others.some((other) => isSecondGuess(comparison, other.comparison))) return miss(SEVERAL_GUESSES);
  const isTied = hits.some((each) => each.slot !== slot && remoteness(each) === remoteness(best));
  if (rule === headWord && isTied) return askForMore('fits several answers');
  return { verdict: 'right', slot, reason: reasonFor(rule, comparison) };
}

/** "Soldier nurse" names two slots side by side. "Walk the dog" is one thought, even if it touches two. */
function isSecondGuess(first: Comparison, second: Comparison): boolean {
  const { guess } = first;
  if (first.used & second.used || second.missing.length > 0 || looseness(second.link) > looseness('synonym'))
    return false;
  if (!wordsAt(guess, second.used).some((word) => first.added.includes(word) && saysSomething(word))) return false;
  const later = Math.max(first.used, second.used);
  const isJoined = guess.joints[firstIndexIn(later)] === 'glue';
  return !isJoined && !guess.spans.some(({ term, bits }) => term.meaning && bits === (first.used | second.used));
}

function ruleOnUnlikeWords(guess: Phrase, { forms, borrowers, index, given }: PreparedBoard): BoardRuling | undefined {
  const { whole } = guess;
  if (given.has(whole.base)) return undefined;
  const isPlainWord = guess.words.length === 1 && hasTrait(whole.entry, 'common');
  const acronym = (isPlainWord ? [] : startingLike(forms, index, whole)).find(
    ({ key }) => isAcronymOf(whole, key) || isAcronymOf(key.whole, guess),
  );
  if (acronym) return { verdict: 'right', slot: acronym.slot, reason: 'acronym' };
  const broad = whole.role === 'chatter' ? undefined : whole.meaning;
  if (!broad || !hasKindOf(index, broad)) return undefined;
  // "Alcohol", when beer is the only drink on the board, and its author has not said what else will do.
  const kinds = forms.flatMap(
    ({
      slot,
      key: {
        whole: { meaning },
      },
    }) => (meaning && isKindOf(meaning, broad) ? [{ slot, meaning }] : []),
  );
  const [only] = kinds;
  const isOnly = only && kinds.every(({ slot }) => slot === only.slot) && [...borrowers.values()].includes(only.slot);
  return isOnly && kinds.some(({ meaning }) => isExampleOf(meaning, broad))
    ? { verdict: 'right', slot: only.slot, reason: 'the only one of its kind' }
    : askForMore('too broad');
}
