/** The letters. A word is claimed by dragging along it, or by tapping each end; the arrow keys and Enter do the same. */
import { useRef, useState } from 'preact/hooks';
import { cellName, columnName, type WordsearchScreen } from '../../../protocol/wire/screens/wordsearch.ts';
import { cellsAlong, endOfDrag, type Line } from './lines.ts';

/** In cells. A finger that moves less than this is tapping. */
const SHORTEST_DRAG = 0.6;

interface FieldProps {
  screen: WordsearchScreen;
  /** Without it, nothing can be claimed. */
  claim: ((line: string) => void) | undefined;
}

/** Neighbours in the list are far apart on the colour wheel. */
export function hueOf(entry: number): number {
  return (45 + entry * 137) % 360;
}

export function Field({ screen: { size, letters, entries, anyDirection }, claim }: FieldProps) {
  const [picked, setPicked] = useState<Line | null>(null);
  const [focused, setFocused] = useState(0);
  const press = useRef<{ cell: number; x: number; y: number; end: number | null; isDown: boolean } | null>(null);
  const line = claim ? picked : null;
  const indexes = Array.from({ length: size }, (_, index) => index);

  function finish([from, to]: Line): void {
    setPicked(null);
    if (from !== to) claim?.(`${cellName(size, from)} ${cellName(size, to)}`);
  }

  function down(event: PointerEvent & { currentTarget: HTMLElement }, cell: number): void {
    if (!claim || !event.isPrimary || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    press.current = { cell, x: event.clientX, y: event.clientY, end: null, isDown: true };
  }

  function move({ clientX, clientY, currentTarget, isPrimary }: PointerEvent & { currentTarget: HTMLElement }): void {
    const drag = press.current;
    if (!drag?.isDown || !isPrimary) return;
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    if (drag.end === null && Math.hypot(clientX - drag.x, clientY - drag.y) < SHORTEST_DRAG * width) return;
    drag.end = endOfDrag(size, drag.cell, (clientX - left) / width - 0.5, (clientY - top) / height - 0.5, anyDirection);
    setPicked([drag.cell, drag.end]);
  }

  function up({ type, isPrimary }: PointerEvent): void {
    const drag = press.current;
    if (!drag?.isDown || !isPrimary) return;
    drag.isDown = false;
    if (drag.end !== null) finish([drag.cell, type === 'pointerup' ? drag.end : drag.cell]);
  }

  /** The browser makes no click of a touch here. A real one is needed, since it also wakes the page's sound. */
  function lift({ currentTarget }: { currentTarget: HTMLElement }, cell: number): void {
    if (press.current?.cell === cell && press.current.end === null) currentTarget.click();
  }

  /** A second tap that is not in line with the first is a change of mind. */
  function tap({ detail }: MouseEvent, cell: number): void {
    const endsADrag = detail > 0 && typeof press.current?.end === 'number';
    press.current = null;
    if (!claim || endsADrag) return;
    if (line && cellsAlong(size, [line[0], cell]).length > 0) finish([line[0], cell]);
    else setPicked([cell, cell]);
  }

  function steer(event: KeyboardEvent & { currentTarget: HTMLElement }, cell: number): void {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[event.key];
    if (event.key === 'Escape') setPicked(null);
    if (step === undefined) return;
    event.preventDefault();
    event.currentTarget.parentElement?.querySelectorAll('button')[cell + step]?.focus();
  }

  const stroke = ([from, to]: Line) =>
    `M${from % size} ${Math.floor(from / size)}L${to % size} ${Math.floor(to / size)}`;
  const isDragging = line && line[0] !== line[1];

  return (
    <div class="search-field" style={{ '--size': size }}>
      <div data-essential="grid">
        <p aria-hidden="true">
          {indexes.map((column) => (
            <i key={column}>{columnName(column)}</i>
          ))}
        </p>
        <p aria-hidden="true">
          {indexes.map((row) => (
            <i key={row}>{row + 1}</i>
          ))}
        </p>
        <svg viewBox={`-.5 -.5 ${size} ${size}`} aria-hidden="true">
          {entries.map(
            ({ ends, found }, at) =>
              ends && (
                <path key={at} d={stroke(ends)} pathLength={1} data-found={found} style={{ '--hue': hueOf(at) }} />
              ),
          )}
          {line && <path class="search-picked" d={stroke(line)} />}
        </svg>
        <fieldset aria-label="Letters">
          {letters.map((letter, cell) => (
            <button
              key={cell}
              type="button"
              tabIndex={cell === focused ? 0 : -1}
              aria-label={`${cellName(size, cell)}, ${letter}`}
              aria-disabled={!claim}
              aria-pressed={cell === line?.[0]}
              onPointerDown={(event) => down(event, cell)}
              onPointerMove={move}
              onPointerUp={up}
              onPointerCancel={up}
              // Otherwise Chromium takes a quick drag for a fling, and loses the next tap.
              onTouchStart={(event) => event.preventDefault()}
              onTouchEnd={(event) => lift(event, cell)}
              onClick={(event) => tap(event, cell)}
              onFocus={() => setFocused(cell)}
              onKeyDown={(event) => steer(event, cell)}
            >
              {letter}
            </button>
          ))}
        </fieldset>
      </div>
      {claim && (
        <output data-spelling={Boolean(isDragging)} aria-live={isDragging ? 'off' : 'polite'}>
          {isDragging
            ? cellsAlong(size, line).map((cell) => letters[cell])
            : line
              ? 'Now tap its last letter'
              : 'Drag along a word, or tap both ends'}
        </output>
      )}
    </div>
  );
}
