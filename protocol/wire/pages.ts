import { type Message, text, typingAdvice } from './messages.ts';

export const PAGE_SIZE = 20;

/** One page of a list that may be long, and a line on how to get the next. */
export function paged<Item>(
  items: readonly Item[],
  page: number,
  command: string,
  draw: (items: Item[]) => Message,
): Message[] {
  const pages = Math.max(1, Math.ceil(items.length / PAGE_SIZE));
  const shown = Math.min(page, pages);
  const drawn = draw(items.slice((shown - 1) * PAGE_SIZE, shown * PAGE_SIZE));
  if (pages === 1) return [drawn];
  const where = `Page ${shown} of ${pages}.`;
  if (shown === pages) return [drawn, text(where, 'quiet')];
  const send = `${command} ${shown + 1}`;
  return [
    drawn,
    { ...typingAdvice(`${where} ${send} shows the next.`, where), choices: [{ label: 'Next page', send }] },
  ];
}
