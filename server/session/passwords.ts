/** Passwords are hashed with scrypt on the thread pool. A hash carries its own costs, so they can be raised later. */
import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { Slots } from '../../protocol/slots.ts';

/** 32 MB a hash. Blocks that large go back to the system afterwards, where each thread would keep a smaller one. */
const COST = { N: 32768, r: 8, p: 1 };
const KEY_BYTES = 32;

/** Files, compression and look-ups of host names queue for the same pool, so half of it is left for them. */
const POOL_THREADS = Number(process.env.UV_THREADPOOL_SIZE) || 4;
const hashing = new Slots(Math.max(1, Math.floor(POOL_THREADS / 2)));

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await derive(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt.toString('base64url'), key.toString('base64url')].join('$');
}

export async function passwordMatches(password: string, hash: string): Promise<boolean> {
  const [, N, r, p, salt = '', key = ''] = hash.split('$');
  const given = await derive(password, Buffer.from(salt, 'base64url'), { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(given, Buffer.from(key, 'base64url'));
}

function derive(password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return hashing.run(
    () =>
      new Promise((resolve, reject) => {
        scrypt(password, salt, KEY_BYTES, options, (error, key) => (error ? reject(error) : resolve(key)));
      }),
  );
}
