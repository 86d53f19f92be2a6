/** The benchmarks start the server as `npm start`, the systemd unit and the image do. */
import manifest from '../../package.json' with { type: 'json' };
import { BIN } from '../../test/server/buzzline.ts';

export const NODE_FLAGS = manifest.scripts.start.split(' ').filter((word) => word.startsWith('--'));

export const serveCommand = (moreFlags: string[] = []) => [process.execPath, ...NODE_FLAGS, ...moreFlags, BIN, 'serve'];
