/** A message as the text that a terminal of some profile shows for it. */
import { stripVTControlCharacters } from 'node:util';
import { drawingOf, kept } from '../../wire/kept.ts';
import { isInLegend } from '../../wire/legend.ts';
import type { Art, Grid, Heading, Link, Message, Text, Tone } from '../../wire/messages.ts';
import { withBars } from './bars.ts';
import { drawBoard } from './board.ts';
import { drawCards } from './cards.ts';
import { spell, strokesOf } from './charset.ts';
import { BOLD, paint, TONES } from './color.ts';
import { addLegend } from './legend.ts';
import { drawLetters } from './letters.ts';
import { drawMenu } from './menu.ts';
import { INDENT, paragraph } from './paragraph.ts';
import { drawPicture } from './picture.ts';
import { type Profile, roomIn } from './profile.ts';
import { drawSquares } from './squares.ts';
import { drawTable } from './table.ts';
import { widest, widthOf } from './width.ts';
import { pack, wrap } from './wrap.ts';

const LEADS: Record<Tone, string> = {
  plain: '',
  chat: '',
  notice: '* ',
  host: INDENT,
  question: INDENT,
  good: INDENT,
  bad: INDENT,
  warning: INDENT,
  quiet: INDENT,
};

const GRIDS = { board: drawBoard, letters: drawLetters, squares: drawSquares, cards: drawCards };

/** A broadcast hands one message to each player in turn, so the last one is all that is worth remembering. */
const latest = new Map<Profile, { message: Message; drawn: string }>();

/** Whole lines, each ending in CR LF; nothing for a message that a terminal does not list. Never change a message once drawn. */
export function render(message: Message, profile: Profile): string {
  const last = latest.get(profile);
  if (last?.message === message) return last.drawn;
  // The lobby's menu is the same for everyone who connects.
  const drawn = drawingOf(message.type === 'menu' ? kept(message) : message, profile, drawWhole);
  latest.set(profile, { message, drawn });
  return drawn;
}

/** Joining makes one flat string, which is then quick to copy into each player's output. */
function drawWhole(message: Message, profile: Profile): string {
  const lines = draw(message, profile);
  lines.push('');
  return lines.join('\r\n');
}

function draw(message: Message, profile: Profile): string[] {
  switch (message.type) {
    case 'text':
      return drawText(message, profile);
    case 'heading':
      return ['', ...drawHeading(message, profile)];
    case 'table':
      return isInLegend(message) ? [] : drawTable(withBars(message, profile), profile);
    case 'grid':
      return addLegend(drawGrid(message, profile), message, profile);
    case 'art':
      return drawArt(message, profile);
    case 'menu':
      return ['', ...drawMenu(message, profile), ''];
    case 'link':
      return drawLink(message, profile);
    case 'prompt':
    case 'draft':
    case 'scores':
    case 'place':
    case 'screen':
    case 'cue':
      return [];
  }
}

function drawText({ text, tone = 'plain', picture }: Text, profile: Profile): string[] {
  const words = paragraph(text, profile.reader ? '' : LEADS[tone], TONES[tone], profile);
  if (!picture) return words;
  const link = picture.url ? drawLink({ type: 'link', label: '', url: picture.url }, profile) : [];
  return [...drawPicture(picture, profile), ...words, ...link];
}

function drawHeading({ text, aside = '' }: Heading, profile: Profile): string[] {
  if (profile.reader) return paragraph(aside ? `${text}. ${aside}` : text, '', BOLD, profile);
  const stroke = (length: number) => paint(strokesOf(profile).across.repeat(length), TONES.host, profile);
  const title = spell(text, profile);
  const note = spell(aside, profile);
  const start = `${stroke(3)} ${paint(title, BOLD, profile)} `;
  const spare = roomIn(profile) - widthOf(title) - 5;
  const between = spare - widthOf(note) - 5;
  if (note !== '' && between >= 2) return [`${start}${stroke(between)} ${note} ${stroke(3)}`];
  const ruled = spare > 0 ? [start + stroke(spare)] : [stroke(roomIn(profile)), ...paragraph(title, '', BOLD, profile)];
  return note === '' ? ruled : [...ruled, ...paragraph(note, INDENT, '', profile)];
}

/** A grid that cannot fit the window would be folded into nonsense, so it is put into words instead. */
function drawGrid(grid: Grid, profile: Profile): string[] {
  if (profile.reader && grid.unspoken) return [];
  if (!profile.reader && grid.rows.length > 0) {
    const lines = GRIDS[grid.look](grid, profile);
    if (widest(lines.map(stripVTControlCharacters)) <= roomIn(profile)) return lines;
  }
  return grid.spoken.flatMap((line) => paragraph(line, INDENT, '', profile));
}

function drawArt(art: Art, profile: Profile): string[] {
  const style = TONES[art.tone ?? 'plain'];
  if (profile.reader) return art.spoken === '' ? [] : paragraph(art.spoken, '', style, profile);
  const room = roomIn(profile) - INDENT.length;
  return art.lines
    .flatMap((line) => foldArt(spell(line, profile), room))
    .map((line) => paint((INDENT + line).trimEnd(), style, profile));
}

/** Breaks at the wide gaps first, so that the spaced-out letters of one word stay together. */
function foldArt(line: string, room: number): string[] {
  if (widthOf(line) <= room) return [line];
  const words = line.split(/(?<=\S {2,})(?=\S)/);
  return pack(words, room, widthOf, 0).flatMap((row) => wrap(row.join(''), room));
}

function drawLink({ label, url }: Link, profile: Profile): string[] {
  const address = spell(url, profile);
  const words = spell(label, profile);
  const underlined = paint(address, '4', profile);
  if (words === '') return [INDENT + underlined];
  if (widthOf(`${INDENT}${words} ${address}`) <= roomIn(profile)) return [`${INDENT}${words} ${underlined}`];
  return [...paragraph(words, INDENT, '', profile), INDENT + underlined];
}
