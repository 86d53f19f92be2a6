/** All that a console knows, as plain JSON, so that another process can carry on from the middle of a character. */
import { z } from 'zod';
import { Countdown, newCountdown } from './countdown.ts';
import { clear, Editor, newEditor } from './editor.ts';
import { Guard, newGuard } from './guard.ts';
import { Keys, newKeys } from './keys.ts';
import { newScreen, Screen } from './screen.ts';
import { AUTOMATIC, Settings } from './settings.ts';

export const ConsoleState = z.object({
  keys: Keys,
  editor: Editor,
  settings: Settings,
  screen: Screen,
  countdown: Countdown,
  guard: Guard,
  /** Ctrl-C was pressed, and the player is yet to be told how to leave. */
  interrupted: z.boolean(),
  closed: z.boolean(),
});
export type ConsoleState = z.infer<typeof ConsoleState>;

export function newConsoleState(): ConsoleState {
  return {
    keys: newKeys(),
    editor: newEditor(),
    settings: AUTOMATIC,
    screen: newScreen(),
    countdown: newCountdown(),
    guard: newGuard(),
    interrupted: false,
    closed: false,
  };
}

const TerminalPrompt = z.compile(Screen.shape.prompt);

/** A copy with every time moved by `ms`. */
export function shiftedConsole(state: ConsoleState, ms: number): ConsoleState {
  const { keys, editor, screen, countdown, guard } = state;
  return {
    ...state,
    keys: { ...keys },
    editor: { ...editor },
    // Parsing leaves out what only a browser draws.
    screen: { ...screen, prompt: TerminalPrompt.parse(screen.prompt) },
    countdown: { ...countdown, deadline: countdown.deadline === null ? null : countdown.deadline + ms },
    guard: { ...guard, heardAt: guard.heardAt + ms },
  };
}

/** Takes a half-typed secret out of a copy that is to leave the process. It is asked for again at Enter. */
export function dropSecret<State extends ConsoleState>(copy: State): State {
  if (!copy.screen.prompt.secret) return copy;
  if (copy.editor.text !== '' || copy.keys.pending !== '') {
    clear(copy.editor);
    copy.editor.lost = 'interrupted';
    copy.keys = newKeys();
  }
  copy.guard.discarded = 0;
  return copy;
}
