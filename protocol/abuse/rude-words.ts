/** How rude one whole word is, given in plain lower-case letters. The `obscenity` library's headwords are the base. */
import { englishDataset } from 'obscenity';

/**
 * - `abusive`: nobody's name, and not for a family show.
 * - `coarse`: not for a classroom's screen, but it may be a surname or a fair word.
 * - `name`: rude, unless it is somebody's name.
 * - `innocent`: rude only when disguised, or aimed at somebody.
 */
export type Rating = 'abusive' | 'coarse' | 'name' | 'innocent';

const list = (words: string): string[] => words.trim().split(/\s+/);

/** A headword of the library's is abusive unless it is rated here. */
const RATED: Record<Rating, string[]> = {
  abusive: list(`
    fck fcking fcked fcuk fvck fuq fukk fukking fuking fukin fuker fukker fkn fking phuck phucking mofo stfu gtfo
    shite biatch biotch btch cvnt azzhole asshat bellend knobhead butthead butthole bollock bollox tosser douchebag
    scumbag skank tits titty boobies ballsack nutsack clit cumshot rimjob milf porno pornography pornographic pornhub
    pornstar rapist pedophile paedophile masturbation masterbate ejaculation cunnilingus jackoff pissoff retarded nigga niggaz
    faggot fagot faggy wetback raghead towelhead shemale spic`),
  coarse: list(`
    cock prick chink spastic bugger crap damn dammit damnit goddamn goddammit douche wtf kys horny sexy homo spaz
    porn gook beaner paedo pedo`),
  name: list('anal boner dick dyke hooker kike negro semen coon cumming fuk paki jap'),
  innocent: list('tit scat abo abeed boonga felch'),
};

/** These take -ed, -ing, -er and -y. With the others that would make Dicky, Cocker, titter and sexing. */
const VERBS = list('fuck shit piss wank bitch twat cunt slut whore jizz crap masturbate ejaculate');
const IRREGULAR = list('raped raping fuckin shittin pissin wankin bitchin negroes dildoes');

/** No name is one doubled letter away from these, as Shiite is from "shite" and rapped from "raped". */
const UNMISTAKABLE = list('fuck shit cunt bitch slut whore nigger nigga faggot asshole pussy penis twat wanker');

/** What abuse is glued together with. Not "the", which begins therapist. */
const BEFORE = new Set(
  list(`
  bull horse dog ape bat chicken dip dumb jack mother big huge fat little tiny smart lazy bad kick holy stupid dirty
  ugly gay eat suck lick kiss my your you mr ilove ilike pieceof sonofa super mega kill ihate xx`),
);
const AFTER = new Set(
  list(`
  head face hole bag wad wipe stain sucker sucking licker eater muncher lover breath brain show storm load lord
  weed clown slayer master killer boy girl kid you xx`).flatMap((word) => [word, `${word}s`]),
);
/** These end surnames, so they count only after an unmistakable word. */
const AFTER_UNMISTAKABLE = list('man men king off');

/** Rude together, though neither word is. */
const RUDE_PAIRS = new Set(list('blow-job hand-job jerk-off jack-off gang-bang butt-plug butt-hole heil-hitler'));

/** Set phrases in which a rude word has its other meaning. */
const FAIR_PAIRS = new Set(
  list(`
    moby-dick spotted-dick van-dyke de-cock cock-robin cock-a cock-and cum-laude pussy-cat pussy-cats pussy-willow
    blue-tits coal-tits tit-for maine-coon homo-sapiens homo-erectus homo-habilis chink-in chink-of spic-and pin-prick
    prick-up wild-ass oilseed-rape rape-seed rio-negro opposite-sex same-sex`),
);

/** Next to these, not even a capital makes a word a name. */
const AIMING = new Set(list('my your ur his big huge tiny suck sucks lick eat stupid dumb dirty fucking'));
const AIMED = new Set(list('head heads face hole sucker suckers licker'));

/** Real spellings double a letter, but do not treble it. */
const STRETCH = /(.)\1{2,}/;
const MOST_STRETCHES = 3;
/** No word of any list here is longer. */
const LONGEST_PART = 20;

/** One regular expression for a whole list would take a tenth of a second to compile, while every room waited. */
interface Vocabulary {
  ratings: Map<string, Rating>;
  /** A pattern is tried, and so compiled, only for a word that starts with its letters. */
  unmistakable: { letters: string; pattern: RegExp }[];
}

let vocabulary: Vocabulary | undefined;

export function ratingOf(word: string): Rating | undefined {
  vocabulary ??= gather();
  const { ratings } = vocabulary;
  const rating = ratings.get(word);
  if (rating) return rating;
  if (isUnmistakable(word) || isCompound(word, ratings)) return 'abusive';
  return STRETCH.test(word) && unstretched(word).some((each) => isCompound(each, ratings)) ? 'abusive' : undefined;
}

export function isUnmistakable(word: string): boolean {
  vocabulary ??= gather();
  // The one root that is inside no other word.
  if (word.includes('fuck')) return true;
  const plain = undoubled(word);
  return vocabulary.unmistakable.some(({ letters, pattern }) => plain.startsWith(letters) && pattern.test(word));
}

/** One or two rude words, with up to three of `BEFORE` and one of `AFTER`. */
function isCompound(word: string, rude: Vocabulary['ratings']): boolean {
  return [word, ...remainders(word, BEFORE, 3)]
    .flatMap((rest) => remainders(rest, rude, 2))
    .some((rest) => rest === '' || AFTER.has(rest));
}

/** All that can be left when one of `parts`, or up to `most` of them, are taken off the front of a word. */
function remainders(word: string, parts: { has(part: string): boolean }, most: number): string[] {
  const found: string[] = [];
  for (let end = 1; most > 0 && end <= Math.min(word.length, LONGEST_PART); end++) {
    if (parts.has(word.slice(0, end))) found.push(word.slice(end), ...remainders(word.slice(end), parts, most - 1));
  }
  return found;
}

function undoubled(word: string): string {
  return word.replace(/(.)\1+/g, '$1');
}

/** Each stretch may stand for one letter or for two. Past the first few, it is taken for one. */
function unstretched(word: string, tries = MOST_STRETCHES): string[] {
  if (tries === 0 || !STRETCH.test(word)) return [word.replace(/(.)\1{2,}/g, '$1')];
  return ['$1', '$1$1'].flatMap((letters) => unstretched(word.replace(STRETCH, letters), tries - 1));
}

export function isRudePair(first: string, second: string): boolean {
  return second.length > 2 && RUDE_PAIRS.has(`${first}-${second}`);
}

export function isInFairPhrase(before: string, word: string, after: string): boolean {
  return FAIR_PAIRS.has(`${before}-${word}`) || FAIR_PAIRS.has(`${word}-${after}`);
}

export function isAimed(before: string, after: string): boolean {
  return AIMING.has(before) || AIMED.has(after);
}

function gather(): Vocabulary {
  const ratings = new Map<string, Rating>();
  const rate = (words: string[], rating: Rating): void => {
    for (const form of words.flatMap(formsOf)) ratings.set(form, rating);
  };
  rate(headwords(), 'abusive');
  for (const rating of ['innocent', 'name', 'coarse', 'abusive'] as const) rate(RATED[rating], rating);
  for (const form of IRREGULAR) ratings.set(form, 'abusive');
  // The plural rule makes these, which are only a surname and only polite.
  for (const form of ['cummings', 'sexes']) ratings.delete(form);

  const withDoubles = (word: string): string =>
    word.replace(/(.)\1*/g, (run, letter: string) => `${letter}{${run.length},3}`);
  // Every repeat is bounded, so a match fails in a number of steps that does not grow with the word.
  const unmistakable = UNMISTAKABLE.flatMap(formsOf).map((form) => ({
    letters: undoubled(form),
    pattern: new RegExp(`^${withDoubles(form)}(?:${AFTER_UNMISTAKABLE.join('|')})?$`),
  }));
  return { ratings, unmistakable };
}

function headwords(): string[] {
  const words = englishDataset.build().blacklistedTerms.map(({ id }) => {
    const match = { termId: id, startIndex: 0, endIndex: 0, matchLength: 0 };
    return englishDataset.getPayloadWithPhraseMetadata(match).phraseMetadata?.originalWord;
  });
  return [...new Set(words)].flatMap((word) => (word ? [word.replaceAll(' ', '')] : []));
}

function formsOf(word: string): string[] {
  const plural = /(?:s|x|z|ch)$/.test(word) ? `${word}es` : `${word.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
  if (!VERBS.includes(word)) return [word, plural];
  const stem = /[^aeiou][aeiou][pt]$/.test(word) ? word + word.slice(-1) : word.replace(/e$/, '');
  return [word, plural, ...['ed', 'ing', 'er', 'ers', 'y', 'ier', 'iest'].map((ending) => stem + ending)];
}
