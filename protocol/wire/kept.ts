/**
 * Some messages are sent again and again, to room after room: a menu, a question's card, a verdict. Their drawings are
 * kept with them, and go when they do. A drawing is found only by its message, so nobody can be given another's.
 */
import type { Message } from './messages.ts';

/** A terminal can be resized through every width, and must not leave a drawing at each. */
export const MOST_DRAWINGS = 8;

const drawings = new WeakMap<object, Map<unknown, string>>();

/** It must never be changed afterwards. */
export function kept<Kept extends Message>(message: Kept): Kept {
  if (!drawings.has(message)) drawings.set(message, new Map());
  return message;
}

/** `way` stands for all that decides the drawing, but the message. One that is not kept is drawn afresh. */
export function drawingOf<Drawn extends object, Way>(
  message: Drawn,
  way: Way,
  draw: (message: Drawn, way: Way) => string,
): string {
  const known = drawings.get(message);
  let drawing = known?.get(way);
  if (drawing !== undefined) return drawing;
  drawing = draw(message, way);
  if (known?.size === MOST_DRAWINGS) known.delete(known.keys().next().value);
  known?.set(way, drawing);
  return drawing;
}
