/**
 * Everything that the server can show a player. A message says what; `terminal/` and the web page decide how.
 * Every string in a message is plain text, never markup, and must be drawn as text.
 */

import type { Image } from '../questions/picture.ts';
import type { Sketch } from '../questions/sketch.ts';
import type { Door, Invite, Lobby, SetupForm } from './screens/lobby.ts';
import type { ScreenMessage } from './screens/screen.ts';

export const tones = ['plain', 'host', 'question', 'good', 'bad', 'warning', 'quiet', 'notice', 'chat'] as const;
export type Tone = (typeof tones)[number];

/** Something to tap. Tapping it is the same as typing `send`. */
export interface Choice {
  label: string;
  send: string;
  detail?: string;
  /** `send` is only the start of a line, which the player finishes. */
  partial?: boolean;
  /** It cannot be undone, so a screen asks this before it sends it. */
  confirm?: string;
}

/** A screen that can redraw shows only the latest message of each panel, in place of the one before. */
interface Redrawn {
  panel?: string;
}

interface Worded {
  /** What a screen with buttons shows in place of `text`, where that tells a terminal what to type. It may be empty. */
  label?: string;
  /** Shortcuts for a touch screen. The text must make sense without them. */
  choices?: Choice[];
}

export interface Text extends Redrawn, Worded {
  type: 'text';
  text: string;
  tone?: Tone;
  /** The player who said it, for those who have muted them. The text already has the name. */
  from?: string;
  /** The player whose answer it quotes. Muting hides none of the game, but a report can cite it. */
  by?: string;
  /** It answers something that this player typed, and nothing on a screen says it. */
  reply?: true;
  /** The label says what to tap, so a television leaves it out. */
  touch?: true;
  /** For a screen that keeps a board in view: the text tells of so many covered rows, or of one that is turned over. */
  board?: { covered: number } | { row: number; cells: string[] };
  /** The text describes this picture, for a client that cannot show it. */
  picture?: ShownPicture;
}

export interface ShownPicture extends Image {
  /** Its whole address, if the server has a web port. The room adds it. */
  url?: string;
  /** For terminals. It is never sent over a WebSocket. */
  sketch?: Sketch;
}

/** Starts a scene: a question, a round, the final scores. */
export interface Heading {
  type: 'heading';
  text: string;
  aside?: string;
}

export interface Column {
  title?: string;
  align?: 'left' | 'right';
}

export interface Row {
  cells: string[];
  tone?: Tone;
  send?: string;
  /** On a board, the row is yet to be turned over. Its first cell is on the cover. */
  covered?: boolean;
  /** In a ranking, from 1. Ties share a place. */
  place?: number;
  /** The row ends in a bar, of this much of the longest that fits. */
  share?: number;
}

export interface Table extends Redrawn {
  type: 'table';
  /** A `board` is framed like a show's; a `list` is bare columns. */
  look: 'board' | 'list';
  columns: Column[];
  rows: Row[];
  /** A reveal in steps: the rows before `from` were shown by earlier messages, and those from `to` on are still covered. */
  reveal?: { from: number; to: number };
}

export interface Cell {
  text: string;
  /** Stands in for `text` where there is no Unicode: `K` for `♔`. */
  ascii?: string;
  /** Stands in for `text` for a screen reader: "white king". */
  spoken?: string;
  tone?: Tone;
  /** The side that a piece belongs to, or a playing card's colour. */
  ink?: 'white' | 'black' | 'red';
  /** Picks the cell out, in one of a cycle of colours: the last move, or the seat that found a word. */
  mark?: number;
  send?: string;
}

export interface Grid extends Redrawn {
  type: 'grid';
  /** A show's `board` with titled columns, a field of `letters`, chequered `squares`, or rows of playing `cards`. */
  look: 'board' | 'letters' | 'squares' | 'cards';
  rows: Cell[][];
  /** Labels for the columns (A, B, C) and for the rows (1, 2, 3, or whose cards they are). */
  top?: string[];
  side?: string[];
  /** A title under each column's label. */
  titles?: string[];
  /** A move takes two taps: both cells' `send`, joined by a space. */
  taps?: 2;
  /** The same facts as a list, for a screen reader. */
  spoken: string[];
  /** The text that follows says all that has changed, so a screen reader is spared the list. */
  unspoken?: true;
}

/** Lines in a fixed-width font, such as a gallows or a word's blanks. */
export interface Art extends Redrawn {
  type: 'art';
  lines: string[];
  spoken: string;
  tone?: Tone;
  /** The lines are letters and `_`, with one space between them and more between words. */
  tiles?: boolean;
  /** The same picture for a screen that can draw: SVG paths in a square of 100, of which so many are drawn. */
  drawing?: { strokes: readonly string[]; drawn: number };
}

/** Choices that a terminal lists with what to type for each. */
export interface Menu {
  type: 'menu';
  items: Choice[];
}

export interface Link {
  type: 'link';
  label: string;
  url: string;
}

/** What the player is asked now. It stands until the next prompt; an empty `text` asks for nothing. */
export interface Prompt extends Worded {
  type: 'prompt';
  text: string;
  /** The time left when this was sent. The screen counts it down, and warns before it runs out. */
  ms?: number;
  /** Nothing is lost when the time runs out, so there is no warning. */
  calm?: boolean;
  /** An onlooker's clock is always calm. This says that the players' is too: they are only looking at a result. */
  lingering?: true;
  /** An empty line buzzes. While the buzzer is `early`, a buzz is a false start. */
  buzzer?: 'early' | 'open';
  /** What is typed is not echoed. */
  secret?: boolean;
}

/** Puts text back on the player's input line. */
export interface Draft {
  type: 'draft';
  text: string;
}

/** The players and their scores, for a screen with room to keep them in view. A terminal shows them on `/scores` instead. */
export interface Scores {
  type: 'scores';
  players: { name: string; score: string }[];
}

/** Where the player is and what they can do there, for a screen with buttons. A terminal ignores it. */
export interface Place {
  type: 'place';
  name: string | null;
  room: { code: string; title: string; link: string | null; playing: boolean; key: string | null } | null;
  actions: Choice[];
  /** The player has signed out, so a page should forget who they were. */
  signedOut?: true;
  /** These four are only for a client that draws screens. */
  lobby?: Lobby;
  door?: Door;
  invite?: Invite;
  form?: SetupForm;
}

export type Message = (
  | ScreenMessage
  | Text
  | Heading
  | Table
  | Grid
  | Art
  | Menu
  | Link
  | Prompt
  | Draft
  | Scores
  | Place
) & {
  /** Part of something that the player has looked up. A page shows it over the scene, which goes on beneath. */
  apart?: boolean;
  /** A game's words for what its screen shows. A client that draws the screen only reads them aloud. */
  narration?: boolean;
};

/** Words on their way to becoming a text. Those that name a command have a label that does not. */
export type Wording = string | { text: string; label: string };

export function text(words: Wording, tone: Tone = 'plain'): Text {
  return typeof words === 'string' ? { type: 'text', text: words, tone } : typingAdvice(words.text, words.label, tone);
}

/** Advice on what to type, with what a screen with buttons says instead: by default, nothing. */
export function typingAdvice(words: string, label = '', tone: Tone = 'quiet'): Text {
  return { type: 'text', text: words, tone, label };
}

export function heading(words: string, aside?: string): Heading {
  return aside === undefined ? { type: 'heading', text: words } : { type: 'heading', text: words, aside };
}

/** Bare columns. A column whose title ends in `>` is aligned right. */
export function list(titles: string[], rows: Row[]): Table {
  const columns = titles.map((title): Column => {
    const words = title.replace(/>$/, '');
    const align = words === title ? 'left' : 'right';
    return words ? { title: words, align } : { align };
  });
  return { type: 'table', look: 'list', columns, rows };
}

export const NO_PROMPT: Prompt = { type: 'prompt', text: '' };
