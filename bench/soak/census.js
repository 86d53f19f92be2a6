// Loaded into the server with --import. On SIGUSR2 it collects the garbage and writes down what is still alive.
import { renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { getHeapStatistics, queryObjects } from 'node:v8';
import { LRUCache } from 'lru-cache';

// A cache is bounded, and how full it is says nothing of a leak. So each is emptied before the count.
const caches = new Set();
const { set } = LRUCache.prototype;
LRUCache.prototype.set = function (...given) {
  caches.add(this);
  return set.apply(this, given);
};

async function takeCensus() {
  for (const cache of caches) cache.clear();
  const { Session } = await import('../../dist/server/session/session.js');
  const { Room } = await import('../../dist/server/rooms/room.js');
  const alive = (kind) => queryObjects(kind, { format: 'count' });
  const census = {
    sessions: alive(Session),
    rooms: alive(Room),
    timers: process.getActiveResourcesInfo().filter((resource) => resource === 'Timeout').length,
    heap: getHeapStatistics().used_heap_size,
  };
  const file = path.join(process.env.BUZZLINE_STATE_DIR, 'census.json');
  writeFileSync(`${file}.new`, JSON.stringify(census));
  renameSync(`${file}.new`, file);
}

process.on('SIGUSR2', takeCensus);
