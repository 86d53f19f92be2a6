/** `buzzline drain`: sends a node's rooms to the others, so that it can be stopped. */
import { Refusal } from '../../../protocol/refusal.ts';
import { count } from '../../../protocol/text.ts';
import { ask } from '../../admin/client.ts';
import { Drained } from '../../admin/requests.ts';
import type { StateFlags } from '../flags.ts';

export async function drain({ stateDir, undo }: StateFlags & { undo?: boolean }): Promise<void> {
  const { moved, rooms, connections } = await ask(stateDir, { type: 'drain', draining: !undo }, Drained);
  if (undo) return console.log('This node takes rooms and players again.');
  if (rooms > 0)
    throw new Refusal(`Moved ${count(moved, 'room')}, but ${rooms} could not be: see the log, and try again.`);
  const staying =
    connections > 0 ? ` Those on its ${count(connections, 'connection')} play on through it until it stops.` : '';
  console.log(`Moved ${count(moved, 'room')}. This node has none, and opens no more.${staying}`);
}
