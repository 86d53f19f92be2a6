/**
 * The tables, as the queries see them. Times are milliseconds since 1970, flags are 0 or 1, and a `player` is a
 * folded name. JSON is kept as text, because each engine's own JSON type hands it back differently.
 */
import { z } from 'zod';

const text = z.string();
const number = z.number();

function table<Shape extends z.ZodRawShape>(key: (keyof Shape & string)[], shape: Shape) {
  return { key, row: z.strictObject(shape) };
}

export const tables = {
  /** A pack is a name that points at a revision. Moving the pointer is what publishes an import. */
  packs: table(['name'], {
    name: text,
    revision: number,
    title: text.nullable(),
    credit: text.nullable(),
    private_key: text.nullable(),
    /** Of the content, to tell that an import changes nothing. */
    digest: text,
    /** The release that a bundled pack came with; null for an imported one. */
    bundled_with: text.nullable(),
    surveys: number,
    clues: number,
    words: number,
    /** JSON: how many lots are on each shelf. */
    shelves: text,
    /** The files that it was imported from, one to a line. An earlier release does not say. */
    source: text.nullable().default(null),
  }),
  /** What an import replaced, for `packs undo`. `pack` is its row of `packs`, as JSON. */
  earlier_packs: table(['name'], { name: text, revision: number, pack: text }),
  /** One upload of a pack's content, which never changes once published. `touched_at` is 0 once it is condemned. */
  revisions: table(['id'], { id: number, touched_at: number }),
  questions: table(['revision', 'position'], { revision: number, position: number, id: text, body: text }),
  /** What a draw chooses among: see `draw/shelves.ts`. */
  shelves: table(['revision', 'shelf', 'page'], { revision: number, shelf: text, page: number, lots: text }),
  /** Each bundled file that was ever loaded, by its hash. */
  editions: table(['pack', 'digest'], { pack: text, digest: text }),
  /** The forms that the operator accepted. `answer` is the hash of the answer that they stand for. */
  accepted: table(['question', 'answer', 'form'], { question: text, answer: text, form: text }),
  appeals: table(['id'], {
    id: text,
    question: text,
    answer: text.nullable(),
    guess: text,
    upheld: number,
    at: number,
  }),
  /** `at` is the latest showing. An earlier release does not say when the first was. */
  seen: table(['player', 'question'], {
    player: text,
    question: text,
    at: number,
    first_at: number.nullable().default(null),
  }),
  saved: table(['player', 'game'], { player: text, game: text, data: text.nullable() }),
  /** `result` is a `MatchResult`, whole unless it is in parts: see `stores/matches.ts`. */
  matches: table(['id'], { id: text, room: text, ended_at: number, result: text }),
  match_parts: table(['match_id', 'part'], { match_id: text, part: number, text }),
  /** A row for each person in a match, for the standings. Bots have none. */
  placings: table(['player', 'game', 'match_id'], {
    player: text,
    game: text,
    match_id: text,
    name: text,
    ended_at: number,
    score: number,
    won: number,
    ranked: number,
    key_hash: text.nullable(),
  }),
  /** The sum of a player's ranked placings in a game: see `stores/totals.ts`. */
  totals: table(['player', 'game'], {
    player: text,
    game: text,
    name: text,
    played: number,
    wins: number,
    best: number,
    last_at: number,
  }),
  /** `ssh_keys` is `SshKeys`, which an earlier release's backup lacks. */
  players: table(['player'], {
    player: text,
    password_hash: text.nullable(),
    history_from: number,
    ssh_keys: text.nullable().default(null),
  }),
  /** The last two are `BanTerms`, which an earlier release's backup lacks. */
  bans: table(['kind', 'target'], {
    kind: z.enum(['name', 'address']),
    target: text,
    as_typed: text,
    ends_at: number.nullable().default(null),
    address: text.nullable().default(null),
  }),
  /** Each name's last sign-in. */
  visits: table(['player'], { player: text, address: text, at: number }),
  /** `reporter` is folded too. `report` is a `Report`, whole. */
  reports: table(['id'], { id: text, player: text, reporter: text, at: number, report: text }),
  /** `id` is a hash of the folded name. */
  authors: table(['id'], { id: text, name: text, invited: number, active_at: number }),
  author_tokens: table(['hash'], { hash: text, author: text, at: number }),
  /** `name` is the author's own for it, and `pack` the one in `packs`. Pictures are hashes, with spaces between. */
  author_packs: table(['author', 'name'], {
    author: text,
    name: text,
    pack: text,
    title: text.nullable(),
    version: text,
    /** The tab that saved it last, and that tab's count. */
    saved_by: text.nullable(),
    saved_at: number,
    pack_bytes: number,
    draft_bytes: number,
    pack_pictures: text,
    draft_pictures: text,
  }),
  draft_parts: table(['pack', 'part'], { pack: text, part: number, text }),
  pack_matches: table(['pack', 'match_id'], { pack: text, match_id: text, ended_at: number }),
  /** `thumbnail` is RGB. It and the parts are in base64. */
  pictures: table(['hash'], {
    hash: text,
    width: number,
    height: number,
    thumbnail_width: number,
    thumbnail_height: number,
    thumbnail: text,
  }),
  picture_parts: table(['hash', 'part'], { hash: text, part: number, text }),
  author_pictures: table(['author', 'hash'], { author: text, hash: text, bytes: number, used_at: number }),
  /** The pictures of a pack that the operator imported. They are kept for as long as its revision is. */
  revision_pictures: table(['revision', 'hash'], { revision: number, hash: text }),
  /** A value that changes whenever its subject does, so that a server can tell with one small read. */
  stamps: table(['subject'], { subject: text, stamp: text }),
  migrations: table(['name'], { name: text }),
};

export type Table = keyof typeof tables;
export type Schema = { [Name in Table]: z.infer<(typeof tables)[Name]['row']> };
